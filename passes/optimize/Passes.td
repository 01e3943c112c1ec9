def InferAccessPass : KernelPass<"jtg-infer-access"> {
  let summary = "Mark the arrays that a kernel never writes or never reads";
}

def OrderAxesPass : KernelPass<"jtg-order-axes"> {
  let summary = "Run the dimension that walks along memory on the device's x axis";
  let description = [{
    It is legal where the kernel does not observe its group and has no raw code.
    It is done where it more than halves the scattered accesses, counting those in
    loops more.
  }];
}

def CountLoopsPass : KernelPass<"jtg-count-loops"> {
  let summary = "Give the loops of a guarded entry point a counter and a fixed end";
  let description = [{
    A loop with `<=` or a longer step becomes an `scf.for` where the guard can
    show that its counter does not wrap. An end that is loaded from a read-only,
    distinct buffer is loaded once. A variable that moves by a fixed amount each
    turn becomes a function of the counter, which range analysis can bound.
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
    each turn.
  }];
}

def BatchChecksPass : KernelPass<"jtg-batch-checks"> {
  let summary = "Judge the checks of all of a loop's turns at once";
  let description = [{
    A branch after each check would keep loads from overlapping. So a copy without
    them runs ahead of an innermost counted loop. An index that moves evenly is
    tested once, at both ends. If the loop only loads and computes, any other index
    is clamped, and its largest value is tested afterwards. Where a test fails, the
    original loop runs from the start, and faults as Java does.
  }];
}

def VectorizeLoopsPass : KernelPass<"jtg-vectorize-loops"> {
  let summary = "Let a loop that walks along an array load four elements at a time";
  let description = [{
    The arithmetic keeps its order. It is legal for a distinct, read-only buffer in
    a short counted loop without checks or branches. The kernel itself tests the
    alignment, and runs the loop as it was if that fails. It is done where
    work-items walk different parts of an array, and all pass or fail that test
    alike; or wherever it is legal, if the kernel prefers vectorization.
  }];
}

def DivideByReciprocalPass : KernelPass<"jtg-divide-by-reciprocal"> {
  let summary = "Turn `int` division by a launch constant into a product";
  let description = [{
    The divisor is known to be positive, and follows from the scalars, the lengths
    and the grid's sizes. The runtime computes its reciprocal. One correction makes
    the quotient and the remainder exact for every dividend.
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
}

def CoarsenPass : ModulePass<"jtg-coarsen"> {
  let summary = "Add an entry point whose threads each run several work-items";
  let description = [{
    One thread runs neighbours on the x axis in lock step, so that their
    accesses to consecutive elements become one access of 16 bytes.

    It is legal where the kernel does not observe its group and has no checks
    left: work-items that do not race may run in any interleaving, and each keeps
    its own order. It is done where every store to a buffer becomes wide, and no
    loop touches a buffer or has an unknown length. The guard gains the alignment
    of the buffers and of the offsets into them. A remark says why a kernel is
    left alone.
  }];
}

def TilePass : ModulePass<"jtg-tile"> {
  let summary = "Add an entry point whose threads each run a tile of work-items";
  let description = [{
    Up to 4 columns by 8 rows run in lock step, through counted loops too. What
    depends on the row alone, or the column alone, is computed and loaded once for
    it. Each work-item keeps its own order of operations.

    It is legal on the terms of `jtg-coarsen`. A lane at an edge repeats another's
    work, which changes nothing as long as every store is in lock step. It needs
    no alignment, and its guard asks for a grid of 8,000 tiles.
  }];
}

def StagePass : ModulePass<"jtg-stage"> {
  let summary = "Add a tiled entry point whose groups share a loop's loads through local memory";
  let description = [{
    A group of 32 by 8 threads loads, for up to 16 turns at a time, the elements that
    depend on the row alone or on the column alone.

    It is legal on the terms of `jtg-tile`, and more. The grid and the parameters
    must fix the loop's ends and the branches around it, so that the whole group
    reaches each barrier. A staged load runs in every turn, reads a distinct,
    read-only buffer, and has an index that they and the counter fix. The group then
    loads nothing that one of its work-items would not.

    It is done for a product, a loop with loads of both kinds: a cache serves loads
    that all threads share just as well. The guard asks for 128 groups.
  }];
}

def PrivatizeAtomicsPass : ModulePass<"jtg-privatize-atomics"> {
  let summary = "Add an entry point whose groups update local copies of `int` arrays";
  let description = [{
    Each group merges its copies once, at its end, and each thread runs 256
    work-items. It is legal where no check is left, no atomic's result is used,
    the updates of an array commute, and nothing else touches it. The copies hold
    4,096 elements together, and the guard asks for a grid of 2^19 work-items.
  }];
}

def PruneEntriesPass : ModulePass<"jtg-prune-entries"> {
  let summary = "Shorten guards, and drop the entry points that gain nothing";
}
