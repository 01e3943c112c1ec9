def DistributeTilesPass : KernelPass<"jtg-distribute-tiles"> {
  let summary = "Turn tile ops into the code of one thread";
  let description = [{
    A thread's lanes run in lock step, and compute once what they share. A branch on
    which they may differ becomes masks.
  }];
}

def FoldEdgesPass : KernelPass<"jtg-fold-edges"> {
  let summary = "Drop the clamps, wraps and tests that cannot matter inside a thread's tile";
  let description = [{
    If a thread's lanes are all in a row, only those at its ends can be at the row's.
    That the grid is no wider than the row may join the guard.
  }];
}

def MergeAccessesPass : KernelPass<"jtg-merge-accesses"> {
  let summary = "Share the lanes' accesses to one element, widen those to neighbours, and lower masks";
  let description = [{
    Two indices are neighbours if their forms differ by a constant. The alignment that a
    wide access needs joins the guard.
  }];
}
