#include "passes/optimize/Untagged.h"

#include "dialects/jtg/Hidden.h"
#include "dialects/utils/Simplify.h"
#include "passes/analysis/integers/LaunchAlgebra.h"

namespace mlir::jtg {

void assumeNoTags(KernelOp entry) {
  LaunchAlgebra algebra(entry.getContext());
  auto builder = OpBuilder::atBlockBegin(&entry.getBody().front());
  bool hadTags = false;
  for (BlockArgument array : entry.getArguments()) {
    unsigned position = array.getArgNumber();
    if (!entry.getArgAttr(position, hidden::identity) ||
        !isa<ArrayType>(array.getType()))
      continue;
    hadTags = true;
    entry.addGuard(algebra.lessEqual(algebra.leaf(ExprKind::Length, position),
                                     algebra.constant(0)));
    array.replaceAllUsesWith(
        EmptyOp::create(builder, array.getLoc(), array.getType()));
    for (StringRef unused : {parameter::readOnly, parameter::writeOnly})
      entry.setArgAttr(position, unused, builder.getUnitAttr());
  }
  if (hadTags)
    simplify(entry,
             withExactCanonicalization(RewritePatternSet(entry.getContext())));
}

} // namespace mlir::jtg
