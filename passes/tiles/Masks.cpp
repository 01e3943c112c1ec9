#include "passes/tiles/Masks.h"

#include "dialects/utils/ValueFlow.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::jtg {

/// From this weight on, an op is worth a branch around it.
static constexpr int64_t heavy = 10;

static bool isDivision(Operation *op) {
  return isa<arith::DivSIOp, arith::RemSIOp, arith::DivUIOp, arith::RemUIOp,
             DivOp, RemOp>(op);
}

static bool isLaunchConstant(Value value, bool withCounters, unsigned depth) {
  auto follows = [&](ValueRange operands) {
    return depth > 0 && llvm::all_of(operands, [&](Value operand) {
             return isLaunchConstant(operand, withCounters, depth - 1);
           });
  };
  if (scf::ForOp loop = scf::getForInductionVarOwner(value))
    return withCounters && value == loop.getInductionVar() &&
           follows(loop->getOperands().take_front(3));
  Operation *op = value.getDefiningOp();
  if (!op)
    return asParameter(value) != nullptr;
  return (isa<GlobalSizeOp, LengthOp, LaunchValueOp>(op) ||
          isa<arith::ArithDialect>(op->getDialect())) &&
         follows(op->getOperands());
}

bool isLaunchConstant(Value value) {
  return isLaunchConstant(value, /*withCounters=*/false, 8);
}

bool mayRunAnywhere(Operation *op) {
  if (!isDivision(op))
    return op->getNumRegions() == 0 && isPure(op);
  Value divisor = op->getOperand(1);
  if (std::optional<int64_t> number = getConstantIntValue(divisor))
    return *number > 0;
  return isa<arith::DivSIOp, arith::RemSIOp>(op) &&
         divisor.getType().isInteger(32) && isLaunchConstant(divisor);
}

int64_t weightOf(Operation *op) {
  int64_t weight = 0;
  op->walk([&](Operation *each) {
    if (isa<MathOp, arith::RemFOp, RemainderOp>(each))
      weight += 3 * heavy;
    else if (isa<arith::DivFOp, math::SqrtOp>(each))
      weight += heavy;
    else if (isDivision(each))
      weight += mayRunAnywhere(each) ? heavy / 2 : 2 * heavy;
    else
      weight += !each->hasTrait<OpTrait::ConstantLike>() &&
                !each->hasTrait<OpTrait::IsTerminator>();
  });
  return weight;
}

bool isCheapChoice(scf::IfOp branch) {
  auto visit = [](Operation *op) {
    bool isCheap =
        isa<scf::IfOp>(op) || (mayRunAnywhere(op) && weightOf(op) < heavy);
    return isCheap ? WalkResult::advance() : WalkResult::interrupt();
  };
  return !branch.walk(visit).wasInterrupted() && weightOf(branch) <= 3 * heavy;
}

std::optional<ElementAccess> ElementAccess::of(Operation *op) {
  using Result = std::optional<ElementAccess>;
  return TypeSwitch<Operation *, Result>(op)
      .Case([](LoadOp load) {
        return ElementAccess{load, load.getMemory(), load.getIndex()};
      })
      .Case([](MaskedLoadOp load) {
        return ElementAccess{load, load.getMemory(), load.getIndex(),
                             load.getMask()};
      })
      .Case([](StoreOp store) {
        return ElementAccess{store, store.getMemory(), store.getIndex(),
                             Value(), store.getValue()};
      })
      .Case([](MaskedStoreOp store) {
        return ElementAccess{store, store.getMemory(), store.getIndex(),
                             store.getMask(), store.getValue()};
      })
      .Default(Result());
}

bool isReadOnly(Value memory) {
  return llvm::all_of(
             rootsOf(memory).roots,
             [](Value root) {
               BlockArgument array = asParameter(root);
               return array
                          ? cast<KernelOp>(array.getOwner()->getParentOp())
                                    .getArgAttr(array.getArgNumber(),
                                                parameter::readOnly) != nullptr
                          : isa<GetTableOp>(root.getDefiningOp());
             }) &&
         isa<ArrayType>(memory.getType());
}

