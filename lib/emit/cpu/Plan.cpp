#include "lib/emit/cpu/Plan.h"

#include "dialects/utils/PrivateMemory.h"
#include "dialects/utils/ValueFlow.h"
#include "lib/emit/cpu/Profile.h"
#include "lib/emit/cpu/lanes/Body.h"

namespace mlir::jtg::cpu {

/// Whether work-items in lock step could wait for each other for ever, or leave
/// in a way that a mask does not follow.
static bool needsOneLane(gpu::GPUFuncOp kernel) {
  auto visit = [](Operation *op) {
    bool mayWait = isa<AtomicOp, CompareExchangeOp, FenceOp>(op) &&
                   (isa<FenceOp>(op) || !op->use_empty()) &&
                   op->getParentOfType<scf::WhileOp>();
    bool isOddExit = isa<ExitOp>(op) && !isPlainExit(op->getParentOp()) &&
                     op->getBlock()->getOps<RecordOp>().empty();
    return mayWait || isOddExit ? WalkResult::interrupt()
                                : WalkResult::advance();
  };
  return kernel.walk(visit).wasInterrupted();
}

/// How many registers a value takes in the interior copy. More hide the latency
/// of what a loop carries, share the scalar work, and use more of a cache line.
static unsigned registersPerValue(const Profile &profile) {
  if (profile.vectorOperations > 100)
    return 1;
  unsigned few = profile.hasLongLoops ? 20 : 10;
  return !profile.hasRows &&
                 (profile.vectorOperations <= few || profile.hasOnlyBytes)
             ? 4
             : 2;
}

SmallVector<Plan> planEntry(gpu::GPUFuncOp kernel, Role role) {
  using enum InstructionSet;
  // Past these, compiling takes long, and there is little left to gain.
  constexpr unsigned mostInInterior = 400;
  constexpr unsigned mostInVectors = 8000;
  constexpr int64_t mostPrivateBytes = 8192;
  constexpr unsigned shortRow = 64;
  constexpr unsigned longRow = 4096;

  bool hasInterior =
      role != Role::Fallback && !contains<gpu::BarrierOp, func::CallOp>(kernel);
  Profile profile(kernel, hasInterior);
  hasInterior &= profile.operations <= mostInInterior;
  // A group of short rows keeps in the cache what its rows share.
  unsigned row = profile.hasLongLoops || profile.scatters ? shortRow : longRow;
  SmallVector<Plan> plans{{.row = row}};
  auto group = kernel.getKnownBlockSize();
  if ((group && llvm::product_of(*group) == 1) || needsOneLane(kernel) ||
      profile.operations > mostInVectors ||
      privateBytesOf(kernel) > mostPrivateBytes ||
      profile.vectorCycles > profile.scalarCycles) {
    if (contains<func::CallOp, math::FmaOp, math::FloorOp, math::CeilOp,
                 math::TruncOp, math::RoundEvenOp, math::CtPopOp>(kernel))
      plans.push_back({.set = Avx2, .row = row});
    return plans;
  }

  auto lanesOf = [](InstructionSet set) { return registerBytesOf(set) / 4; };
  bool isWide = 2 * profile.wideOperations > profile.vectorOperations;
  unsigned registers =
      std::max(registersPerValue(profile) / (isWide ? 2 : 1), 1U);
  auto interiorOf = [&](InstructionSet set) {
    return hasInterior ? std::min(registers * lanesOf(set), 32U) : 0;
  };
  plans.push_back({Avx2, lanesOf(Avx2), interiorOf(Avx2), row});
  if (role != Role::Main)
    return plans;
  plans.push_back({Avx512, lanesOf(Avx512), interiorOf(Avx512), row});
  // The baseline has no masked accesses, so beside an interior it runs one
  // lane.
  plans.front().interiorLanes = std::min(interiorOf(Baseline), 8U);
  plans.front().lanes = hasInterior ? 1 : lanesOf(Baseline);
  return plans;
}

} // namespace mlir::jtg::cpu
