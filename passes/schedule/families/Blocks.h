// A thread runs a block of neighbouring work-items in lock step.

#ifndef JTG_PASSES_SCHEDULE_FAMILIES_BLOCKS_H
#define JTG_PASSES_SCHEDULE_FAMILIES_BLOCKS_H

#include "passes/schedule/writers/EntryBuilder.h"

namespace mlir::jtg {

/// The blocks that beat one work-item a thread: `wide`, `tiled`, or both.
SmallVector<Schedule> planBlocks(Source &source, const Target &target);

/// How many blocks cover each axis.
std::array<ExprAttr, 3> countBlocks(Source &source, const Schedule &schedule);

/// Runs the whole source for the block at `place`.
void writeBlock(EntryBuilder &b, const Schedule &schedule,
                std::array<Value, 3> place);

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_FAMILIES_BLOCKS_H
