def VerifyOperationsPass : ModulePass<"jtg-verify-operations"> {
  let summary = "Refuse ops and types that no target is given";
}

def VerifyCallsPass : ModulePass<"jtg-verify-calls"> {
  let summary = "Refuse calls that cannot be inlined";
  let description = [{
    Those are recursive calls, calls of functions without a body, and call trees
    that would grow past `max-operations`.
  }];
  let options = [Option<"maxOperations", "max-operations", "unsigned", "200000",
                        "The most ops that a kernel may have once inlined">];
}

def VerifyMemoryPass : KernelPass<"jtg-verify-memory"> {
  let summary = "Refuse uses of arrays that cannot keep their meaning";
  let description = [{
    Those are writes to read-only arrays, atomics on private ones, and a private
    array that is still in use when its `jtg.alloc` runs again: each `jtg.alloc`
    gets one piece of storage.
  }];
}

def VerifyBarriersPass : KernelPass<"jtg-verify-barriers"> {
  let summary = "Refuse barriers that only part of a group may reach";
}
