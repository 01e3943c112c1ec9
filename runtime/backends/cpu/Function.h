#ifndef JTG_RUNTIME_BACKENDS_CPU_FUNCTION_H
#define JTG_RUNTIME_BACKENDS_CPU_FUNCTION_H

#include "jtg/Backend.h"
#include "protocol/CpuConvention.h"

namespace jtg::backend::cpu {

constexpr std::uint32_t maxGroupSize = 4096;

/// Its `submit` returns once the groups have run.
/// `dryRun` may be null.
std::unique_ptr<Function> makeFunction(const FunctionRecord &record,
                                       GroupFunction code, unsigned threads,
                                       std::unique_ptr<Function> dryRun);

} // namespace jtg::backend::cpu

#endif // JTG_RUNTIME_BACKENDS_CPU_FUNCTION_H
