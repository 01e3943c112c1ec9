#include "runtime/backends/common/HostRoom.h"

#include "runtime/backends/common/DriverError.h"
#include "runtime/platform/Platform.h"
#include "runtime/support/Text.h"

#include <atomic>

namespace jtg::backend {

static std::atomic<std::uint64_t> takenOnHost;

std::uint64_t hostMemoryBytes() {
  static const std::uint64_t bytes = platform::countMemoryBytes();
  return bytes;
}

Error noRoomFor(std::uint64_t bytes, std::uint64_t capacity) {
  return driverError(
      Trouble::OutOfMemory,
      {.summary = concat("there is no room for ", bytes,
                         " more bytes in the device's ", capacity)});
}

Error noRoomOnHost(std::uint64_t bytes) {
  return driverError(Trouble::OutOfMemory,
                     {.summary = concat("the system has no room for ", bytes,
                                        " more bytes of this process's")});
}

/// Others use the memory too. Asking the system takes as long as clearing a
/// megabyte, so it is asked once for each stretch, and must have another left.
static bool systemHasRoom(std::uint64_t bytes) {
  constexpr std::uint64_t stretch = 32 << 20;
  static std::atomic<std::uint64_t> sinceAsked;
  if (sinceAsked.fetch_add(bytes) + bytes < stretch)
    return true;
  if (platform::countFreeMemoryBytes() < bytes + 2 * stretch)
    return false;
  sinceAsked = 0;
  return true;
}

HostRoom::HostRoom(std::uint64_t bytes) : bytes(bytes) {
  if (takenOnHost.fetch_add(bytes) + bytes <= hostMemoryBytes() &&
      systemHasRoom(bytes))
    return;
  takenOnHost -= bytes;
  throw noRoomOnHost(bytes);
}

HostRoom::~HostRoom() { takenOnHost -= bytes; }

} // namespace jtg::backend
