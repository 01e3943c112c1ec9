// A schedule is the data that decides one entry point. A family lists the
// schedules of its kind that suit a kernel and a target, and writes them.

#ifndef JTG_PASSES_SCHEDULE_WRITERS_SCHEDULE_H
#define JTG_PASSES_SCHEDULE_WRITERS_SCHEDULE_H

#include "dialects/utils/Target.h"
#include "passes/analysis/integers/RangeAnalysis.h"
#include "passes/schedule/source/Source.h"

namespace mlir::jtg {

/// Of every schedule whose threads work together.
inline constexpr int32_t groupThreads = 256;

struct Schedule {
  /// The entry point's.
  StringRef name;
  /// The axes along the two dimensions of a tile of work-items.
  std::array<Side, 2> sides;
  /// Of that tile; or, for loops along rows, of work-items by iterations.
  TileLayoutAttr layout;
  /// Whether dimension 0 of such a layout runs along the work-items.
  bool alongItems = false;
  /// Whether its guard may ask for alignment, for wide accesses.
  bool aligned = false;
  /// Whether a group holds whole rows, for all of their passes.
  bool isResident = false;
  /// The iterations of a product that local memory holds at a time.
  int32_t depth = 0;
  /// How many iterations of an ordered loop are written out, or chunks of an
  /// unordered one.
  int32_t unroll = 1;
  /// With two, a group fills one while it reads the other.
  int32_t buffers = 1;
  /// The bytes after each line of a tile in local memory, which shift the next
  /// to other banks.
  int32_t padding = 0;
  /// Whether it turns scattered accesses into coalesced ones.
  bool coalesces = false;
  bool usesMatrixUnit = false;
  /// Whether that is for 16-bit floats, and whether it starts each chunk before
  /// the last has ended.
  bool multipliesHalves = false;
  bool overlapsProducts = false;
  /// Whether its loops carry only reductions, which each thread keeps to itself
  /// until the end; and whether a subgroup then combines them by shuffles.
  bool isUnordered = false;
  bool shuffles = false;
  /// Whether a second dispatch merges what the groups have found.
  bool mergesLater = false;
  int32_t registers = 0;

  /// When it is right, and when it also pays.
  Assumptions guard;
  Assumptions advice;

  bool operator==(const Schedule &) const = default;
};

class EntryBuilder;

class ScheduleFamily {
public:
  explicit ScheduleFamily(std::unique_ptr<Domain> domain)
      : source(std::move(domain)) {}
  virtual ~ScheduleFamily() = default;

  /// Best first.
  virtual SmallVector<Schedule> plan(const Target &target) = 0;
  virtual void write(EntryBuilder &b, const Schedule &schedule) = 0;
  /// For the report.
  virtual std::string describe(const Schedule &schedule) const = 0;

  Source source;
};

/// Each gives null where the kernel is not of its kind.
using FamilyPointer = std::unique_ptr<ScheduleFamily>;
FamilyPointer findBins(const Domain &domain);
FamilyPointer findProduct(const Domain &domain);
/// `isProduct` asks for those that serve a product with one short side.
FamilyPointer findRows(const Domain &domain, bool isProduct = false);
FamilyPointer findTransposition(const Domain &domain);
FamilyPointer findBlocks(const Domain &domain);

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_WRITERS_SCHEDULE_H
