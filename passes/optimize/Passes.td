def InferAccessPass : KernelPass<"jtg-infer-access"> {
  let summary = "Mark the arrays that a kernel never writes or never reads";
}

def RemoveChecksPass : KernelPass<"jtg-remove-checks"> {
  let summary = "Remove the checks that range analysis shows cannot fail";
  let description = [{
    In a general kernel the proof must hold for every launch. In an entry point
    that specializes one, it may rest on conditions, which join the guard. Index
    arithmetic that is shown not to wrap gets `overflow<nsw>`.
  }];
}

def AddFastEntryPass : ModulePass<"jtg-add-fast-entry"> {
  let summary = "Copy each kernel into an entry point that assumes distinct buffers";
}

def CoarsenPass : ModulePass<"jtg-coarsen"> {
  let summary = "Add an entry point whose threads each run several work-items";
  let description = [{
    One thread runs neighbours in dimension 0 in lock step, so that their
    accesses to consecutive elements become one access of 16 bytes.

    It is legal where the kernel does not observe its group and has no checks
    left: work-items that do not race may run in any interleaving, and each keeps
    its own order. It is done where every store to a buffer becomes wide, and no
    loop touches a buffer or has an unknown length. The guard gains the alignment
    of the buffers and of the offsets into them. A remark says why a kernel is
    left alone.
  }];
}

def PruneEntriesPass : ModulePass<"jtg-prune-entries"> {
  let summary = "Shorten guards, and drop the entry points that gain nothing";
}
