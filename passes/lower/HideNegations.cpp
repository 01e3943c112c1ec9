#include "passes/Passes.h"
#include "passes/analysis/ValueFlow.h"
#include "passes/lower/OpaqueZero.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_HIDENEGATIONSPASS
#include "passes/Passes.h.inc"

namespace {

/// What a driver may make of a value, once it has unrolled loops, forwarded
/// stores and folded what it can.
class Foldings {
public:
  explicit Foldings(KernelOp kernel) {
    kernel.walk([&](StoreOp store) {
      for (Value root : rootsOf(store.getMemory()).roots)
        stored[root].push_back(store.getValue());
    });
  }

  bool mayBecomeNegation(Value value) const {
    return anyPart(value, [&](Operation *op) {
      return isa<arith::MulIOp>(op)
                 ? llvm::any_of(
                       op->getOperands(),
                       [&](Value factor) { return mayBecomeMinusOne(factor); })
                 : negatesOperand(op);
    });
  }

private:
  static bool negatesOperand(Operation *op) {
    if (isa<arith::SubIOp, DivOp, arith::DivSIOp>(op))
      return getConstantIntValue(op->getOperand(1)).value_or(-1) < 0;
    if (isa<arith::XOrIOp>(op))
      return getConstantIntValue(op->getOperand(1)) == -1;
    // `x << 31 >> 31` is `-(x & 1)`.
    if (isa<arith::ShRSIOp>(op))
      return getConstantIntValue(op->getOperand(1)) == 31;
    return isa<math::AbsIOp>(op);
  }

  bool mayBecomeMinusOne(Value value) const {
    return anyPart(value, [](Operation *op) {
      if (isa<arith::ConstantOp>(op))
        return getConstantIntValue(op->getResult(0)).value_or(0) < 0;
      return isa<GetTableOp>(op) || negatesOperand(op);
    });
  }

  /// The values that `value` may be folded to, or to a multiple of.
  SmallVector<Value> partsOf(Value value) const {
    Operation *op = value.getDefiningOp();
    if (auto loop = scf::getForInductionVarOwner(value))
      return {loop.getLowerBound(), loop.getStep()};
    if (isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp,
                        arith::ShLIOp, arith::OrIOp, arith::XOrIOp,
                        arith::TruncIOp, arith::ExtSIOp, vector::ExtractOp,
                        vector::FromElementsOp>(op))
      return op->getOperands();
    SmallVector<Value> parts = incomingValues(value);
    if (auto load = dyn_cast_if_present<LoadOp>(op))
      for (Value root : rootsOf(load.getMemory()).roots) {
        parts.push_back(root);
        llvm::append_range(parts, stored.lookup(root));
      }
    return parts;
  }

  bool anyPart(Value value, function_ref<bool(Operation *)> test) const {
    SetVector<Value> reached;
    reached.insert(value);
    for (size_t next = 0; next < reached.size(); ++next) {
      Operation *op = reached[next].getDefiningOp();
      if (reached.size() > maxParts || (op && test(op)))
        return true;
      reached.insert_range(partsOf(reached[next]));
    }
    return false;
  }

  /// To hide a value costs one addition, so a long search is not worth it.
  static constexpr size_t maxParts = 256;
  DenseMap<Value, SmallVector<Value>> stored;
};

} // namespace

/// Whether `op` is a signed `min` or `max`, or a driver may make one of it.
static bool mayBecomeExtremum(Operation *op) {
  using enum arith::CmpIPredicate;
  auto comparison = dyn_cast<arith::CmpIOp>(op);
  if (!comparison)
    return isa<arith::MinSIOp, arith::MaxSIOp>(op);
  auto chooses = [](Operation *user) {
    auto branch = dyn_cast<scf::IfOp>(user);
    if (isa<arith::SelectOp>(user) || branch)
      if (llvm::any_of(user->getResultTypes(),
                       [](Type type) { return type.isInteger(32); }))
        return true;
    // A private array may become registers.
    return branch &&
           branch
               .walk([](StoreOp store) {
                 return spaceOf(store.getMemory().getType()) == Space::Private
                            ? WalkResult::interrupt()
                            : WalkResult::advance();
               })
               .wasInterrupted();
  };
  return llvm::is_contained({slt, sle, sgt, sge}, comparison.getPredicate()) &&
         llvm::any_of(op->getUsers(), chooses);
}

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

namespace {

struct HideNegations : impl::HideNegationsPassBase<HideNegations> {
  void runOnOperation() override {
    getOperation().walk(fuseMagnitude);
    Foldings foldings(getOperation());
    SmallVector<OpOperand *> exposed;
    getOperation().walk([&](Operation *op) {
      if (mayBecomeExtremum(op))
        for (OpOperand &operand : op->getOpOperands())
          if (operand.get().getType().isInteger(32) &&
              foldings.mayBecomeNegation(operand.get()))
            exposed.push_back(&operand);
    });
    for (OpOperand *operand : exposed) {
      CodeBuilder b(operand->getOwner());
      operand->set(b.add(operand->get(), opaqueZero(b)));
    }
  }
};

} // namespace
} // namespace mlir::jtg
