// How a context chooses its device, and who hears of what it does.

#ifndef JTG_OPTIONS_H
#define JTG_OPTIONS_H

#include "jtg/Device.h"

#include <filesystem>
#include <functional>

namespace jtg {

struct ContextOptions {
  /// `cuda`, `opencl` or `vulkan`. By default `JTG_BACKEND`, or else any.
  std::string backend;
  /// A device's id or class, or part of its name or vendor, in any case.
  std::string device;
  /// Only devices that pass are considered.
  std::function<bool(const DeviceInfo &)> filter;
  /// The file that receipts are appended to. By default `JTG_JOURNAL`.
  std::filesystem::path journal;
  /// A folder for the selection's record and each module that is loaded.
  std::filesystem::path dumpFolder;
  /// Receives the UTF-8 text of `GPU.printf` at each wait. By default it goes
  /// to standard output.
  std::function<void(std::string_view)> print;
  /// Where drivers' binaries and tuned launches are kept, or `off`. By default
  /// `JTG_CACHE`, or else `jtg` in the user's cache folder.
  std::filesystem::path cacheFolder;
};

} // namespace jtg

#endif // JTG_OPTIONS_H
