def ExpandImagesPass : KernelPass<"jtg-expand-images"> {
  let summary = "Turn reads and writes of images into checks, conversions and raw texels";
  let description = [{
    Every image lies in a texture whose channels are unsigned integers. This pass
    writes out the bounds checks and the conversion of each channel, so that no device
    rounds or filters a value in a way of its own.
  }];
}

def HideLoopStepsPass : KernelPass<"jtg-hide-loop-steps"> {
  let summary = "Keep drivers from counting the iterations of a loop whose counter may wrap";
  let description = [{
    NVIDIA's assembler (CUDA 13.0) unrolls a loop with a constant step as if neither the
    counter nor its distance from the end could overflow. It leaves the loop alone
    if the step is not a constant, so this adds a zero that it cannot see.
  }];
}

def HideNegationsPass : KernelPass<"jtg-hide-negations"> {
  let summary = "Keep drivers from seeing that an operand of `min` or `max` is negated";
  let description = [{
    For Hopper, NVIDIA's assembler (CUDA 13.0) makes one instruction of
    `max(max(a, -b), c)`, and loses the sign of `b`. So an operand that a driver
    might fold to a negation, as it does `k - b` in a loop's first iteration, gets a zero
    added that it cannot see. `max(x, -x)` becomes `math.absi` instead.
  }];
}

def LowerChecksPass : KernelPass<"jtg-lower-checks"> {
  let summary = "Turn checks into branches";
  let description = [{
    Without barriers, a work-item that faults reports it and exits. With them, it
    goes on without touching memory, and the group votes before each branch or
    loop that holds a barrier, so that all of it leaves together.
  }];
}

def ClearLocalArraysPass : KernelPass<"jtg-clear-local-arrays"> {
  let summary = "Make the group zero the local arrays that it reads";
  let description = [{
    A new Java array holds zeros, but a device's local memory starts undefined. So the
    work-items of a group clear such an array together, and then wait at a barrier.
  }];
}

def LowerArithmeticPass : BodyPass<"jtg-lower-arithmetic"> {
  let summary = "Express Java's unchecked arithmetic in `arith`";
  let description = [{
    Ops such as `jtg.div` and `jtg.rem`, whose checks have been lowered already,
    become upstream ops that give the same result for every operand.
  }];
}

def LowerArraysPass : BodyPass<"jtg-lower-arrays"> {
  let summary = "Turn array references into pointers and integers";
  let description = [{
    A reference becomes a tag, an offset and a length. The tag says which root (a
    parameter, a `jtg.alloc` or a table) it points into. Where only one root is
    possible, all three fold away.
  }];
}

def ConvertToGPUPass : ModulePass<"jtg-convert-to-gpu"> {
  let summary = "Move the kernels into a `gpu.module`, with the runtime's calling convention";
  let description = [{
    Each entry point becomes a `gpu.func`. A `jtg.slot` attribute on each argument
    tells the runtime what to pass, and the caller's grid is expressed in the device's
    thread ids.
  }];
  let dependentDialects = kernelDialects # ["::mlir::gpu::GPUDialect"];
  let options = [Option<"embeddedTableBytes", "embedded-table-bytes", "unsigned", "16384",
                        "How much table data may sit in the module; the rest is passed in buffers">];
}

def FinalizeDeviceFormPass : ModulePass<"jtg-finalize-device-form"> {
  let summary = "Drop unused arguments and tables, and put each `jtg.exit` in its place";
}

def ExpandFaultRecordsPass : BodyPass<"jtg-expand-fault-records"> {
  let summary = "Expand `jtg.record`, for the emitters that have no call for it";
}

def ExpandShufflesPass : BodyPass<"jtg-expand-shuffles"> {
  let summary = "Expand `jtg.shuffle` and `jtg.ballot` in the device form";
  let dependentDialects = kernelDialects # ["::mlir::gpu::GPUDialect"];
  let options = [Option<"native", "native", "bool", "false",
                        "Whether `gpu.shuffle` works on 32 consecutive ranks; if not, values pass through local memory">];
}

def ExpandHalvesPass : BodyPass<"jtg-expand-halves"> {
  let summary = "Expand `jtg.widen` and `jtg.narrow` in integer arithmetic";
  let options = [Option<"widens", "widens", "bool", "false", "Whether the target widens `f16` itself">,
                 Option<"narrows", "narrows", "bool", "false",
                        "Whether it narrows to `f16` itself, but for a NaN">];
}

def KeepHelpersPass : ModulePass<"jtg-keep-helpers"> {
  let summary = "In a large kernel, keep one copy of a helper that was inlined many times";
  let description = [{
    Helpers are inlined so that races and checks can be analyzed in each caller. This
    finds the copies that are still alike afterwards, and makes them calls again.
  }];
  let dependentDialects = kernelDialects # ["::mlir::func::FuncDialect"];
  let options = [Option<"calls", "calls", "bool", "true",
                        "Whether the target has calls; if not, each block gets a loop around one copy">,
                 Option<"leastWeight", "least-weight", "unsigned", "4000",
                        "A lighter function is left as it is">];
}

def ExpandTexturesPass : BodyPass<"jtg-expand-textures"> {
  let summary = "Turn textures into arrays in global memory, as a CPU has them";
}

def ExpandFloatAtomicsPass : BodyPass<"jtg-expand-float-atomics"> {
  let summary = "Expand the atomic `fadd` wherever the target's own would not be exact";
  let options = [Option<"native", "native", "bool", "false",
                        "Whether the target has NVIDIA's atomic add; if not, each becomes a loop of compare-and-swap">];
}
