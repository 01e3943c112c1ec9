// From a module to pipelines and dispatches.

#ifndef JTG_RUNTIME_VULKAN_PROGRAM_H
#define JTG_RUNTIME_VULKAN_PROGRAM_H

#include "runtime/vulkan/Queue.h"

namespace jtg::vulkan {

/// What the programs of one device share.
struct Compute {
  Compute(const Api &api, const Hardware &hardware);

  /// Throws if the driver has ended a loop early since the last call. The queue
  /// must be idle.
  void checkLoops();

  Connection connection;
  Owned<VkPipelineLayout> layout;
  Owned<VkPipelineCache> cache;
  /// Holds a `LoopWatch`, where the driver limits loops.
  std::optional<Buffer> loopWatch;
  /// Whether `Fma` rounds once, from the first module that has asked.
  std::optional<bool> fusesFloat;
  std::optional<bool> fusesDouble;
  Queue queue;
};

std::unique_ptr<backend::Program>
loadProgram(Compute &compute, const KernelInfo &kernel, const Module &module);

} // namespace jtg::vulkan

#endif // JTG_RUNTIME_VULKAN_PROGRAM_H
