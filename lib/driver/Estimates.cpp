#include "lib/driver/Estimates.h"

#include "dialects/utils/PrivateMemory.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/utils/Entries.h"

#include "mlir/Transforms/RegionUtils.h"

namespace mlir::jtg {
namespace {

/// The values that are live at one point, and their 32-bit words.
struct LiveSet {
  /// Constants and parameters need no register, and an address is made where it
  /// is used.
  static int64_t wordsOf(Value value) {
    Type type = value.getType();
    auto argument = dyn_cast<BlockArgument>(value);
    if (!getElementTypeOrSelf(type).isIntOrFloat() ||
        matchPattern(value, m_Constant()) ||
        (argument && isa<KernelOp>(argument.getOwner()->getParentOp())))
      return 0;
    return llvm::divideCeil(byteSizeOf(type), 4);
  }

  void add(Value value) {
    if (int64_t size = wordsOf(value); size && values.insert(value).second)
      words += size;
  }
  void remove(Value value) {
    words -= values.erase(value) ? wordsOf(value) : 0;
  }

  DenseSet<Value> values;
  int64_t words = 0;
};

/// The most words that are live at once. What a region uses from outside counts
/// throughout it, as in a loop.
int64_t pressureOf(Block &block, LiveSet live) {
  int64_t peak = live.words;
  for (Operation &op : llvm::reverse(block)) {
    for (Value result : op.getResults())
      live.remove(result);
    visitUsedValuesDefinedAbove(op.getRegions(),
                                [&](OpOperand *use) { live.add(use->get()); });
    for (Region &region : op.getRegions())
      for (Block &inner : region)
        peak = std::max(peak, pressureOf(inner, live));
    for (Value operand : op.getOperands())
      live.add(operand);
    peak = std::max(peak, live.words);
  }
  return peak;
}

/// Of one work-item.
struct Work {
  double operations = 0;
  /// To memory outside the compute unit.
  double accesses = 0;
  /// Whether it has a loop whose iterations only the launch or the data count.
  bool isOpenEnded = false;

  void add(Region &region, double times) {
    constexpr double unknownIterations = 16;
    constexpr double operationsOfAFunction = 8;
    for (Operation &op : region.getOps()) {
      auto loop = dyn_cast<scf::ForOp>(op);
      std::optional count = loop ? loop.getStaticTripCount() : std::nullopt;
      bool isUncounted = isa<LoopLikeOpInterface>(op) && !count;
      isOpenEnded |= isUncounted;
      double iterations = count         ? count->roundToDouble()
                          : isUncounted ? unknownIterations
                                        : 1;
      for (Region &inner : op.getRegions())
        add(inner, times * iterations);

      if (auto access = dyn_cast<AccessOpInterface>(op)) {
        Space space = spaceOf(access.getMemory().getType());
        if (space == Space::Global || space == Space::Constant)
          accesses += times;
      } else if (isa<math::MathDialect>(op.getDialect()) || isa<MathOp>(op)) {
        operations += times * operationsOfAFunction;
      } else if (isa<arith::ArithDialect>(op.getDialect()) &&
                 !isa<arith::ConstantOp>(op)) {
        operations += times;
      }
    }
  }
};

/// Whether a compiler for a CPU is likely to put neighbouring work-items in the
/// lanes of a vector. It gives up at an inner loop or a call.
bool isVectorizable(KernelOp kernel) {
  auto visit = [](Operation *op) {
    bool isPlain = isa<arith::ArithDialect>(op->getDialect()) ||
                   isa<scf::IfOp, scf::YieldOp, LoadOp, StoreOp, LengthOp,
                       SaturateOp, GlobalIdOp, GlobalSizeOp, ReturnOp>(op);
    return isPlain ? WalkResult::advance() : WalkResult::interrupt();
  };
  return !kernel.getBody().walk(visit).wasInterrupted();
}

/// Whether it calls a function whose last bit Java leaves to each JVM.
bool hasInexactMath(KernelOp kernel) {
  constexpr std::array<StringLiteral, 6> exact{"divide",    "fma",   "fmod",
                                               "remainder", "round", "sqrt"};
  auto visit = [&](MathOp call) {
    StringRef name = call.getFunction();
    return name.starts_with("strict") || llvm::is_contained(exact, name)
               ? WalkResult::advance()
               : WalkResult::interrupt();
  };
  return kernel.walk(visit).wasInterrupted();
}

} // namespace

::jtg::Fields estimate(ArrayRef<KernelOp> entries) {
  ::jtg::Fields fields;
  for (KernelOp entry : entries) {
    std::string key;
    for (std::optional<StringRef> part : {entry.getTarget(), entry.getEntry()})
      if (part)
        key += part->str() + ".";
    if (!entry.getFollows() && !isForCpu(entry))
      fields[key + "registerPressure"] =
          std::to_string(pressureOf(entry.getBody().front(), {}));
  }

  KernelOp general = entries.back();
  Work work;
  work.add(general.getBody(), 1);
  double ratio = work.operations / std::max(work.accesses, 1.0);
  constexpr std::array levels{"low", "medium", "high"};
  int level = ratio < 8 ? 0 : ratio < 32 ? 1 : 2;
  fields["operations"] = llvm::formatv("{0:F0}", work.operations);
  fields["uncountedLoops"] = work.isOpenEnded ? "true" : "false";
  fields["operationsPerAccess"] = llvm::formatv("{0:F1}", ratio);
  fields["arithmeticIntensity"] = levels[level];
  fields["memoryIntensity"] = levels[2 - level];
  fields["inexactMath"] = hasInexactMath(general) ? "true" : "false";
  fields["privateBytes"] = std::to_string(privateBytesOf(general));
  fields["barriers"] = needsWholeGroup(general) ? "true" : "false";
  fields["vectorizable"] = isVectorizable(general) ? "true" : "false";
  return fields;
}

} // namespace mlir::jtg