scf::IfOp runOnlyIf(Operation *op, Value condition) {
  CodeBuilder b(op);
  scf::IfOp branch = b.choose(
      op->getResultTypes(), condition,
      [&] { return SmallVector<Value>(op->getResults()); },
      [&] {
        return llvm::map_to_vector<6>(op->getResultTypes(),
                                      [&](Type type) { return b.zero(type); });
      });
  op->moveBefore(branch.thenYield());
  op->replaceUsesWithIf(branch.getResults(), [&](OpOperand &use) {
    return use.getOwner() != branch.thenYield();
  });
  return branch;
}

static Operation *maskAccess(const ElementAccess &access, Value mask,
                             Loads loads) {
  CodeBuilder b(access.op);
  if (loads == Loads::Speculated && isReadOnly(access.memory))
    mask = b.compare(access.index, Predicate::ult,
                     b.createOrFold<LengthOp>(access.memory));
  else if (access.mask)
    mask = b.both(access.mask, mask);
  Operation *masked =
      access.isStore()
          ? MaskedStoreOp::create(b, access.stored, access.memory, access.index,
                                  mask)
                .getOperation()
          : MaskedLoadOp::create(b, elementTypeOf(access.memory.getType()),
                                 access.memory, access.index, mask);
  access.op->replaceAllUsesWith(masked);
  access.op->erase();
  return masked;
}

static void flatten(scf::IfOp branch, Value outer, Loads loads);

static void maskBlock(Block &block, Value mask, Loads loads) {
  for (Operation &op : llvm::make_early_inc_range(block.without_terminator())) {
    auto branch = dyn_cast<scf::IfOp>(op);
    auto loop = dyn_cast<scf::ForOp>(op);
    if (branch && !branch->hasAttr(anyLaneAttribute) &&
        (isCheapChoice(branch) || !isMemoryEffectFree(branch))) {
      flatten(branch, mask, loads);
    } else if (loop &&
               (loop->hasAttr(anyLaneAttribute) ||
                llvm::all_of(op.getOperands().take_front(3), [](Value bound) {
                  return isLaunchConstant(bound, /*withCounters=*/true, 8);
                }))) {
      maskBlock(*loop.getBody(), mask, loads);
      if (loads == Loads::Masked)
        runOnlyIf(loop, mask)
            ->setAttr(anyLaneAttribute, UnitAttr::get(op.getContext()));
    } else if (mayRunAnywhere(&op) && weightOf(&op) >= heavy &&
               loads == Loads::Masked) {
      runOnlyIf(&op, mask);
    } else {
      applyMask(&op, mask, loads);
    }
  }
}

Operation *applyMask(Operation *op, Value mask, Loads loads) {
  if (std::optional<ElementAccess> access = ElementAccess::of(op))
    return maskAccess(*access, mask, loads);
  if (mayRunAnywhere(op) || isa<AllocOp>(op)) {
    forgetNoWrap(op);
  } else if (isDivision(op)) {
    CodeBuilder b(op);
    Value divisor = op->getOperand(1);
    op->setOperand(1, b.select(mask, divisor, b.integer(1, divisor.getType())));
  } else {
    scf::IfOp branch = runOnlyIf(op, mask);
    branch->setAttr(maskedAttribute, UnitAttr::get(op->getContext()));
    return branch;
  }
  return op;
}

static void flatten(scf::IfOp branch, Value outer, Loads loads) {
  CodeBuilder b(branch);
  Value condition = branch.getCondition();
  std::array<SmallVector<Value>, 2> yielded;
  for (auto [side, values] : llvm::zip_equal(branch.getRegions(), yielded)) {
    if (side->empty())
      continue;
    Value mask = side->getRegionNumber() == 0 ? condition : b.negate(condition);
    Block &block = side->front();
    maskBlock(block, outer ? b.both(outer, mask) : mask, loads);
    values = block.getTerminator()->getOperands();
    block.getTerminator()->erase();
    branch->getBlock()->getOperations().splice(branch->getIterator(),
                                               block.getOperations());
  }
  for (auto [result, first, second] :
       llvm::zip(branch.getResults(), yielded[0], yielded[1]))
    result.replaceAllUsesWith(b.select(condition, first, second));
  branch.erase();
}

void flatten(scf::IfOp branch, Loads loads) { flatten(branch, Value(), loads); }

} // namespace mlir::jtg
