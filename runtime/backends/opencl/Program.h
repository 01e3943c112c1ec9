// From a module to launches.

#ifndef JTG_RUNTIME_BACKENDS_OPENCL_PROGRAM_H
#define JTG_RUNTIME_BACKENDS_OPENCL_PROGRAM_H

#include "runtime/backends/opencl/Queue.h"

namespace jtg::backend::opencl {

std::unique_ptr<Program> compileModule(Queue &queue, const KernelInfo &kernel,
                                       const Module &module);
std::unique_ptr<Program> loadBinary(Queue &queue, const KernelInfo &kernel,
                                    const Module &module,
                                    std::string_view binary);

} // namespace jtg::backend::opencl

#endif // JTG_RUNTIME_BACKENDS_OPENCL_PROGRAM_H
