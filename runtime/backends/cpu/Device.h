#ifndef JTG_RUNTIME_BACKENDS_CPU_DEVICE_H
#define JTG_RUNTIME_BACKENDS_CPU_DEVICE_H

#include "jtg/Backend.h"
#include "protocol/CpuConvention.h"

namespace jtg::backend::cpu {

/// Its queue is always empty: each command has run when its call returns.
std::unique_ptr<Device> openDevice(InstructionSet set, unsigned threads);

} // namespace jtg::backend::cpu

#endif // JTG_RUNTIME_BACKENDS_CPU_DEVICE_H
