// The one form of a refusal by a limit that several back ends have.

#ifndef JTG_RUNTIME_DEVICELIMITS_H
#define JTG_RUNTIME_DEVICELIMITS_H

#include "jtg/Device.h"
#include "jtg/Error.h"
#include "jtg/Manifest.h"
#include "runtime/bundle/Text.h"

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

#endif // JTG_RUNTIME_DEVICELIMITS_H
