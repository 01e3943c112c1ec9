#include "passes/lower/Foldings.h"

#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::jtg {

/// A search gives up past this many values, and answers that it may.
static constexpr size_t maxParts = 256;

Foldings::Foldings(KernelOp kernel) {
  kernel.walk([&](StoreOp store) {
    for (Value root : rootsOf(store.getMemory()).roots)
      stored[root].push_back(store.getValue());
  });
}

static bool mayNegateOperand(Operation *op) {
  auto second = [&] { return getConstantIntValue(op->getOperand(1)); };
  if (isa<arith::SubIOp, DivOp, arith::DivSIOp>(op))
    return second().value_or(-1) < 0;
  if (isa<arith::XOrIOp>(op))
    return second() == -1;
  // `x << 31 >> 31` is `-(x & 1)`.
  if (isa<arith::ShRSIOp>(op))
    return second() == 31;
  return isa<math::AbsIOp>(op);
}

/// At most how many bits `op` adds to the constant factor of an operand.
static int64_t bitsGainedBy(Operation *op) {
  if (isa<arith::AddIOp>(op))
    return 1;
  if (!isa<arith::MulIOp, arith::ShLIOp>(op))
    return 0;
  int64_t constant = getConstantIntValue(op->getOperand(1)).value_or(0);
  return isa<arith::ShLIOp>(op)
             ? constant
             : std::bit_width(static_cast<uint32_t>(constant));
}

bool Foldings::mayBecomeNegation(Value value) const {
  // Positive factors may wrap to -1, as 65535 * 65537 does.
  int64_t bits = 0;
  auto isMinusOne = [&](Value factor) { return mayBecomeMinusOne(factor); };
  return mayBecome(value, [&](Operation *op) {
    bits += bitsGainedBy(op);
    if (bits >= 32)
      return true;
    return isa<arith::MulIOp>(op) ? llvm::any_of(op->getOperands(), isMinusOne)
                                  : mayNegateOperand(op);
  });
}

bool Foldings::mayBecomeMinusOne(Value value) const {
  return mayBecome(value, [](Operation *op) {
    if (isa<arith::ConstantOp>(op))
      return getConstantIntValue(op->getResult(0)).value_or(0) < 0;
    return isa<GetTableOp, arith::SubIOp>(op) || mayNegateOperand(op);
  });
}

/// The values that `value` may be folded to, or to a multiple of.
SmallVector<Value> Foldings::partsOf(Value value) const {
  Operation *op = value.getDefiningOp();
  if (auto loop = scf::getForInductionVarOwner(value);
      loop && value == loop.getInductionVar())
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

bool Foldings::mayBecome(Value value,
                         function_ref<bool(Operation *)> test) const {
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

void Foldings::addParts(SetVector<Value> &values) const {
  for (size_t next = 0; next < values.size(); ++next)
    values.insert_range(partsOf(values[next]));
}

} // namespace mlir::jtg
