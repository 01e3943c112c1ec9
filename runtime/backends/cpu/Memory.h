// The CPU's memory, all of which the host can reach through `Memory::host`.

#ifndef JTG_RUNTIME_BACKENDS_CPU_MEMORY_H
#define JTG_RUNTIME_BACKENDS_CPU_MEMORY_H

#include "jtg/Backend.h"
#include "protocol/CpuConvention.h"
#include "runtime/backends/common/HostRoom.h"

namespace jtg::backend::cpu {

struct Free {
  void operator()(std::byte *memory) const;
  HostRoom room;
};
using Bytes = std::unique_ptr<std::byte, Free>;

/// Starts at a cache line. Throws `out-of-device-memory`.
Bytes allocateBytes(std::size_t bytes);
std::unique_ptr<Memory> allocateMemory(std::size_t bytes);
std::unique_ptr<Texture> allocateTexture(const TextureShape &shape);

/// Memory that one thread works in. It holds nothing between jobs.
class Scratch {
public:
  std::byte *reserve(std::size_t bytes);
  /// Frees it if it is large.
  void trim();

private:
  Bytes memory;
  std::size_t capacity = 0;
};

} // namespace jtg::backend::cpu

#endif // JTG_RUNTIME_BACKENDS_CPU_MEMORY_H
