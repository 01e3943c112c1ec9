#include "lib/import/translate/Branches.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace mlir::jtg::importer {

void Branches::branch(const Instruction &instruction, Operands operands,
                      int unordered) {
  if (llvm::any_of(operands, std::mem_fn(&Slot::isRefused)))
    return branchOn(instruction, emitter.placeholder(emitter.getI1Type()));

  Condition condition = instruction.condition;
  if (instruction.pops == "A")
    return branchOnNull(instruction, operands[0]);
  Scalar lhs = operands[0].scalar;
  Scalar rhs = operands.size() == 2 ? operands[1].scalar : Scalar::of(0);
  if (instruction.operandKind() == Kind::Reference) {
    std::optional<Scalar> equal = objects.same(operands[0], operands[1]);
    if (!equal)
      return branchOn(instruction, emitter.placeholder(emitter.getI1Type()));
    lhs = *equal;
    rhs = Scalar::of(1);
  }
  if (lhs.isConstant() && rhs.isConstant()) {
    Instruction compare{.op = Op::Compare,
                        .number = Number::of<int32_t>(unordered)};
    int32_t order = fold(compare, lhs.number, rhs.number)->as<int32_t>();
    unsigned target = holds(condition, order, 0) ? instruction.targets[0]
                                                 : path.call().position + 1;
    return path.schedule(target, path.suspend());
  }

  branchOn(
      instruction,
      emitter.compare(jumpsBack(instruction) ? condition : opposite(condition),
                      lhs, rhs, unordered));
}

void Branches::branchOnNull(const Instruction &instruction, Slot &reference) {
  bool jumpsIfNull = instruction.condition == Condition::Eq;
  unsigned whenNull = instruction.targets[0];
  unsigned otherwise = path.call().position + 1;
  if (!jumpsIfNull)
    std::swap(whenNull, otherwise);
  if (Scalar known = emitter.map(reference, isNotNull);
      known.isConstant() || whenNull == otherwise)
    return path.schedule(known.asInt() ? otherwise : whenNull, path.suspend());
  bool asksIfNull = jumpsIfNull == jumpsBack(instruction);
  branchOn(instruction, emitter.test(reference, [&](Target target) {
    return target.isNull() == asksIfNull;
  }));
  path.assume(path.call().pending.at(otherwise).back(), reference, isNotNull);
}

bool Branches::jumpsBack(const Instruction &branch) {
  return branch.targets[0] <= path.call().position;
}

/// javac jumps where the source's condition fails, except at the end of a
/// do-while. `holds` is the source's condition, so loop bodies are true sides.
void Branches::branchOn(const Instruction &instruction, Value holds) {
  Block *whenTrue = emitter.newBlock();
  Block *whenFalse = emitter.newBlock();
  cf::CondBranchOp::create(emitter, holds, whenTrue, whenFalse);
  if (jumpsBack(instruction))
    std::swap(whenTrue, whenFalse);
  State both = path.suspend().state;
  path.schedule(path.call().position + 1, {whenTrue, both});
  path.schedule(instruction.targets[0], {whenFalse, std::move(both)});
}

void Branches::translateSwitch(const Instruction &instruction,
                               const Slot &key) {
  if (!key.isRefused() && key.scalar.isConstant())
    return path.schedule(switchTarget(instruction, key.scalar.asInt()),
                         path.suspend());
  llvm::MapVector<unsigned, Block *> blocks;
  for (unsigned target : instruction.targets)
    if (!blocks.contains(target))
      blocks[target] = emitter.newBlock();
  SmallVector<int32_t> keys;
  SmallVector<Block *> cases;
  for (auto [value, target] :
       llvm::zip(instruction.keys, llvm::drop_begin(instruction.targets))) {
    if (target == instruction.targets[0])
      continue;
    keys.push_back(value);
    cases.push_back(blocks[target]);
  }
  cf::SwitchOp::create(emitter, emitter.valueOf(key.scalar),
                       blocks[instruction.targets[0]], ValueRange(), keys,
                       cases, SmallVector<ValueRange>(cases.size()));
  State all = path.suspend().state;
  for (auto [target, block] : blocks)
    path.schedule(target, {block, all});
}

} // namespace mlir::jtg::importer
