def SchedulePass : ModulePass<"jtg-schedule"> {
  let summary = "Add the entry points that run tiles of work-items";
  let description = [{
    For each target it lists the schedules that suit a `fast` entry point, keeps those
    that the cost model expects to beat it, and writes each in the tile ops.

    It is legal where the kernel does not observe its group, and its work-items
    communicate at most through atomics: they may then run in any interleaving, as long
    as each keeps its own order. A remark says why a kernel is left alone.
  }];
  let options = [ListOption<"targets", "targets", "std::string",
                            "The targets to schedule for; by default, 'portable'">];
}

def AddCpuEntryPass : ModulePass<"jtg-add-cpu-entry"> {
  let summary = "Copy each `fast` entry point for the `cpu` target";
  let description = [{
    The passes that suit only GPUs leave the copy alone. Its tiny branches become
    selects, its tiny loops are unrolled, and a loop over `s` to `s + n` gets bounds
    that its work-items share.
  }];
}
