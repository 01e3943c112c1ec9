#include "dialects/utils/Builder.h"
#include "passes/Passes.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_PACKHALVESPASS
#include "passes/Passes.h.inc"

static void nameHalfParameters(KernelOp kernel) {
  for (auto [position, type] : llvm::enumerate(kernel.getArgumentTypes()))
    if (Type element = elementTypeOf(type); halfFormatOf(element))
      kernel.setArgAttr(position, parameter::half, TypeAttr::get(element));
}

/// Null if only the types of `op` have to change.
static Value withBits(Operation *op) {
  CodeBuilder b(op);
  if (auto widening = dyn_cast<arith::ExtFOp>(op))
    if (std::optional format = halfFormatOf(widening.getIn().getType())) {
      Value single = WidenOp::create(b, *format, widening.getIn());
      return widening.getType().isF32()
                 ? single
                 : arith::ExtFOp::create(b, widening.getType(), single);
    }
  if (auto narrowing = dyn_cast<arith::TruncFOp>(op))
    if (std::optional format = halfFormatOf(narrowing.getType())) {
      auto bits = NarrowOp::create(b, *format, narrowing.getIn());
      // Its users still go by the type.
      bits->getResult(0).setType(narrowing.getType());
      return bits->getResult(0);
    }
  return {};
}

namespace {

struct PackHalves : impl::PackHalvesPassBase<PackHalves> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    module.walk([](Operation *op) {
      if (Value bits = withBits(op)) {
        op->getResult(0).replaceAllUsesWith(bits);
        op->erase();
      }
    });
    llvm::for_each(module.getOps<KernelOp>(), nameHalfParameters);

    Type bits = IntegerType::get(&getContext(), 16);
    using Replaced = std::optional<std::pair<Attribute, WalkResult>>;
    AttrTypeReplacer replacer;
    replacer.addReplacement(
        [&](FloatType type) { return halfFormatOf(type) ? bits : type; });
    replacer.addReplacement([&](Attribute given) -> Replaced {
      auto number = dyn_cast<FloatAttr>(given);
      auto table = dyn_cast<DenseElementsAttr>(given);
      auto type = dyn_cast<TypeAttr>(given);
      if (number && halfFormatOf(number.getType()))
        given = IntegerAttr::get(bits, number.getValue().bitcastToAPInt());
      else if (table && halfFormatOf(table.getElementType()))
        given = table.bitcast(bits);
      else if (!type || !halfFormatOf(type.getValue()))
        return std::nullopt;
      return {{given, WalkResult::skip()}};
    });
    replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                          /*replaceLocs=*/false,
                                          /*replaceTypes=*/true);
  }
};

} // namespace
} // namespace mlir::jtg
