#include "dialects/utils/ValueFlow.h"

#include "dialects/jtg/Source.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::jtg {

using Values = SmallVector<Value>;

static Values carriedBy(scf::ForOp loop, unsigned n) {
  return {loop.getInitArgs()[n], loop.getYieldedValues()[n]};
}

static Values incomingValues(BlockArgument argument) {
  Operation *owner = argument.getOwner()->getParentOp();
  unsigned n = argument.getArgNumber();
  if (auto loop = dyn_cast<scf::ForOp>(owner); loop && n > 0)
    return carriedBy(loop, n - 1);
  auto loop = dyn_cast<scf::WhileOp>(owner);
  if (!loop)
    return {};
  if (argument.getOwner() == loop.getAfterBody())
    return {loop.getConditionOp().getArgs()[n]};
  return {loop.getInits()[n], loop.getYieldOp().getOperand(n)};
}

Values incomingValues(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value))
    return incomingValues(argument);
  unsigned n = cast<OpResult>(value).getResultNumber();
  return TypeSwitch<Operation *, Values>(value.getDefiningOp())
      .Case([](arith::SelectOp op) {
        return Values{op.getTrueValue(), op.getFalseValue()};
      })
      .Case([n](scf::IfOp op) {
        return Values{op.thenYield().getOperand(n),
                      op.elseYield().getOperand(n)};
      })
      .Case([n](scf::ForOp op) { return carriedBy(op, n); })
      .Case([n](scf::WhileOp op) {
        return Values{op.getConditionOp().getArgs()[n]};
      })
      .Default(Values{});
}

bool dependsOn(Value value, function_ref<bool(Operation *)> test) {
  SetVector<Value> reached;
  reached.insert(value);
  for (size_t next = 0; next < reached.size(); ++next) {
    Value each = reached[next];
    Operation *op = each.getDefiningOp();
    if (op && test(op))
      return true;
    reached.insert_range(incomingValues(each));
    op = op ? op : each.getParentBlock()->getParentOp();
    if (auto loop = dyn_cast<scf::WhileOp>(op))
      reached.insert(loop.getConditionOp().getCondition());
    else
      reached.insert_range(op->getOperands().take_front(
          isa<scf::ForOp>(op) ? 3 : op->getNumOperands()));
  }
  return false;
}

BlockArgument asParameter(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getOwner()->isEntryBlock() &&
                 isa<KernelOp>(argument.getOwner()->getParentOp())
             ? argument
             : BlockArgument();
}

ArrayRoots rootsOf(Value array) {
  ArrayRoots found;
  SetVector<Value> reached;
  reached.insert(array);
  for (size_t next = 0; next < reached.size(); ++next) {
    Value value = reached[next];
    Operation *source = value.getDefiningOp();
    if (isa_and_present<SliceOp, RowOp, EmptyOp>(source))
      found.whole = false;
    if (asParameter(value) || isa_and_present<AllocOp, GetTableOp>(source))
      found.roots.push_back(value);
    else if (isa_and_present<CastOp, SliceOp, MemberOp, RowOp>(source))
      reached.insert(source->getOperand(0));
    else
      reached.insert_range(incomingValues(value));
  }
  return found;
}

Value withoutMembers(Value array) {
  while (auto member = array.getDefiningOp<MemberOp>())
    array = member.getSource();
  return array;
}

bool isUnchanging(LoadOp load) {
  BlockArgument array = asParameter(load.getMemory());
  auto is = [&](StringRef attribute) {
    return load->getParentOfType<KernelOp>().getArgAttr(array.getArgNumber(),
                                                        attribute);
  };
  return array && is(parameter::readOnly) && is(parameter::noAlias) &&
         !load.getType().isInteger(1);
}

std::string nameOfArray(Value array) {
  array = withoutMembers(array);
  if (BlockArgument parameter = asParameter(array))
    return cast<KernelOp>(parameter.getOwner()->getParentOp())
        .getParameterName(parameter.getArgNumber());
  if (auto table = array.getDefiningOp<GetTableOp>())
    return table.getTable().str();
  if (auto cast = array.getDefiningOp<CastOp>())
    return nameOfArray(cast.getSource());
  return variableNameOf(array.getLoc()).str();
}

bool mayFault(Operation *op) {
  auto checked = dyn_cast<CheckedOpInterface>(op);
  return checked ? !checked.getUnchecked() : isa<AssertOp>(op);
}

bool checkDependsOn(Operation *check, function_ref<bool(Operation *)> test) {
  auto access = dyn_cast<AccessOpInterface>(check);
  SmallVector<Value> inputs(check->getOperands());
  if (access)
    inputs = {access.getMemory(), access.getIndex()};
  for (Operation *op = check->getParentOp(); !isa<KernelOp>(op);
       op = op->getParentOp())
    llvm::append_range(inputs,
                       isa<scf::WhileOp>(op)
                           ? ValueRange(cast<scf::WhileOp>(op)
                                            .getConditionOp()
                                            ->getOperands()
                                            .take_front())
                           : ValueRange(op->getOperands().take_front(3)));
  return llvm::any_of(inputs,
                      [&](Value input) { return dependsOn(input, test); });
}

Operation *findCheck(Operation *op) {
  Operation *found = nullptr;
  op->walk([&](Operation *nested) {
    found = mayFault(nested) ? nested : nullptr;
    return found ? WalkResult::interrupt() : WalkResult::advance();
  });
  return found;
}

} // namespace mlir::jtg
