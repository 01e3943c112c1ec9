// jtg-bench: times jtg's kernels beside the same kernels in CUDA C and OpenCL
// C, and prints a Markdown table.

#include "bench/Functions.h"
#include "bench/Kernels.h"
#include "bench/Overheads.h"
#include "bench/Streaming.h"

#include <CLI/CLI.hpp>

#include <thread>

using namespace jtg::bench;

int main(int argc, char **argv) try {
  // What an earlier `jtg tune` remembered must not count as the default.
  setenv("JTG_CACHE", "off", /*replace=*/1);
  constexpr unsigned mostJobs = 5;
  Options options{
      .jobs = std::min(std::thread::hardware_concurrency() / 3, mostJobs),
      .folder = std::filesystem::canonical("/proc/self/exe")
                    .parent_path()
                    .parent_path() /
                "share/jtg/bench"};
  bool list = false;
  bool runtime = false;
  bool math = false;
  bool streaming = false;

  CLI::App app("Times jtg's kernels beside the same in CUDA C and OpenCL C");
  app.add_option("kernel", options.kernels,
                 "The kernels to run; all by default");
  app.add_flag("--list", list, "Name the kernels, and run none");
  app.add_option("--backend", options.backends,
                 "A back end to use; by default each that has a device")
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"cuda", "opencl", "vulkan"}));
  app.add_flag("--small", options.small,
               "Use sizes that check the results but are too small to time");
  app.add_flag("--fast-math", options.fastMath,
               "Time fastMath kernels beside nvcc --use_fast_math");
  app.add_flag("--runtime", runtime,
               "Time launches and copies beside CUDA's driver, and no kernels");
  app.add_flag("--math", math,
               "Time Math's functions beside CUDA's, and no kernels");
  app.add_flag("--streaming", streaming,
               "Time launches in pieces beside the link, and no kernels");
  app.add_option("--compare", options.rivals,
                 "Another bundle of the same kernels, to time as well")
      ->allow_extra_args(false);
  app.add_option("--jobs", options.jobs,
                 "How many processes compile ahead for each back end")
      ->capture_default_str();
  app.add_option("--folder", options.folder, "Where the bundles and peers are");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  // Only CUDA's peers have such a mode.
  if (options.fastMath)
    options.backends = {"cuda"};
  if (runtime)
    printOverheads(options.folder);
  else if (streaming)
    printStreaming(options);
  else if (math)
    printFunctions(options.folder, openDevices(options));
  else if (Suite suite(options); list)
    for (const Workload &workload : suite.workloads)
      std::puts(workload.name.c_str());
  else
    printKernels(suite);
  return 0;
} catch (const std::exception &error) {
  std::fprintf(stderr, "jtg-bench: error: %s\n", error.what());
  return dynamic_cast<const UnknownKernel *>(&error) ? 2 : 1;
}
