#ifndef JTG_RUNTIME_BACKENDS_CPU_PROGRAM_H
#define JTG_RUNTIME_BACKENDS_CPU_PROGRAM_H

#include "jtg/Backend.h"
#include "protocol/CpuConvention.h"

namespace jtg::backend::cpu {

/// Maps the module's code. Each entry point runs the best that `set` allows.
std::unique_ptr<Program> loadProgram(const Module &module, InstructionSet set,
                                     unsigned threads);

} // namespace jtg::backend::cpu

#endif // JTG_RUNTIME_BACKENDS_CPU_PROGRAM_H
