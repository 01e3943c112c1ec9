// Linux grants more memory than it has, and ends the process when that is
// touched. So a back end whose memory is the host's asks here first.

#ifndef JTG_RUNTIME_BACKENDS_COMMON_HOSTROOM_H
#define JTG_RUNTIME_BACKENDS_COMMON_HOSTROOM_H

#include "jtg/Error.h"

namespace jtg::backend {

/// The machine's memory, or the process's limit.
std::uint64_t hostMemoryBytes();

/// What a back end throws when it cannot have `bytes` more of `capacity`.
Error noRoomFor(std::uint64_t bytes, std::uint64_t capacity);

/// The same where the system has not that much left for the process.
Error noRoomOnHost(std::uint64_t bytes);

/// Counts as taken while it lives.
class HostRoom {
public:
  /// Throws `noRoomOnHost` unless the bytes fit.
  explicit HostRoom(std::uint64_t bytes);
  HostRoom() = default;
  HostRoom(HostRoom &&other) noexcept { *this = std::move(other); }
  HostRoom &operator=(HostRoom &&other) noexcept {
    std::swap(bytes, other.bytes);
    return *this;
  }
  ~HostRoom();

private:
  std::uint64_t bytes = 0;
};

} // namespace jtg::backend

#endif // JTG_RUNTIME_BACKENDS_COMMON_HOSTROOM_H
