// How a context chooses its device, and who hears of what it does.

#ifndef JTG_OPTIONS_H
#define JTG_OPTIONS_H

#include "jtg/Extension.h"

#include <filesystem>
#include <functional>

namespace jtg {

enum class Profile : std::uint8_t {
  Development, ///< a policy that throws is recorded, and left out
  Production,  ///< it stops the selection
};

struct ContextOptions {
  /// `cuda`, `opencl`, `vulkan` or `cpu`. By default `JTG_BACKEND`, or else
  /// any.
  std::string backend;
  /// A device's id or class, or part of its name or vendor, in any case.
  std::string device;
  /// Only devices that pass are considered.
  std::function<bool(const DeviceInfo &)> filter;
  /// The file that receipts are appended to. By default `JTG_JOURNAL`.
  std::filesystem::path journal;
  /// A folder for each module that is loaded, and the records about it.
  std::filesystem::path dumpFolder;
  /// Receives the UTF-8 text of `GPU.printf` at each wait. By default it goes
  /// to standard output.
  std::function<void(std::string_view)> print;
  /// Where drivers' binaries and tuned launches are kept, or `off`. By default
  /// `JTG_CACHE`, or else `jtg` in the user's cache folder.
  std::filesystem::path cacheFolder;

  /// The caller's override: no other device is considered.
  DeviceMatch require;
  /// A device that matches one of these goes before any that does not.
  std::vector<DeviceMatch> prefer;
  /// A device that matches one of these is not considered.
  std::vector<DeviceMatch> exclude;
  BackendPolicy policy;
  WorkloadHints hints;
  Profile profile = Profile::Development;
  /// For this context, beside the process's.
  std::vector<Extension> extensions;
  /// Without them it has only its own, and not even a built-in back end.
  bool useProcessExtensions = true;
  /// The id of the provider behind `Context::allocateHost`: `pinned`, `aligned`
  /// or an extension's.
  std::string hostMemory = "pinned";
  /// Where `promote` keeps evidence and tokens. By default `JTG_TOKENS`;
  /// without either, no plug-in's rewrite runs.
  std::filesystem::path tokenFolder;

  /// The most bytes that buffers and launches may take of the device's own
  /// memory; 0 for all. A launch whose host arrays need more runs in pieces.
  std::uint64_t memoryBudget = 0;
  /// The ids of further devices, which share each launch over host arrays.
  std::vector<std::string> otherDevices;
  /// Whether to use a CUDA stream of its own, and not the default one, so that
  /// its work overlaps that of other contexts. Other back ends always do.
  bool ownQueue = false;
  /// The most threads of a launch on `cpu`; 0 for one on each processor.
  unsigned cpuThreads = 0;
};

} // namespace jtg

#endif // JTG_OPTIONS_H
