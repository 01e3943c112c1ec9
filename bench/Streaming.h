// Launches whose arrays are larger than the device's budget, beside the link.

#ifndef JTG_BENCH_STREAMING_H
#define JTG_BENCH_STREAMING_H

#include "bench/Suite.h"

namespace jtg::bench {

void printStreaming(const Options &options);

} // namespace jtg::bench

#endif // JTG_BENCH_STREAMING_H
