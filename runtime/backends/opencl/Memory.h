// Buffers. OpenCL lets a driver put off an allocation until its first use,
// where PoCL 3.1 aborts the process if it fails. These are allocated when they
// are made.

#ifndef JTG_RUNTIME_BACKENDS_OPENCL_MEMORY_H
#define JTG_RUNTIME_BACKENDS_OPENCL_MEMORY_H

#include "runtime/backends/common/HostRoom.h"
#include "runtime/backends/opencl/Queue.h"

namespace jtg::backend::opencl {

/// A share of the device's memory, which counts as taken while it lives.
class Reservation {
public:
  /// Throws unless the bytes fit.
  Reservation(Queue &queue, std::uint64_t bytes);
  Reservation(const Reservation &) = delete;
  ~Reservation() { queue.allocatedBytes -= bytes; }

  /// For the memory object.
  cl_mem_flags flags() const;
  /// Checks how making it went, and has the driver allocate it now.
  void commit(cl_mem memory, cl_int status) const;

private:
  Queue &queue;
  std::uint64_t bytes;
  HostRoom room;
};

struct OpenClMemory : Memory {
  OpenClMemory(Queue &queue, std::size_t bytes, bool isPinned = false);

  Reservation reservation;
  Owned<cl_mem> buffer;
};

/// OpenCL's way to pin memory: a buffer on the host that stays mapped, and
/// whose pointer is then read from or written to.
struct PinnedMemory final : OpenClMemory {
  PinnedMemory(Queue &queue, std::size_t bytes);
  ~PinnedMemory() override;

  const Queue &queue;
};

inline cl_mem bufferOf(const Memory &memory) {
  return static_cast<const OpenClMemory &>(memory).buffer.get();
}

} // namespace jtg::backend::opencl

#endif // JTG_RUNTIME_BACKENDS_OPENCL_MEMORY_H
