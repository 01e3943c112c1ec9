def ResolveRacesPass : KernelPass<"jtg-resolve-races"> {
  let summary =
      "Make shared updates atomic, and refuse the races that can be proved";
  let description = [{
    An update whose element another work-item may write becomes an atomic. If the
    launch decides that, it stays plain while a `jtg.launch_value` marked
    `jtg.expected` is true. A race that every launch would have is refused. One
    that only some have joins the kernel's `jtg.hazards`, for the runtime to
    refuse. It runs whatever the options, since it decides results.
  }];
}

def PrintIndicesPass : KernelPass<"jtg-print-indices"> {
  let summary = "Say in remarks what index analysis knows of each access";
  let description = [{
    That is the index's form, its strides and divisibility, and whether other
    work-items may touch the element through the same access. It is for tests.
  }];
}
