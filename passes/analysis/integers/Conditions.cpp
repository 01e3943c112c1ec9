#include "passes/analysis/integers/Conditions.h"

#include "dialects/utils/ValueFlow.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

namespace mlir::jtg {

Fact Fact::mirrored() const {
  using enum arith::CmpIPredicate;
  static constexpr std::pair<arith::CmpIPredicate, arith::CmpIPredicate>
      mirrors[] = {{slt, sgt}, {sle, sge}, {ult, ugt}, {ule, uge}};
  for (auto [less, greater] : mirrors)
    if (predicate == less || predicate == greater)
      return {rhs, predicate == less ? greater : less, lhs};
  return {rhs, predicate, lhs};
}

static bool isConstant(Value condition, bool truth) {
  return truth ? matchPattern(condition, m_One())
               : matchPattern(condition, m_Zero());
}

/// The operand of `xor x, true`, or null.
static Value negated(Value condition) {
  auto op = condition.getDefiningOp<arith::XOrIOp>();
  return op && isConstant(op.getRhs(), true) ? op.getLhs() : Value();
}

SmallVector<Fact> factsFrom(Value condition, bool truth) {
  SmallVector<Fact> facts;
  SetVector<std::pair<Value, int>> known;
  known.insert({condition, truth});
  for (size_t next = 0; next < known.size(); ++next) {
    auto [value, holds] = known[next];
    Operation *op = value.getDefiningOp();
    if (auto compare = dyn_cast_if_present<arith::CmpIOp>(op)) {
      arith::CmpIPredicate predicate = compare.getPredicate();
      facts.push_back({compare.getLhs(),
                       holds ? predicate : arith::invertPredicate(predicate),
                       compare.getRhs()});
    } else if (holds ? isa_and_present<arith::AndIOp>(op)
                     : isa_and_present<arith::OrIOp>(op)) {
      for (Value operand : op->getOperands())
        known.insert({operand, holds});
    } else if (Value operand = negated(value)) {
      known.insert({operand, !holds});
    } else if (isa_and_present<scf::IfOp, arith::SelectOp>(op)) {
      // A short circuit: if one side gives the other answer, it was not taken.
      SmallVector<Value> sides = incomingValues(value);
      for (int side : {0, 1})
        if (isConstant(sides[1 - side], !holds)) {
          known.insert({op->getOperand(0), side == 0});
          known.insert({sides[side], holds});
        }
    }
  }
  return facts;
}

SmallVector<Fact> factsOnEntry(Block *block) {
  Operation *owner = block->getParentOp();
  if (auto branch = dyn_cast<scf::IfOp>(owner))
    return factsFrom(branch.getCondition(), block == branch.thenBlock());
  if (auto loop = dyn_cast<scf::WhileOp>(owner);
      loop && block == loop.getAfterBody())
    return factsFrom(loop.getConditionOp().getCondition(), true);
  if (auto loop = dyn_cast<scf::ForOp>(owner))
    return {{loop.getInductionVar(), arith::CmpIPredicate::slt,
             loop.getUpperBound()}};
  return {};
}

Operation *flooredRemainderIn(Value choice) {
  auto test =
      choice.getDefiningOp()->getOperand(0).getDefiningOp<arith::CmpIOp>();
  Operation *rest = test ? test.getLhs().getDefiningOp() : nullptr;
  if (!isa_and_present<RemOp, arith::RemSIOp>(rest) ||
      !matchPattern(test.getRhs(), m_Zero()))
    return nullptr;
  SmallVector<Value> sides = incomingValues(choice);
  if (test.getPredicate() == arith::CmpIPredicate::sge)
    std::swap(sides[0], sides[1]);
  else if (test.getPredicate() != arith::CmpIPredicate::slt)
    return nullptr;
  auto raised = sides[0].getDefiningOp<arith::AddIOp>();
  return raised && sides[1] == test.getLhs() &&
                 llvm::is_contained(raised->getOperands(), test.getLhs()) &&
                 llvm::is_contained(raised->getOperands(), rest->getOperand(1))
             ? rest
             : nullptr;
}

bool areOpposite(Value a, Value b) {
  if (negated(a) == b || negated(b) == a)
    return true;
  Operation *first = a.getDefiningOp();
  Operation *second = b.getDefiningOp();
  if (!first || !second || first->getName() != second->getName() ||
      !llvm::equal(first->getOperands(), second->getOperands()))
    return false;
  if (auto compare = dyn_cast<arith::CmpIOp>(first))
    return arith::invertPredicate(compare.getPredicate()) ==
           cast<arith::CmpIOp>(second).getPredicate();
  using enum arith::CmpFPredicate;
  static constexpr std::pair<arith::CmpFPredicate, arith::CmpFPredicate>
      opposites[] = {{OEQ, UNE}, {OGT, ULE}, {OGE, ULT}, {OLT, UGE},
                     {OLE, UGT}, {ONE, UEQ}, {ORD, UNO}};
  if (!isa<arith::CmpFOp>(first))
    return false;
  arith::CmpFPredicate p = cast<arith::CmpFOp>(first).getPredicate();
  arith::CmpFPredicate q = cast<arith::CmpFOp>(second).getPredicate();
  return llvm::is_contained(opposites, std::pair(p, q)) ||
         llvm::is_contained(opposites, std::pair(q, p));
}

} // namespace mlir::jtg
