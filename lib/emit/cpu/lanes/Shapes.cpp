#include "lib/emit/cpu/lanes/Shapes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::jtg::cpu {

static bool isSideEffect(Operation *op) {
  auto store = dyn_cast<StoreOp>(op);
  return store ? spaceOf(store.getMemory().getType()) != Space::Private
               : isa<AtomicOp, CompareExchangeOp, gpu::BarrierOp>(op);
}

static bool hasSideEffects(Operation *op) {
  return op
      ->walk([](Operation *nested) {
        return isSideEffect(nested) ? WalkResult::interrupt()
                                    : WalkResult::advance();
      })
      .wasInterrupted();
}

std::optional<int64_t> constantDivisorOf(Operation *op) {
  std::optional<int64_t> operand = getConstantIntValue(op->getOperand(1));
  if (!operand || *operand < 0)
    return std::nullopt;
  if (isa<arith::ShRSIOp, arith::ShRUIOp>(op))
    return *operand < 31 ? std::optional(int64_t{1} << *operand) : std::nullopt;
  if (isa<arith::AndIOp>(op))
    return *operand < INT32_MAX && llvm::isMask_64(*operand)
               ? std::optional(*operand + 1)
               : std::nullopt;
  return operand;
}

Shapes::Shapes(Operation *function, unsigned lanes, bool speculates)
    : lanes(lanes) {
  Block &body = function->getRegion(0).front();
  for (Value argument : body.getArguments())
    strides[argument] =
        lanes == 1 || isa<gpu::GPUFuncOp>(function) ? Stride(0) : Stride();
  if (speculates)
    findEarlyOps(body, true);
  while (std::exchange(changed, false))
    visit(body);
}

Shapes::Shapes(scf::ForOp loop) : lanes(2) {
  visitUsedValuesDefinedAbove(loop.getRegion(), loop.getRegion(),
                              [&](OpOperand *use) { strides[use->get()] = 0; });
  strides[loop.getInductionVar()] = 1;
  visit(*loop.getBody());
}

/// Tells whether the end of the block is early too.
bool Shapes::findEarlyOps(Block &block, bool isEarly) {
  for (Operation &op : block) {
    if (isSideEffect(&op) ||
        (isa<LoopLikeOpInterface>(op) && hasSideEffects(&op)))
      isEarly = false;
    if (!isEarly)
      break;
    early.insert(&op);
    for (Region &region : op.getRegions())
      for (Block &nested : region)
        isEarly = findEarlyOps(nested, isEarly);
  }
  return isEarly;
}

bool Shapes::isUniform(ValueRange values) const {
  return llvm::all_of(values, [&](Value value) { return isUniform(value); });
}

bool Shapes::hasUniformBounds(scf::ForOp loop) const {
  return isUniform(loop->getOperands().take_front(3));
}

void Shapes::join(ValueRange targets, ValueRange sources, bool lanesAgree) {
  for (auto [target, source] : llvm::zip_equal(targets, sources)) {
    Stride stride = lanesAgree ? strideOf(source) : Stride();
    auto [known, isNew] = strides.try_emplace(target, stride);
    if (!isNew && known->second && known->second != stride) {
      known->second.reset();
      changed = true;
    }
  }
}

void Shapes::visit(Block &block) {
  for (Operation &op : block)
    visit(&op);
}

// Lanes that have left a loop take no part in it, so a variable may be uniform
// inside a loop whose results vary.
void Shapes::visit(Operation *op) {
  if (auto branch = dyn_cast<scf::IfOp>(op)) {
    for (Region &region : op->getRegions())
      for (Block &arm : region) {
        visit(arm);
        join(op->getResults(), arm.getTerminator()->getOperands(),
             isUniform(branch.getCondition()));
      }
  } else if (auto counted = dyn_cast<scf::ForOp>(op)) {
    join(counted.getInductionVar(), counted.getLowerBound(),
         isUniform(counted.getStep()));
    join(counted.getRegionIterArgs(), counted.getInitArgs());
    visit(*counted.getBody());
    join(counted.getRegionIterArgs(), counted.getYieldedValues());
    join(op->getResults(), counted.getRegionIterArgs(),
         hasUniformBounds(counted));
  } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    scf::ConditionOp test = loop.getConditionOp();
    join(loop.getBeforeArguments(), loop.getInits());
    visit(*loop.getBeforeBody());
    join(loop.getAfterArguments(), test.getArgs());
    join(op->getResults(), test.getArgs(), isUniform(test.getCondition()));
    visit(*loop.getAfterBody());
    join(loop.getBeforeArguments(), loop.getYieldOp().getResults());
  } else if (op->getNumResults() != 0) {
    Stride stride = lanes == 1 ? 0 : exactStride(op);
    speculative.erase(op);
    if (!stride && early.contains(op)) {
      stride = speculativeStride(op);
      if (stride)
        speculative.insert(op);
    }
    for (Value result : op->getResults())
      strides[result] = stride;
  }
}

