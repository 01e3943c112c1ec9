def PackHalvesPass : ModulePass<"jtg-pack-halves"> {
  let summary = "Turn `f16` and `bf16` into their bits";
  let description = [{
    Conversions become `jtg.widen` and `jtg.narrow`, and a parameter keeps its type in
    `jtg.half`. So these floats reach the optimizer as those of Java do.
  }];
}

def NormalizePass : BodyPass<"jtg-normalize"> {
  let summary = "Give Java's meaning to what upstream ops leave undefined";
  let description = [{
    Shift counts are masked, divisors are checked, float-to-integer casts
    saturate and `ub.poison` is zero. After it, no input can bring undefined
    behaviour to a bounds check.
  }];
}

def LiftControlFlowPass : BodyPass<"jtg-lift-control-flow"> {
  let summary = "Turn branches into `scf` ops";
  let description = [{
    First each `jtg.throw` becomes a `jtg.assert` on the branch that leads to it,
    so that a fault is no way out of a loop or round a barrier; and chains of `&&`
    and `||` become one condition. A long run of `else if`s, cases or early exits is
    cut into parts that follow each other. Upstream's algorithm lifts the rest.
  }];
}

def InlinePass : ModulePass<"jtg-inline"> {
  let summary = "Inline every helper into the kernels, and drop the helpers";
  let description = [{
    A kernel whose branches and loops then nest too deep is refused.
  }];
}

def ApplyOptionsPass : KernelPass<"jtg-apply-options"> {
  let summary = "Pass a kernel's `unchecked` and `fast_math` on to its ops";
}

def TidyControlFlowPass : BodyPass<"jtg-tidy-control-flow"> {
  let summary = "Recover the conditions and counted loops that lifting hides";
  let description = [{
    Lifting a control-flow graph leaves flags and loops that test at their end. This
    pass restores plain `scf.if` conditions, and makes an `scf.for` of each loop whose
    counter cannot wrap.
  }];
}

def SimplifyPass : BodyPass<"jtg-simplify"> {
  let summary = "Canonicalize and share subexpressions, keeping every result exact";
  let description = [{
    Use this instead of `--canonicalize`, some of whose patterns change results.
  }];
}
