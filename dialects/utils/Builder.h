// Shorthand for the integer arithmetic and branches that passes write.

#ifndef JTG_DIALECTS_UTILS_BUILDER_H
#define JTG_DIALECTS_UTILS_BUILDER_H

#include "dialects/jtg/Dialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::jtg {

using Predicate = arith::CmpIPredicate;

inline void forgetNoWrap(Operation *op) {
  if (auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    op->setAttr(flags.getIntegerOverflowAttrName(),
                arith::IntegerOverflowFlagsAttr::get(
                    op->getContext(), arith::IntegerOverflowFlags::none));
}

class CodeBuilder : public ImplicitLocOpBuilder {
public:
  /// Builds just before `op`, at its location.
  explicit CodeBuilder(Operation *op)
      : ImplicitLocOpBuilder(op->getLoc(), op) {}
  CodeBuilder(Location loc, const OpBuilder &builder)
      : ImplicitLocOpBuilder(loc, builder) {}

  Value integer(int64_t value, Type type) {
    return arith::ConstantOp::create(*this, getIntegerAttr(type, value));
  }
  Value i32(int64_t value) { return integer(value, getI32Type()); }
  Value boolean(bool value) {
    return arith::ConstantOp::create(*this, getBoolAttr(value));
  }
  /// Zero, or the empty array.
  Value zero(Type type) {
    if (isa<ArrayType>(type))
      return EmptyOp::create(*this, type);
    return arith::ConstantOp::create(*this, getZeroAttr(type));
  }

  Value add(Value a, Value b) { return createOrFold<arith::AddIOp>(a, b); }
  Value sub(Value a, Value b) { return createOrFold<arith::SubIOp>(a, b); }
  Value mul(Value a, Value b) { return createOrFold<arith::MulIOp>(a, b); }
  /// For results that the caller knows cannot wrap.
  Value addExact(Value a, Value b) {
    return createOrFold<arith::AddIOp>(a, b, arith::IntegerOverflowFlags::nsw);
  }
  Value mulExact(Value a, Value b) {
    return createOrFold<arith::MulIOp>(a, b, arith::IntegerOverflowFlags::nsw);
  }
  /// `size / divisor`, rounded up, for a size that is not negative.
  Value divideUp(Value size, int32_t divisor) {
    Value raised = add(size, i32(divisor - 1));
    return createOrFold<arith::DivUIOp>(raised, i32(divisor));
  }
  Value min(Value a, Value b) { return createOrFold<arith::MinSIOp>(a, b); }
  Value max(Value a, Value b) { return createOrFold<arith::MaxSIOp>(a, b); }
  Value both(Value a, Value b) { return createOrFold<arith::AndIOp>(a, b); }
  Value either(Value a, Value b) { return createOrFold<arith::OrIOp>(a, b); }
  Value negate(Value a) {
    return createOrFold<arith::XOrIOp>(a, boolean(true));
  }
  Value compare(Value a, Predicate predicate, Value b) {
    return createOrFold<arith::CmpIOp>(predicate, a, b);
  }
  Value select(Value condition, Value a, Value b) {
    return createOrFold<arith::SelectOp>(condition, a, b);
  }

  /// `value % power` and `value / power`, for a value that is not negative.
  std::array<Value, 2> split(Value value, Value power) {
    Value shift = createOrFold<math::CountTrailingZerosOp>(power);
    return {both(value, sub(power, i32(1))),
            createOrFold<arith::ShRUIOp>(value, shift)};
  }

  /// `expr` must fit in an `i32`.
  Value launchValue(ExprAttr expr) {
    if (expr.getKind() == ExprKind::Constant)
      return i32(expr.getFirst());
    return LaunchValueOp::create(*this, expr);
  }

  Value load(Value memory, Value index) {
    return LoadOp::create(*this, memory, index, /*unchecked=*/true);
  }
  void store(Value value, Value memory, Value index) {
    StoreOp::create(*this, value, memory, index, /*unchecked=*/true);
  }

  /// The thread's place in its group, x fastest, and the group's size.
  std::pair<Value, Value> rankAndSizeOfGroup() {
    Value rank = i32(0);
    Value groupSize = i32(1);
    for (unsigned dimension : {2, 1, 0}) {
      Value size = LocalSizeOp::create(*this, dimension);
      rank =
          addExact(mulExact(rank, size), LocalIdOp::create(*this, dimension));
      groupSize = mulExact(groupSize, size);
    }
    return {rank, groupSize};
  }

  /// Runs `fill` with this builder at the end of `block`.
  template <typename Fill>
  auto inside(Block *block, Fill &&fill) {
    InsertionGuard guard(*this);
    setInsertionPoint(block, block->mightHaveTerminator()
                                 ? block->getTerminator()->getIterator()
                                 : block->end());
    return fill();
  }

  void when(Value condition, function_ref<void()> then) {
    inside(scf::IfOp::create(*this, condition).thenBlock(), then);
  }

  using Branch = function_ref<SmallVector<Value>()>;
  scf::IfOp choose(TypeRange types, Value condition, Branch then,
                   Branch otherwise) {
    auto op = scf::IfOp::create(*this, types, condition, /*addThenBlock=*/true,
                                /*addElseBlock=*/true);
    inside(op.thenBlock(), [&] { scf::YieldOp::create(*this, then()); });
    inside(op.elseBlock(), [&] { scf::YieldOp::create(*this, otherwise()); });
    return op;
  }

  void repeat(Value from, Value to, Value step,
              function_ref<void(Value)> body) {
    auto loop = scf::ForOp::create(*this, from, to, step);
    inside(loop.getBody(), [&] { body(loop.getInductionVar()); });
  }

  /// `body` takes the counter and the carried values, and gives their next.
  SmallVector<Value>
  loop(Value from, Value to, Value step, ValueRange first,
       function_ref<SmallVector<Value>(Value, ValueRange)> body) {
    auto op =
        scf::ForOp::create(*this, from, to, step, first,
                           [](OpBuilder &, Location, Value, ValueRange) {});
    inside(op.getBody(), [&] {
      SmallVector<Value> next =
          body(op.getInductionVar(), op.getRegionIterArgs());
      scf::YieldOp::create(*this, next);
    });
    return op.getResults();
  }
};

} // namespace mlir::jtg

#endif // JTG_DIALECTS_UTILS_BUILDER_H