static Stride times(Stride stride, std::optional<int64_t> factor) {
  return stride && factor ? Stride(*stride * *factor) : Stride();
}

Stride Shapes::exactStride(Operation *op) const {
  if (auto thread = dyn_cast<gpu::ThreadIdOp>(op))
    return thread.getDimension() == gpu::Dimension::x;
  if (auto load = dyn_cast<LoadOp>(op);
      isa<AtomicOp, CompareExchangeOp>(op) ||
      (load && spaceOf(load.getMemory().getType()) == Space::Private))
    return {};
  if (isUniform(op->getOperands()))
    return 0;
  if (!llvm::all_of(op->getOperands(),
                    [&](Value value) { return strideOf(value).has_value(); }))
    return {};

  auto stride = [&](unsigned operand) {
    return int64_t{*strideOf(op->getOperand(operand))};
  };
  auto constant = [&](unsigned operand) {
    return getConstantIntValue(op->getOperand(operand));
  };
  return TypeSwitch<Operation *, Stride>(op)
      .Case([&](arith::IndexCastOp) { return stride(0); })
      .Case([&](arith::AddIOp) { return stride(0) + stride(1); })
      .Case([&](arith::SubIOp) { return stride(0) - stride(1); })
      .Case([&](arith::MulIOp) {
        return constant(1) ? times(stride(0), constant(1))
                           : times(stride(1), constant(0));
      })
      .Case([&](arith::ShLIOp) {
        return constant(1) ? times(stride(0), int64_t{1} << (*constant(1) & 31))
                           : Stride();
      })
      .Case([&](arith::SelectOp) {
        return stride(1) == stride(2) ? Stride(stride(1)) : Stride();
      })
      .Default(Stride());
}

Value Shapes::expectedChoice(Value a, Value b) const {
  auto rank = [&](Value value) {
    return std::pair(!isUniform(value), strideOf(value));
  };
  return rank(a) >= rank(b) ? a : b;
}

bool Shapes::isSpeculativeTest(Value condition, unsigned depth) const {
  Operation *op = condition.getDefiningOp();
  if (!op || !condition.getType().isInteger(1) || depth == 0)
    return false;
  return speculative.contains(op) ||
         llvm::any_of(op->getOperands(), [&](Value operand) {
           return isSpeculativeTest(operand, depth - 1);
         });
}

Stride Shapes::speculativeStride(Operation *op) const {
  // A vector of long strides would seldom fit in one piece.
  constexpr int64_t longStride = 64;
  constexpr int64_t vectorsInPiece = 4;
  if (!llvm::all_of(op->getOperands(), [&](Value value) {
        Stride stride = strideOf(value);
        return stride && std::abs(int64_t{*stride}) < longStride;
      }))
    return {};

  auto ofDivision = [&](bool isRemainder) -> Stride {
    int64_t stride = *strideOf(op->getOperand(0));
    std::optional<int64_t> divisor = constantDivisorOf(op);
    bool isDivision =
        isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp>(op);
    if (stride < 0 || !isUniform(op->getOperand(1)) ||
        (divisor ? *divisor < vectorsInPiece * stride * lanes : !isDivision))
      return {};
    return isRemainder ? stride : 0;
  };
  return TypeSwitch<Operation *, Stride>(op)
      .Case([](arith::CmpIOp) { return 0; })
      .Case<arith::MinSIOp, arith::MaxSIOp, arith::MinUIOp, arith::MaxUIOp>(
          [&](auto extremum) {
            return strideOf(
                expectedChoice(extremum.getLhs(), extremum.getRhs()));
          })
      .Case([&](arith::SelectOp select) {
        return isSpeculativeTest(select.getCondition())
                   ? strideOf(expectedChoice(select.getTrueValue(),
                                             select.getFalseValue()))
                   : Stride();
      })
      .Case<arith::DivSIOp, arith::DivUIOp, arith::ShRSIOp, arith::ShRUIOp>(
          [&](auto) { return ofDivision(false); })
      .Case<arith::RemSIOp, arith::RemUIOp, arith::AndIOp>(
          [&](auto) { return ofDivision(true); })
      .Default(Stride());
}

} // namespace mlir::jtg::cpu
