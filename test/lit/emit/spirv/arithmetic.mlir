// RUN: jtg-compile --emit=spir-v %s -o - | spirv-dis | FileCheck %s --implicit-check-not=OpSRem --implicit-check-not=FMax

// CHECK-DAG: OpExecutionMode %rounds_once SignedZeroInfNanPreserve 32
// CHECK-DAG: OpExecutionMode %rounds_once RoundingModeRTE 32
// CHECK-DAG: OpExecutionMode %rounds_once DenormPreserve 32
// CHECK: OpDecorate [[EXACT:%.*]] NoContraction
gpu.module @kernels {
  // CHECK-LABEL: %rounds_once = OpFunction
  // CHECK: [[EXACT]] = OpFAdd
  gpu.func @rounds_once(%out: !jtg.ptr<f32, global>, %i: i32, %x: f32) kernel {
    %loose = arith.mulf %x, %x fastmath<contract> : f32
    %exact = arith.addf %loose, %x : f32
    %most = arith.maximumf %exact, %x : f32
    jtg.store %most, %out[%i] unchecked : !jtg.ptr<f32, global>
    gpu.return
  }

  // CHECK-LABEL: %halves = OpFunction
  // CHECK-NOT: OpFunctionCall
  // CHECK: OpFMul %float {{%.*}} %float_0_5
  gpu.func @halves(%out: !jtg.ptr<f32, global>, %i: i32, %x: f32) kernel {
    %two = arith.constant 2.0 : f32
    %half = arith.divf %x, %two : f32
    jtg.store %half, %out[%i] unchecked : !jtg.ptr<f32, global>
    gpu.return
  }

  // CHECK-LABEL: %signed_remainder = OpFunction
  // CHECK: [[QUOTIENT:%.*]] = OpSDiv %uint [[A:%.*]] [[B:%.*]]
  // CHECK: [[WHOLE:%.*]] = OpIMul %uint [[QUOTIENT]] [[B]]
  // CHECK: OpISub %uint [[A]] [[WHOLE]]
  gpu.func @signed_remainder(%out: !jtg.ptr<i32, global>, %a: i32, %b: i32) kernel {
    %rest = arith.remsi %a, %b : i32
    jtg.store %rest, %out[%b] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }

  // Vulkan counts bits only in 32-bit words.
  // CHECK-LABEL: %long_bits = OpFunction
  // CHECK-COUNT-2: OpBitCount %uint
  // CHECK: OpExtInst %uint {{%.*}} FindUMsb
  // CHECK: OpExtInst %uint {{%.*}} FindILsb
  gpu.func @long_bits(%out: !jtg.ptr<i64, global>, %i: i32, %x: i64) kernel {
    %ones = math.ctpop %x : i64
    %leading = math.ctlz %ones : i64
    %trailing = math.cttz %leading : i64
    jtg.store %trailing, %out[%i] unchecked : !jtg.ptr<i64, global>
    gpu.return
  }
}
