// Times jtg's kernels beside their peers. docs/benchmarks.md has the method.

#ifndef JTG_BENCH_KERNELS_H
#define JTG_BENCH_KERNELS_H

#include "bench/Suite.h"

namespace jtg::bench {

/// The best device of each chosen back end, which it also prints.
std::vector<Context> openDevices(const Options &options);

/// Prints a Markdown table. A kernel that fails or gives a wrong result does
/// not stop the rest, but makes this throw at the end.
void printKernels(const Suite &suite);

} // namespace jtg::bench

#endif // JTG_BENCH_KERNELS_H
