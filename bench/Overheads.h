// What the runtime adds to a launch or a copy, beside CUDA's driver called by
// hand.

#ifndef JTG_BENCH_OVERHEADS_H
#define JTG_BENCH_OVERHEADS_H

#include <filesystem>

namespace jtg::bench {

/// Prints a Markdown table. `folder` has the bundles and peers.
void printOverheads(const std::filesystem::path &folder);

} // namespace jtg::bench

#endif // JTG_BENCH_OVERHEADS_H
