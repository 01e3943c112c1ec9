#include "runtime/memory/Pool.h"

#include "runtime/backends/common/DriverError.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <bit>

namespace jtg::detail {

/// Bounds the search, and the count of a driver's allocations.
constexpr std::size_t mostIdleBlocks = 256;

/// Eight sizes to each doubling, so that less than an eighth is wasted.
static std::size_t roundUp(std::size_t bytes) {
  std::size_t step = std::max<std::size_t>(256, std::bit_floor(bytes) / 8);
  return (bytes + step - 1) / step * step;
}

bool isForLackOfRoom(const Error &error) {
  const std::string &blocker = error.details().blocker;
  return blocker == "out-of-device-memory" || blocker == "buffer-too-large";
}

Pool::Block Pool::take(std::size_t bytes) {
  bytes = std::max<std::size_t>(bytes, 1);
  std::size_t capacity = roundUp(bytes) > limit ? bytes : roundUp(bytes);
  auto found = std::ranges::find(idle, capacity, &Idle::capacity);
  if (found != idle.end()) {
    Block block(found->memory.release(), {this, capacity, capacity});
    idle.erase(found);
    idleBytes -= capacity;
    return block;
  }
  try {
    return allocateNew(capacity);
  } catch (const Error &error) {
    bool isFull = error.details().blocker == "out-of-device-memory";
    bool lessMayFit = capacity > bytes && isForLackOfRoom(error);
    if (!lessMayFit && (!isFull || idle.empty()))
      throw;
  }
  trim();
  return allocateNew(bytes);
}

Pool::Block Pool::allocateNew(std::size_t capacity) {
  if (budget != 0 && capacity > budget - heldBytes)
    throw backend::driverError(
        backend::Trouble::OutOfMemory,
        {.summary = concat("there is no room for ", capacity,
                           " more bytes in the context's budget of ", budget)});
  auto start = std::chrono::steady_clock::now();
  Block block(allocate(capacity).release(), {this, capacity, capacity});
  allocations.time += std::chrono::steady_clock::now() - start;
  ++allocations.count;
  allocations.bytes += capacity;
  heldBytes += capacity;
  return block;
}

void Pool::release(Owned memory, const Release &how) {
  std::size_t capacity = how.capacity;
  if (capacity == 0 || capacity > limit) {
    heldBytes -= how.bytes;
    return settle();
  }
  idle.push_back({std::move(memory), capacity});
  idleBytes += capacity;
  shrink(limit, mostIdleBlocks);
}

void Pool::shrink(std::size_t bytes, std::size_t blocks) {
  while (idleBytes > bytes || idle.size() > blocks) {
    settle();
    idleBytes -= idle.front().capacity;
    heldBytes -= idle.front().capacity;
    idle.erase(idle.begin());
  }
}

} // namespace jtg::detail
