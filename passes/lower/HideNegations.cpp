#include "passes/Passes.h"
#include "passes/lower/Foldings.h"
#include "passes/lower/OpaqueZero.h"
#include "passes/utils/Entries.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_HIDENEGATIONSPASS
#include "passes/Passes.h.inc"

/// `max(x, -x)` needs no hiding once it is one operation.
static void fuseMagnitude(arith::MaxSIOp max) {
  for (auto [plain, other] : {std::pair(max.getLhs(), max.getRhs()),
                              std::pair(max.getRhs(), max.getLhs())}) {
    auto negation = other.getDefiningOp<arith::SubIOp>();
    if (!negation || !isZeroInteger(negation.getLhs()) ||
        negation.getRhs() != plain || !plain.getType().isInteger(32))
      continue;
    CodeBuilder b(max);
    max.replaceAllUsesWith(math::AbsIOp::create(b, plain).getResult());
    return max.erase();
  }
}

/// A private array counts, since a driver may keep it in registers.
static bool choosesInteger(Operation *op) {
  if (!isa<arith::SelectOp, scf::IfOp>(op))
    return false;
  auto stopAtPrivate = [](StoreOp store) {
    return spaceOf(store.getMemory().getType()) == Space::Private
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return llvm::any_of(op->getResultTypes(),
                      [](Type type) { return type.isInteger(32); }) ||
         op->walk(stopAtPrivate).wasInterrupted();
}

/// Whether a driver may make a signed `min` or `max` of `op`.
static bool mayBecomeExtremum(arith::CmpIOp op) {
  using enum arith::CmpIPredicate;
  return llvm::is_contained({slt, sle, sgt, sge}, op.getPredicate()) &&
         llvm::any_of(op->getUsers(), choosesInteger);
}

/// Adds the ops of this kind that may come to feed another, or be fed by one.
/// The two halves of a clamp do not. `compared` holds the operands of the
/// comparisons that may become such ops.
template <typename Extremum>
static void findNested(KernelOp kernel, const Foldings &foldings,
                       SetVector<Value> compared,
                       SmallVectorImpl<Operation *> &nested) {
  kernel.walk([&](Extremum op) { compared.insert_range(op->getOperands()); });
  foldings.addParts(compared);
  auto isExtremum = [&](Value operand) {
    return foldings.mayBecome(operand, [](Operation *op) {
      return isa<Extremum>(op) || choosesInteger(op);
    });
  };
  kernel.walk([&](Extremum op) {
    if (compared.contains(op) || llvm::any_of(op->getOperands(), isExtremum))
      nested.push_back(op);
  });
}

namespace {

struct HideNegations : impl::HideNegationsPassBase<HideNegations> {
  void runOnOperation() override {
    KernelOp kernel = getOperation();
    kernel.walk(fuseMagnitude);
    if (isForCpu(kernel))
      return;

    Foldings foldings(kernel);
    SmallVector<Operation *> extrema;
    SetVector<Value> compared;
    kernel.walk([&](arith::CmpIOp comparison) {
      if (!mayBecomeExtremum(comparison))
        return;
      extrema.push_back(comparison);
      compared.insert_range(comparison->getOperands());
    });
    findNested<arith::MinSIOp>(kernel, foldings, compared, extrema);
    findNested<arith::MaxSIOp>(kernel, foldings, compared, extrema);

    SmallVector<OpOperand *> exposed;
    for (Operation *op : extrema)
      for (OpOperand &operand : op->getOpOperands())
        if (operand.get().getType().isInteger(32) &&
            foldings.mayBecomeNegation(operand.get()))
          exposed.push_back(&operand);
    for (OpOperand *operand : exposed) {
      CodeBuilder b(operand->getOwner());
      operand->set(b.add(operand->get(), opaqueZero(b)));
    }
  }
};

} // namespace
} // namespace mlir::jtg
