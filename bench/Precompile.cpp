#include "bench/Precompile.h"

#include <sys/wait.h>
#include <unistd.h>

namespace jtg::bench {
namespace {

void compile(const Suite &suite, const Workload &workload,
             const Context &context) {
  const DeviceInfo &device = context.device();
  std::string name = workload.kernelName();
  Kernel kernel = context.load(suite.own, name);
  if (const Bundle *unchecked = suite.uncheckedOn(device))
    context.load(*unchecked, name);
  if (device.backend == "opencl")
    context.load(*suite.peerOf(workload, device), name);
  // Vulkan compiles an entry point only for a launch.
  if (device.backend == "vulkan")
    for (const auto &problems : workload.at(suite.options.scaleOn(context)))
      for (const Problem &problem : problems)
        kernel.prepare(problem.grid, allocateArguments(problem, context));
}

/// What fails here is compiled again by the parent, which then says why.
void ignoringErrors(const std::function<void()> &work) try {
  work();
} catch (const std::exception &) {
  return;
}

void compileShare(const Suite &suite, const std::string &backend,
                  std::size_t job) {
  Context context({.backend = backend});
  for (std::size_t i = job; i < suite.workloads.size(); i += suite.options.jobs)
    ignoringErrors([&] { compile(suite, suite.workloads[i], context); });
}

} // namespace

Precompiler::Precompiler(const Suite &suite) {
  std::size_t jobs =
      std::min<std::size_t>(suite.options.jobs, suite.workloads.size());
  if (jobs == 0)
    return;
  setenv("JTG_CACHE", (cache.path + "/jtg").c_str(), /*replace=*/1);
  setenv("CUDA_CACHE_PATH", (cache.path + "/cuda").c_str(), /*replace=*/0);
  for (const std::string &backend : suite.options.chosenBackends())
    for (std::size_t job = 0; job < jobs; ++job) {
      pid_t child = fork();
      if (child == 0) {
        ignoringErrors([&] { compileShare(suite, backend, job); });
        // Unlike `_exit`, this lets a driver save its cache.
        std::exit(0);
      }
      if (child > 0)
        children.push_back(child);
    }
}

void Precompiler::wait() {
  for (pid_t child : children)
    waitpid(child, nullptr, 0);
  children.clear();
}

} // namespace jtg::bench
