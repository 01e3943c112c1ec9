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
    Those are writes to read-only arrays, atomics on private ones or on fields that
    take several accesses, arrays that raw code cannot point to, too much private
    memory, and a private array that is still in use when its `jtg.alloc` runs
    again: each `jtg.alloc` gets one piece of storage.
  }];
}

def VerifyBarriersPass : KernelPass<"jtg-verify-barriers"> {
  let summary = "Refuse barriers that only part of a group may reach";
  let description = [{
    A barrier under a condition that may differ between the work-items of a group
    would hang the device or give undefined results.
  }];
}

def VerifyFormatsPass : KernelPass<"jtg-verify-formats"> {
  let summary = "Refuse a `jtg.printf` whose format does not fit its values";
}

def VerifyFeaturesPass : KernelPass<"jtg-verify-features"> {
  let summary = "Refuse a kernel that no device within its constraint can run";
}

def VerifyOptionsPass : KernelPass<"jtg-verify-options"> {
  let summary = "Warn of optimizer options that name nothing, or can do nothing";
}

def WarnOfMistakesPass : KernelPass<"jtg-warn-of-mistakes"> {
  let summary = "Warn of code that is legal, but probably not what was meant";
}
