// How a launch over host arrays is cut into pieces, and which bytes each needs.
// It follows from the entry points' footprints, and touches no device.

#ifndef JTG_RUNTIME_PLANNING_PIECEPLAN_H
#define JTG_RUNTIME_PLANNING_PIECEPLAN_H

#include "runtime/planning/LaunchFacts.h"

#include <variant>

namespace jtg::detail {

/// Some bytes of a region.
struct ByteRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
  bool isEmpty() const { return begin == end; }
  /// Grows to the least range that holds both.
  void cover(const ByteRange &other);
};

/// What is to be split.
struct PieceProblem {
  /// A host array. Those that overlap share a region.
  struct Array {
    std::uint32_t parameter = 0;
    std::size_t region = 0;
    bool isWritten = false;
  };
  /// The launch on one device.
  struct Member {
    const KernelInfo *kernel = nullptr;
    const Footprint *footprint = nullptr;
    const LaunchFacts *facts = nullptr;
    Extent localSize{};
  };

  std::vector<Array> arrays;
  std::size_t regionCount = 0;
  std::vector<Member> members;
  /// On each device: the bytes to spare, how many pieces should be under way at
  /// once, and the work-items that keep it busy.
  std::uint64_t room = 0;
  std::size_t inFlight = 1;
  std::uint64_t itemsToFill = 1;
};

struct PiecePlan {
  struct Region {
    /// What the whole grid touches.
    ByteRange whole;
    /// The most that one piece does.
    std::size_t largest = 0;
    bool isWritten = false;
    /// Whether some piece touches what another does.
    bool isShared = false;
    /// Whether each device holds `whole` throughout, and not a piece's part.
    bool isResident = false;

    /// Its windows keep the alignment that they have on the host.
    std::size_t countDeviceBytes() const {
      return (isResident ? whole.size() : largest) +
             2 * backend::memoryAlignment;
    }
  };

  Piece pieceAt(std::size_t index) const;
  /// One for each of the problem's arrays.
  std::span<const ByteRange> windowsOf(std::size_t piece) const {
    std::size_t arrays = windows.size() / count;
    return std::span(windows).subspan(piece * arrays, arrays);
  }
  std::uint64_t countDeviceBytes() const;

  Extent global{};
  std::uint32_t dimension = 0;
  /// The ids of each piece along that dimension.
  std::uint32_t step = 0;
  std::size_t count = 0;
  /// The pieces that each device has memory for at once.
  std::size_t inFlight = 0;
  std::vector<Region> regions;
  std::vector<ByteRange> windows;
};

/// The ids along a dimension that lie between two possible cuts.
std::uint64_t granuleOf(const PieceProblem &problem, std::uint32_t dimension);

/// A plan, or else the reason that there is none, as a clause.
std::variant<PiecePlan, std::string> planPieces(const PieceProblem &problem);

} // namespace jtg::detail

#endif // JTG_RUNTIME_PLANNING_PIECEPLAN_H
