// The one form of a driver's failure, whichever the back end.

#ifndef JTG_RUNTIME_BACKENDS_COMMON_DRIVERERROR_H
#define JTG_RUNTIME_BACKENDS_COMMON_DRIVERERROR_H

#include "jtg/Error.h"

namespace jtg::backend {

enum class Trouble : std::uint8_t { Other, OutOfMemory, DeviceLost };

/// `details`, with the blocker and the remedy that suit the trouble. Its own
/// stay for any other trouble.
inline Error driverError(Trouble trouble, ErrorDetails details) {
  if (trouble == Trouble::OutOfMemory) {
    details.blocker = "out-of-device-memory";
    details.help = "free some buffers, or use smaller arrays";
  } else if (trouble == Trouble::DeviceLost) {
    details.blocker = "device-lost";
    details.help = "close every context on the device and open a new one, or "
                   "else restart the process; split a kernel that runs for "
                   "seconds, and look for a bad index in unchecked code";
  } else if (details.help.empty()) {
    details.help =
        details.kind == ErrorKind::Compile
            ? "check any raw code; else update the driver, or use another "
              "back end"
            : "update or reinstall the driver, or use another back end";
  }
  return Error(std::move(details));
}

} // namespace jtg::backend

#endif // JTG_RUNTIME_BACKENDS_COMMON_DRIVERERROR_H
