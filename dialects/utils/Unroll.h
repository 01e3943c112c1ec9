#ifndef JTG_DIALECTS_UTILS_UNROLL_H
#define JTG_DIALECTS_UTILS_UNROLL_H

#include "dialects/utils/Builder.h"

namespace mlir::jtg {

/// Whether the counter is an `i32` with a step of 1.
bool countsByOnes(scf::ForOp loop);

/// Nothing unless its ends and its step are constants.
std::optional<int64_t> constantIterationsOf(scf::ForOp loop);

/// Puts a loop of `factor` iterations at a time, a power of two, before `loop`,
/// which keeps the rest, and gives the new loop. Only an `i32` loop that counts
/// by ones is changed. Upstream's unrolling is wrong where the bounds lie 2^31
/// or more apart.
scf::ForOp unroll(scf::ForOp loop, unsigned factor);

/// Replaces a loop of `constantIterationsOf` with all of them.
void unrollWhole(scf::ForOp loop);

} // namespace mlir::jtg

#endif // JTG_DIALECTS_UTILS_UNROLL_H
