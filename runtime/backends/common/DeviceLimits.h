// The one form of a refusal by a limit that several back ends have.

#ifndef JTG_RUNTIME_BACKENDS_COMMON_DEVICELIMITS_H
#define JTG_RUNTIME_BACKENDS_COMMON_DEVICELIMITS_H

#include "jtg/Backend.h"
#include "runtime/support/Text.h"

#include <algorithm>

namespace jtg::backend {

inline Error bufferTooLarge(std::uint64_t bytes, std::uint64_t limit) {
  return Error(
      {.kind = ErrorKind::Capability,
       .blocker = "buffer-too-large",
       .summary = concat("an array takes ", bytes,
                         " bytes, but the device's limit for one is ", limit),
       .help = "split the array, or use another device or back end"});
}

inline void requireSoundBarriers(const DeviceInfo &device) {
  if (std::ranges::count(device.departures, "miscompiled-barriers") != 0)
    throw Error(
        {.kind = ErrorKind::Capability,
         .blocker = "miscompiled-barriers",
         .summary =
             concat("the kernel uses its work-group, and driver ",
                    device.driverVersion, " gives wrong results for barriers"),
         .help = "use another version of the driver, or another back end"});
}

inline Error loopsCutShort(std::string_view backend, std::string_view driver) {
  return Error(
      {.kind = ErrorKind::Execution,
       .blocker = concat(backend, "-loop-limit"),
       .summary =
           concat("the results are lost: ", driver,
                  " ends a thread's loops after 65,535 iterations in all, "
                  "and the kernel needs more"),
       .help = "use another device or back end, or give each work-item less to "
               "do"});
}

/// Llvmpipe ignores the branches that lie deeper than 80, and adds a few
/// itself.
inline void requireShallowForLlvmpipe(const Module &module) {
  constexpr int deepest = 72;
  std::string depth(fieldOf(module, nestingField));
  if (std::strtol(depth.c_str(), nullptr, 10) > deepest)
    throw Error({.kind = ErrorKind::Capability,
                 .blocker = "nested-too-deep",
                 .summary = concat("the kernel's branches nest ", depth,
                                   " deep, but llvmpipe's limit is ", deepest),
                 .help = "use another device or back end"});
}

/// How many images one kernel can have.
struct ImageLimits {
  std::uint32_t read = 0;
  std::uint32_t written = 0;
  std::uint32_t all = UINT32_MAX;
};

inline void requireRoomForImages(const KernelInfo &kernel,
                                 const ImageLimits &limits) {
  std::uint32_t read = 0;
  std::uint32_t written = 0;
  for (const Parameter &parameter : kernel.parameters)
    if (parameter.image)
      ++(parameter.written ? written : read);
  auto require = [](std::uint32_t count, std::uint32_t most, const char *what) {
    if (count > most)
      throw Error(
          {.kind = ErrorKind::Capability,
           .blocker = "too-many-images",
           .summary = concat("the kernel ", what, " ", count,
                             " images, but the device's limit is ", most),
           .help = "make some of them the layers of an array image"});
  };
  require(read, limits.read, "reads");
  require(written, limits.written, "writes");
  require(read + written, limits.all, "takes");
}

} // namespace jtg::backend

#endif // JTG_RUNTIME_BACKENDS_COMMON_DEVICELIMITS_H
