def InferAccessPass : KernelPass<"jtg-infer-access"> {
  let summary = "Mark the arrays that a kernel never writes or never reads";
  let description = [{
    The runtime then need not copy back an array that is never written, and the
    emitters can declare it read-only. This pass also runs under `-O0`.
  }];
}

def OrderAxesPass : KernelPass<"jtg-order-axes"> {
  let summary = "Run the dimension that walks along memory on the device's x axis";
  let description = [{
    It is legal where the kernel does not observe its group and has no raw code.
    It is done where it more than halves the scattered accesses, counting those in
    loops more.
  }];
}

def ParallelizeLoopsPass : ModulePass<"jtg-parallelize-loops"> {
  let summary = "Make work-items of the independent iterations of a kernel that reads no id";
  let description = [{
    It splits the `fast` entry point into *stages*: each nest of loops at its top level
    whose iterations are proved to share no element that one of them writes, and the
    code between those. Each stage becomes a kernel with a grid of its own, which the
    following passes take for the caller's.
  }];
}

def JoinStagesPass : ModulePass<"jtg-join-stages"> {
  let summary = "Make the stages of `jtg-parallelize-loops` the dispatches of entry points";
  let description = [{
    The stages run one after another. A parallel stage that keeps a check becomes
    three dispatches, so that the fault which is reported is that of the earliest
    iteration, as in Java.
  }];
}

def CountLoopsPass : KernelPass<"jtg-count-loops"> {
  let summary = "Give the loops of a guarded entry point a counter and a fixed end";
  let description = [{
    A loop with `<=`, a longer step or a counter that descends becomes an
    `scf.for` where the guard can show that its counter does not wrap. An end
    that is loaded from a read-only, distinct buffer is loaded once. A variable
    that moves by a fixed amount in each iteration becomes a function of the
    counter, which range analysis can bound.
  }];
}

def RemoveChecksPass : KernelPass<"jtg-remove-checks"> {
  let summary = "Remove the checks that range analysis shows cannot fail";
  let description = [{
    In a general kernel the proof must hold for every launch. In an entry point
    that specializes one, it may rest on conditions, which join the guard. Index
    arithmetic that is shown not to wrap gets `overflow<nsw>`.
  }];
}

def PromoteElementsPass : KernelPass<"jtg-promote-elements"> {
  let summary = "Keep in a register an element that a loop updates, as in `y[row] += ...`";
  let description = [{
    It is legal where the buffer is distinct, work-items do not communicate, and
    every access of the loop to that buffer is unchecked, of that element, and in
    each iteration. A recurrence through memory, as in `y[k] = y[k - 1] + ...`,
    keeps its last element in a register likewise.
  }];
}

def BatchChecksPass : KernelPass<"jtg-batch-checks"> {
  let summary = "Test the checks of all of a loop's iterations at once";
  let description = [{
    A branch after each check would keep loads from overlapping. So a copy without
    them runs ahead of an innermost counted loop. An index that moves evenly is
    tested once, at both ends. If the loop only loads and computes, any other index
    is clamped, and its largest value is tested afterwards. Where a test fails, the
    original loop runs from the start, and faults as Java does.
  }];
}

def OverlapLoadsPass : KernelPass<"jtg-overlap-loads"> {
  let summary = "Unroll the short loops that wait for each iteration's loads";
  let description = [{
    Drivers unroll only the loops whose iterations they can count. So a loop with a
    stride that is no constant, as over the grid, gets a copy ahead of it that tests
    its end once for four iterations. A loop that only gathers, `x[a[k]]`, gets copies
    of 16, 8 and 4 iterations that start their loads together, and run on a GPU. It is
    done in a guarded entry point without a schedule, where the body has no check or branch.
  }];
}

def DivideByReciprocalPass : KernelPass<"jtg-divide-by-reciprocal"> {
  let summary = "Turn `int` division by a launch constant into a product";
  let description = [{
    The divisor is known to be positive, and follows from the scalars, the lengths
    and the grid's sizes. The runtime computes its reciprocal. One correction makes
    the quotient and the remainder exact for every dividend.

    In a scheduled entry point, a dividend that is known to be small, such as a sum
    of bytes, is divided by a constant with one product and one shift.
  }];
}

def UnrollPrivatePass : KernelPass<"jtg-unroll-private"> {
  let summary = "Unroll the loops that keep a private array out of registers";
  let description = [{
    It is done in a guarded entry point, for an array of up to 256 bytes all of whose
    indices would become constants, as long as the kernel stays under 8,000 ops.
  }];
}

def AddFastEntryPass : ModulePass<"jtg-add-fast-entry"> {
  let summary = "Copy each kernel into an entry point that assumes distinct buffers";
  let description = [{
    The copy is named `fast`. Later passes optimize it under assumptions, which they
    add to its guard. The runtime tests the guard before each launch, and runs the
    general entry point if it fails.
  }];
}

def PruneEntriesPass : ModulePass<"jtg-prune-entries"> {
  let summary = "Shorten guards, and drop the entry points that gain nothing";
}

def WarnOfScatteringPass : ModulePass<"jtg-warn-of-scattering"> {
  let summary = "Warn of the uncoalesced accesses that no schedule removes";
}
