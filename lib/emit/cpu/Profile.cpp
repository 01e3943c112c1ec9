#include "lib/emit/cpu/Profile.h"

#include "dialects/utils/Unroll.h"
#include "lib/emit/cpu/lanes/Rows.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::jtg::cpu {

static constexpr unsigned modelLanes = 8;

static bool isDivision(Operation *op) {
  return isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp>(
      op);
}

static double cyclesAlone(Operation *op) {
  if (isa<func::CallOp>(op))
    return 20;
  if (isDivision(op) || isa<arith::DivFOp, math::SqrtOp>(op))
    return 4;
  if (isa<AtomicOp, CompareExchangeOp>(op))
    return 1.5;
  return isa<AccessOpInterface, scf::IfOp>(op) ||
                 llvm::any_of(op->getResultTypes(), llvm::IsaPred<FloatType>)
             ? 0.4
             : 0.2;
}

Profile::Profile(gpu::GPUFuncOp kernel, bool speculates)
    : kernel(kernel), shapes(kernel, modelLanes, speculates) {
  visit(kernel.front(), {});
}

void Profile::visit(Block &block, Frequency frequency) {
  // A fault is rare.
  if (!block.getOps<RecordOp>().empty())
    return;
  for (Operation &op : block.without_terminator())
    if (!op.hasTrait<OpTrait::ConstantLike>())
      visit(&op, frequency);
}

void Profile::visit(Operation *op, Frequency frequency) {
  ++operations;
  if (isa<LoopLikeOpInterface>(op))
    visitLoop(op, frequency);
  else
    for (Region &region : op->getRegions())
      for (Block &arm : region)
        visit(arm, frequency);

  auto [times, waste] = frequency;
  bool isUniform = shapes.isUniform(op->getOperands()) &&
                   shapes.isUniform(op->getResults()) && !isa<AtomicOp>(op);
  // It leaves the loop over the work-items.
  if (isUniform && times == 1)
    return;
  bool isScalar =
      isUniform ||
      (!isa<AccessOpInterface>(op) &&
       llvm::all_of(
           llvm::concat<Value>(op->getOperands(), op->getResults()),
           [&](Value each) { return shapes.strideOf(each).has_value(); }));
  bool isWide = llvm::any_of(op->getResultTypes(), [](Type type) {
    return type.isIntOrFloat() && type.getIntOrFloatBitWidth() == 64;
  });
  vectorOperations += !isScalar;
  wideOperations += !isScalar && isWide;
  scalarCycles += times * cyclesAlone(op);
  vectorCycles +=
      times * waste *
      (isScalar ? cyclesAlone(op) / modelLanes : cyclesInLane(op, isWide));
}

void Profile::visitLoop(Operation *loop, Frequency frequency) {
  constexpr int64_t usualIterations = 32;
  auto counted = dyn_cast<scf::ForOp>(loop);
  bool isUniform =
      counted ? shapes.hasUniformBounds(counted)
              : shapes.isUniform(
                    cast<scf::WhileOp>(loop).getConditionOp().getCondition());
  if (counted && isUniform)
    for (const StagedRows &rows : findStagedRows(counted, shapes)) {
      staged.insert_range(rows.accesses);
      hasRows = true;
    }
  int64_t iterations = (counted ? constantIterationsOf(counted) : std::nullopt)
                           .value_or(usualIterations);
  hasLongLoops |= iterations >= usualIterations;
  frequency.times *= static_cast<double>(iterations);
  frequency.waste *= isUniform ? 1 : 1.5;
  // Each iteration waits for the last one's float.
  if (llvm::any_of(loop->getResultTypes(), llvm::IsaPred<FloatType>))
    scalarCycles += 2 * frequency.times;
  for (Region &region : loop->getRegions())
    visit(region.front(), frequency);
}

double Profile::cyclesInLane(Operation *op, bool isWide) {
  double packed = 1.5 * cyclesAlone(op) * (isWide ? 2 : 1) / modelLanes;
  auto access = dyn_cast<AccessOpInterface>(op);
  if (!access)
    return isDivision(op) && isWide ? 1.3 * cyclesAlone(op) : packed;
  hasOnlyBytes &= access.getValueType().isInteger(8);
  if (staged.contains(op))
    return isa<LoadOp>(op) ? 0.4 : 0.9;
  Stride stride = shapes.strideOf(access.getIndex());
  if (!isa<LoadOp, StoreOp>(op))
    return stride == 0 && op->use_empty() ? 0.6 : 4;
  int64_t step = stride ? std::abs(int64_t{*stride}) : INT32_MAX;
  if (step <= 1)
    return packed;
  if (isa<StoreOp>(op)) {
    scatters |= !stride;
    return 1;
  }
  // A wide load waits for the single stores before it.
  auto array = dyn_cast<BlockArgument>(access.getMemory());
  bool isReadOnly =
      array && kernel.getArgAttr(array.getArgNumber(), parameter::readOnly);
  if (step <= longestShuffledStride && isReadOnly)
    return 0.06 * static_cast<double>(step);
  return isWide ? 1.5 : 1;
}

} // namespace mlir::jtg::cpu
