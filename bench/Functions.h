// What a call of each of Math's functions costs, beside CUDA's own.

#ifndef JTG_BENCH_FUNCTIONS_H
#define JTG_BENCH_FUNCTIONS_H

#include "jtg/Runtime.h"

namespace jtg::bench {

/// Prints a Markdown table, with jtg's time over the peer's for each context.
/// The first must be CUDA's. `folder` has the bundle and the peer.
void printFunctions(const std::filesystem::path &folder,
                    std::span<const Context> contexts);

} // namespace jtg::bench

#endif // JTG_BENCH_FUNCTIONS_H
