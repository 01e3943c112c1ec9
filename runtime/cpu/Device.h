#ifndef JTG_RUNTIME_CPU_DEVICE_H
#define JTG_RUNTIME_CPU_DEVICE_H

#include "jtg/Backend.h"
#include "runtime/cpu/Convention.h"

namespace jtg::backend::cpu {

/// Its queue is always empty: each command has run when its call returns.
std::unique_ptr<Device> openDevice(InstructionSet set, unsigned threads);

} // namespace jtg::backend::cpu

#endif // JTG_RUNTIME_CPU_DEVICE_H
