def PeepholePass : ModulePass<"jtg-peephole"> {
  let summary = "Apply the families of small rewrites that a kernel allows";
  let description = [{
    The families run one after another, in the order of `Families.cpp`. Each rule
    keeps every result's bits, NaN and -0.0 included, or else needs `fast_math`. A
    remark names each rewrite and its family.
  }];
  let dependentDialects = kernelDialects # ["::mlir::math::MathDialect"];
  let options = [Option<"guardedOnly", "guarded-only", "bool", "false",
                        "Whether to leave the general entry points alone">];
}
