// From a module to launches.

#ifndef JTG_RUNTIME_BACKENDS_CUDA_PROGRAM_H
#define JTG_RUNTIME_BACKENDS_CUDA_PROGRAM_H

#include "runtime/backends/cuda/Library.h"

namespace jtg::backend::cuda {

std::unique_ptr<Program> loadProgram(const PrimaryContext &context,
                                     const Module &module);

} // namespace jtg::backend::cuda

#endif // JTG_RUNTIME_BACKENDS_CUDA_PROGRAM_H
