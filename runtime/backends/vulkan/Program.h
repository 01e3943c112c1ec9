// From a module to pipelines and dispatches.

#ifndef JTG_RUNTIME_BACKENDS_VULKAN_PROGRAM_H
#define JTG_RUNTIME_BACKENDS_VULKAN_PROGRAM_H

#include "runtime/backends/vulkan/Queue.h"

namespace jtg::vulkan {

/// What the programs of one device share.
struct Compute {
  Compute(const Api &api, const Hardware &hardware);

  /// Throws if the driver has ended a loop early since the last call. It may
  /// overlap any other call.
  void checkLoops();

  Connection connection;
  /// Holds a `LoopWatch`, where the driver limits loops.
  std::optional<Buffer> loopWatch;
  /// Whether `Fma` rounds once, from the first module that has asked.
  std::optional<bool> fusesFloat;
  std::optional<bool> fusesDouble;
  Queue queue;
};

/// `pipelines` is what an earlier program of this module gave, or nothing.
std::unique_ptr<backend::Program> loadProgram(Compute &compute,
                                              const KernelInfo &kernel,
                                              const Module &module,
                                              std::string_view pipelines = {});

} // namespace jtg::vulkan

#endif // JTG_RUNTIME_BACKENDS_VULKAN_PROGRAM_H
