#include "runtime/backends/opencl/Memory.h"

#include "runtime/backends/common/DeviceLimits.h"

namespace jtg::backend::opencl {

Reservation::Reservation(Queue &queue, std::uint64_t bytes)
    : queue(queue), bytes(bytes) {
  const Hardware &hardware = queue.hardware;
  auto capacity = hardware.get<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  if (bytes > capacity)
    throw bufferTooLarge(bytes,
                         hardware.get<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  if (bytes > capacity - queue.allocatedBytes)
    throw noRoomFor(bytes, capacity);
  if (hardware.isCpu())
    room = HostRoom(bytes);
  queue.allocatedBytes += bytes;
}

cl_mem_flags Reservation::flags() const {
  // PoCL 3.1 allocates such memory at once, and reports a failure.
  return CL_MEM_READ_WRITE |
         (queue.hardware.isCpu() ? CL_MEM_ALLOC_HOST_PTR : 0);
}

void Reservation::commit(cl_mem memory, cl_int status) const {
  // Mesa 22.3's code for a full device.
  check(status == CL_OUT_OF_RESOURCES ? CL_MEM_OBJECT_ALLOCATION_FAILURE
                                      : status,
        "allocate memory");
  if (bytes != 0 && !queue.hardware.isCpu() && !queue.isMesas)
    check(queue.api.clEnqueueMigrateMemObjects(
              queue.queue.get(), 1, &memory,
              CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0, nullptr, nullptr),
          "allocate memory");
}

OpenClMemory::OpenClMemory(Queue &queue, std::size_t bytes, bool isPinned)
    : reservation(queue, isPinned && !queue.hardware.isCpu() ? 0 : bytes),
      buffer(nullptr, queue.api.clReleaseMemObject) {
  cl_int status = CL_SUCCESS;
  buffer.reset(queue.api.clCreateBuffer(
      queue.context.get(),
      reservation.flags() | (isPinned ? CL_MEM_ALLOC_HOST_PTR : 0), bytes,
      nullptr, &status));
  // Asked only now, because some drivers give more than they promise.
  if (status == CL_INVALID_BUFFER_SIZE)
    throw bufferTooLarge(
        bytes, queue.hardware.get<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  reservation.commit(buffer.get(), status);
}

PinnedMemory::PinnedMemory(Queue &queue, std::size_t bytes)
    : OpenClMemory(queue, bytes, /*isPinned=*/true), queue(queue) {
  cl_int status = CL_SUCCESS;
  host = static_cast<std::byte *>(queue.api.clEnqueueMapBuffer(
      queue.queue.get(), buffer.get(), CL_BLOCKING, CL_MAP_READ | CL_MAP_WRITE,
      0, bytes, 0, nullptr, nullptr, &status));
  check(status, "pin host memory");
  queue.ensureFinished();
}

PinnedMemory::~PinnedMemory() {
  queue.api.clEnqueueUnmapMemObject(queue.queue.get(), buffer.get(), host, 0,
                                    nullptr, nullptr);
  queue.api.clFinish(queue.queue.get());
}

} // namespace jtg::backend::opencl
