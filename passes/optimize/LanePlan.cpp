#include "passes/optimize/LanePlan.h"

#include "passes/analysis/PrivateMemory.h"
#include "passes/analysis/ValueFlow.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

static constexpr unsigned accessBytes = 16;
/// Past this, registers and compile time cost more than wide accesses save.
static constexpr unsigned maxLaneOperations = 2000;
static constexpr int64_t maxRepeatedPrivateBytes = 64;

static bool touchesBuffer(AccessOpInterface access) {
  return llvm::any_of(rootsOf(access.getMemory()).roots,
                      [](Value root) { return asParameter(root) != nullptr; });
}

LanePlan::LanePlan(KernelOp kernel)
    : LaneModel(kernel), kernel(kernel), ranges(kernel) {
  if (privateBytesOf(kernel) > maxRepeatedPrivateBytes)
    giveUp("its private arrays are too large to repeat");
  if (!getObstacle().empty())
    return;

  for (Value parameter : kernel.getArguments())
    strides[parameter] = 0;
  visit(kernel.getBody().front());
  chooseWideAccesses();

  unsigned operations = 0;
  kernel.walk([&](Operation *) { ++operations; });
  if (operations * width > maxLaneOperations)
    giveUp("it is too long to repeat");
}

std::optional<int64_t> LanePlan::strideOf(Value value) const {
  auto known = strides.find(value);
  return known == strides.end() ? std::nullopt : std::optional(known->second);
}

bool LanePlan::isJammed(Operation *op) const {
  return isa<scf::IfOp>(op) && isShared(op->getOperand(0));
}

void LanePlan::visit(Block &block) {
  for (Operation &op : block.without_terminator()) {
    if (isJammed(&op)) {
      for (Region &side : op.getRegions())
        if (!side.empty())
          visit(side.front());
      for (Value result : op.getResults())
        if (llvm::all_of(incomingValues(result),
                         [&](Value side) { return isShared(side); }))
          strides[result] = 0;
      continue;
    }
    if (op.getNumRegions() > 0) {
      visitRepeated(&op);
      continue;
    }
    if (auto access = dyn_cast<AccessOpInterface>(op))
      visitAccess(access);
    noteIfKnownUpFront(&op);
    if (std::optional<int64_t> stride = inferStride(&op);
        stride && op.getNumResults() == 1)
      strides[op.getResult(0)] = *stride;
  }
}

std::optional<int64_t> LanePlan::inferStride(Operation *op) {
  if (auto id = dyn_cast<GlobalIdOp>(op))
    return id.getDimension() == kernel.getDimensionOnAxis(0) ? 1 : 0;
  // Each lane has its own private arrays.
  if (isa<AllocOp>(op) || !llvm::all_of(op->getOperands(), [&](Value operand) {
        return strideOf(operand).has_value();
      }))
    return std::nullopt;
  if (llvm::all_of(op->getOperands(),
                   [&](Value operand) { return isShared(operand); }))
    return 0;

  if (auto compare = dyn_cast<arith::CmpIOp>(op);
      compare && isKnownUpFront(compare)) {
    using enum arith::CmpIPredicate;
    auto neverWraps = [&](Value operand) {
      Range range = ranges.rangeOf(operand, &kernel.getBody().front());
      addAssumptions(assumptions, range.assumptions);
      return isShared(operand) || (range.low && range.high);
    };
    agreements.push_back(compare);
    if (llvm::is_contained({slt, sle, sgt, sge}, compare.getPredicate()) &&
        llvm::all_of(op->getOperands(), neverWraps))
      monotonic.insert(compare);
    return 0;
  }

  if (!isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::ShLIOp>(op))
    return std::nullopt;
  int64_t stride = *strideOf(op->getOperand(0));
  std::optional<int64_t> constant = getConstantIntValue(op->getOperand(1));
  if (isa<arith::AddIOp>(op))
    stride += *strideOf(op->getOperand(1));
  else if (isa<arith::SubIOp>(op))
    stride -= *strideOf(op->getOperand(1));
  else if (constant)
    stride *=
        isa<arith::MulIOp>(op) ? *constant : int64_t{1} << (*constant & 31);
  else
    return std::nullopt;
  return llvm::isInt<24>(stride) ? std::optional(stride) : std::nullopt;
}

