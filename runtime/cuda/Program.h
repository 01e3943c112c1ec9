// From a module to launches.

#ifndef JTG_RUNTIME_CUDA_PROGRAM_H
#define JTG_RUNTIME_CUDA_PROGRAM_H

#include "runtime/cuda/Library.h"

namespace jtg::backend::cuda {

std::unique_ptr<Program> compilePtx(const PrimaryContext &context,
                                    std::string_view ptx);
/// From a cubin or fatbin.
std::unique_ptr<Program> loadBinary(const PrimaryContext &context,
                                    std::string_view binary);

} // namespace jtg::backend::cuda

#endif // JTG_RUNTIME_CUDA_PROGRAM_H
