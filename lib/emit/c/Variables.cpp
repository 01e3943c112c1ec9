#include "lib/emit/c/Variables.h"

#include "dialects/jtg/Dialect.h"
#include "dialects/jtg/Source.h"
#include "dialects/utils/Helpers.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::jtg::c {
namespace {

/// Keeps a statement to about one line.
constexpr unsigned maximumDepth = 6;

/// Whether repeating `op` at each use reads better than naming it.
bool isTrivial(Operation *op) {
  return op->hasTrait<OpTrait::ConstantLike>() ||
         isa<GetTableOp, gpu::ThreadIdOp, gpu::BlockIdOp, gpu::BlockDimOp>(op);
}

bool isLoopInit(OpOperand &use) {
  auto loop = dyn_cast<LoopLikeOpInterface>(use.getOwner());
  return loop && loop.getTiedLoopRegionIterArg(&use);
}

/// Whether `use` only copies its value to a variable, which has the name.
bool isCopy(OpOperand &use) {
  return isa<scf::YieldOp>(use.getOwner()) || isLoopInit(use);
}

/// The math library's functions are pure.
bool isPureOrLoad(Operation *op) {
  if (auto call = dyn_cast<func::CallOp>(op))
    return !call.getCallee().starts_with(helperPrefix);
  return op->getNumRegions() == 0 && op->getNumResults() == 1 &&
         (isa<LoadOp>(op) || isMemoryEffectFree(op));
}

/// The one use of `op`, if its text may stand there.
OpOperand *inlinableUse(Operation *op) {
  if (!isPureOrLoad(op) || !op->hasOneUse())
    return nullptr;
  OpOperand &use = *op->use_begin();
  Operation *user = use.getOwner();
  if (user->getBlock() != op->getBlock() ||
      isa<vector::FromElementsOp, RecordOp>(user) ||
      (isa<scf::ConditionOp>(user) && use.getOperandNumber() > 0))
    return nullptr;
  return isCopy(use) || variableNameOf(op->getLoc()).empty() ? &use : nullptr;
}

StringRef ownName(Value value) {
  Operation *op = value.getDefiningOp();
  // Equal constants are merged, so that their names mean nothing.
  return op && isTrivial(op) ? "" : variableNameOf(value.getLoc());
}

/// The values that a region passes to `value`.
SmallVector<Value> sourcesOf(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    auto whileLoop = dyn_cast<scf::WhileOp>(argument.getOwner()->getParentOp());
    if (whileLoop && argument.getOwner() == whileLoop.getAfterBody())
      return {whileLoop.getConditionOp().getArgs()[argument.getArgNumber()]};
    auto loop =
        dyn_cast<LoopLikeOpInterface>(argument.getOwner()->getParentOp());
    if (!loop || !loop.getTiedLoopInit(argument))
      return {};
    return {loop.getTiedLoopYieldedValue(argument)->get(),
            loop.getTiedLoopInit(argument)->get()};
  }
  unsigned position = cast<OpResult>(value).getResultNumber();
  if (auto branch = value.getDefiningOp<scf::IfOp>())
    return {branch.thenYield().getOperand(position),
            branch.elseYield().getOperand(position)};
  if (auto loop = value.getDefiningOp<scf::ForOp>())
    return {loop.getRegionIterArg(position)};
  if (auto loop = value.getDefiningOp<scf::WhileOp>())
    return {loop.getConditionOp().getArgs()[position]};
  return {};
}

} // namespace

Variables::Variables(Operation *function) {
  function->walk([&](Block *block) { chooseInlined(*block); });
}

void Variables::chooseInlined(Block &block) {
  DenseMap<Operation *, unsigned> depths;
  Operation *nextEffect = block.getTerminator();
  for (Operation &op : llvm::reverse(block)) {
    if (isTrivial(&op)) {
      statements[&op] = nullptr;
      continue;
    }
    if (!isPureOrLoad(&op))
      nextEffect = &op;
    OpOperand *use = inlinableUse(&op);
    if (!use)
      continue;
    Operation *statement = statementOf(use->getOwner());
    unsigned depth = depths.lookup(use->getOwner()) +
                     !isa<CastOpInterface, vector::ExtractOp>(op);
    // A loop evaluates its bound on every iteration, after the body's stores.
    bool mayChange =
        isa<LoadOp>(op) && (nextEffect->isBeforeInBlock(statement) ||
                            (isa<scf::ForOp>(statement) && !isLoopInit(*use)));
    if (mayChange || depth > maximumDepth)
      continue;
    statements[&op] = statement;
    depths[&op] = depth;
  }
}

Operation *Variables::statementOf(Operation *op) const {
  return statements.lookup_or(op, op);
}

Variable &Variables::create(std::string name, Value value) {
  Variable &variable = storage.emplace_back(std::move(name));
  bind(value, variable);
  return variable;
}

void Variables::bind(Value value, Variable &variable) {
  bindings[value] = &variable;
  variable.values.push_back(value);
}

void Variables::tryToShare(Value value, Variable &variable, Block &block) {
  Operation *definition = value.getDefiningOp();
  if (!definition || definition->getBlock() != &block ||
      isInlined(definition) || find(value))
    return;
  auto conflicts = [&](OpOperand &use) {
    Operation *reader =
        block.findAncestorOpInBlock(*statementOf(use.getOwner()));
    if (reader != definition)
      return reader && definition->isBeforeInBlock(reader);
    return isa<LoopLikeOpInterface>(definition) &&
           !(use.getOwner() == definition && isLoopInit(use));
  };
  if (llvm::none_of(variable.values, [&](Value held) {
        return llvm::any_of(held.getUses(), conflicts);
      }))
    bind(value, variable);
}

bool Variables::reads(Value value, const Variable &variable) const {
  Operation *op = value.getDefiningOp();
  if (!op || !isInlined(op))
    return find(value) == &variable;
  return llvm::any_of(op->getOperands(),
                      [&](Value operand) { return reads(operand, variable); });
}

StringRef sourceNameOf(Value value) {
  constexpr unsigned searchLimit = 16;
  SmallVector<Value> candidates{value};
  for (unsigned i = 0; i < candidates.size() && i < searchLimit; ++i) {
    if (StringRef name = ownName(candidates[i]); !name.empty())
      return name;
    llvm::append_range(candidates, sourcesOf(candidates[i]));
  }
  return "";
}

} // namespace mlir::jtg::c
