// Products of 16-bit floats on a matrix unit. The loop becomes
//
//   start to fetch the first few chunks of 64 iterations
//   for (each chunk) {
//     wait for its copies, and for the group
//     start its product
//     start to fetch a later chunk, into a buffer that has been used
//     wait for that product, or for the one before it
//   }

#ifndef JTG_PASSES_SCHEDULE_WRITERS_HALFPRODUCTS_H
#define JTG_PASSES_SCHEDULE_WRITERS_HALFPRODUCTS_H

#include "passes/schedule/writers/LoopStager.h"

namespace mlir::jtg {

/// Of a group's tile, and the elements in 16 bytes.
inline constexpr int32_t halfProductRows = 128;
inline constexpr int32_t halvesOfRun = 8;
/// Of the code after the loop, in all of a thread's lanes.
inline constexpr int64_t maxEpilogueWeight = 3600;

struct HalfProduct {
  /// Nothing unless the loop only sums products of two such floats, or of one
  /// and a byte, and may do so in any order.
  static std::optional<HalfProduct> of(Source &source, const LoopSplit &split,
                                       const std::array<Side, 2> &sides);

  struct Operand {
    Value value;
    /// Whether neighbouring work-items have neighbouring elements.
    bool alongItems = false;
    /// Null unless it may be copied in runs, just as it is.
    LoadOp copied;
    /// Otherwise, whether `alignment` leaves no part of a run at the edge.
    bool hasWholeRuns = false;
  };

  HalfFormat format;
  /// That of the columns, and that of the rows.
  std::array<Operand, 2> operands;
  /// When whole runs are aligned.
  Assumptions alignment;
};

void writeHalfProduct(StagedTile &tile, const LoopSplit &split);

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_WRITERS_HALFPRODUCTS_H