void LanePlan::visitAccess(AccessOpInterface access) {
  if (!touchesBuffer(access))
    return;
  std::optional<int64_t> stride = strideOf(access.getIndex());
  if (stride == 1 && asParameter(access.getMemory()))
    consecutive.push_back(access);
  else if (isa<StoreOp>(access))
    giveUp("neighbouring work-items do not store to neighbouring elements");
  else if (stride && *stride != 0)
    giveUp("its loads would spread further apart");
}

/// `op` is copied whole for each lane.
void LanePlan::visitRepeated(Operation *op) {
  op->walk([&](Operation *nested) {
    auto counted = dyn_cast<scf::ForOp>(nested);
    if (isa<scf::WhileOp>(nested) || (counted && !counted.getStaticTripCount()))
      giveUp("it has a loop of unknown length");
    auto access = dyn_cast<AccessOpInterface>(nested);
    if (!access || !touchesBuffer(access))
      return;
    if (nested->getParentOfType<scf::ForOp>())
      giveUp("a loop in it touches a buffer");
    if (isa<StoreOp>(access))
      giveUp("whether it stores depends on the data");
  });
}

void LanePlan::chooseWideAccesses() {
  auto elementBytes = [](AccessOpInterface access) {
    return byteSizeOf(access.getValueType());
  };
  width = accessBytes;
  for (AccessOpInterface access : consecutive)
    width = std::min(width, accessBytes / elementBytes(access));

  for (AccessOpInterface access : consecutive) {
    Assumptions needs;
    if (residueOf(access.getIndex(), needs) == 0) {
      wide.insert(access);
      needs.push_back(ranges.getAlgebra().leaf(
          ExprKind::Aligned, asParameter(access.getMemory()).getArgNumber(),
          width * elementBytes(access)));
      addAssumptions(assumptions, needs);
    } else if (isa<StoreOp>(access)) {
      giveUp("its stores cannot be shown to be aligned");
    }
  }
  if (wide.empty())
    giveUp("no access would become wide");
}

/// The width is a power of two, so wrapping leaves a residue as it is.
std::optional<int64_t> LanePlan::residueOf(Value value, Assumptions &needs,
                                           unsigned depth) {
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return llvm::mod(*constant, width);
  Operation *op = value.getDefiningOp();
  if (auto id = dyn_cast_if_present<GlobalIdOp>(op))
    return id.getDimension() == kernel.getDimensionOnAxis(0) ? std::optional(0)
                                                             : std::nullopt;
  if (depth == 0)
    return std::nullopt;

  if (isa_and_present<arith::AddIOp, arith::SubIOp>(op)) {
    std::optional<int64_t> a = residueOf(op->getOperand(0), needs, depth - 1);
    std::optional<int64_t> b = residueOf(op->getOperand(1), needs, depth - 1);
    if (!a || !b)
      return std::nullopt;
    return llvm::mod(isa<arith::AddIOp>(op) ? *a + *b : *a - *b, width);
  }
  if (isa_and_present<arith::MulIOp>(op))
    for (Value factor : llvm::reverse(op->getOperands()))
      if (Assumptions more; residueOf(factor, more, depth - 1) == 0) {
        addAssumptions(needs, more);
        return 0;
      }
  if (isa_and_present<arith::ShLIOp>(op) &&
      getConstantIntValue(op->getOperand(1)) >= llvm::Log2_32(width))
    return 0;

  Range range = ranges.rangeOf(value, &kernel.getBody().front());
  LaunchAlgebra &algebra = ranges.getAlgebra();
  if (!range.isPoint() ||
      !ranges.assume(
          algebra.equal(algebra.floorMod(range.low, algebra.constant(width)),
                        algebra.constant(0)),
          needs))
    return std::nullopt;
  addAssumptions(needs, range.assumptions);
  return 0;
}

} // namespace mlir::jtg
