// The device reads and writes only pinned memory, and a driver fills its own
// on one thread, at a fraction of the bus's speed. So a large copy is cut into
// chunks, and several threads each move theirs through a pinned block.

#include "runtime/memory/Transfers.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <future>
#include <thread>

namespace jtg::detail {

constexpr std::size_t mostThreads = 8;
/// Fewer do not pay for starting a thread.
constexpr std::size_t chunksPerThread = 2;

static std::size_t threadsFor(std::size_t bytes) {
  static const std::size_t cores = std::thread::hardware_concurrency();
  return std::min(
      {bytes / Transfers::chunkBytes / chunksPerThread, cores, mostThreads});
}

bool Transfers::shouldStage(std::size_t bytes) const {
  return isDiscrete && threadsFor(bytes) > 1;
}

const backend::Memory *
Transfers::findPinned(std::span<const std::byte> range) const {
  auto after = pinned.upper_bound(range.data());
  if (after == pinned.begin())
    return nullptr;
  auto [memory, bytes] = std::prev(after)->second;
  return std::less_equal()(range.data() + range.size(), memory->host + bytes)
             ? memory
             : nullptr;
}

/// Calls `move(block, first, size, copy)` for each chunk. `copy` takes the
/// arguments of `Device::copy`, and waits.
template <typename Move>
void Transfers::stage(std::size_t bytes, const Move &move) {
  std::vector<Pool::Block> blocks(threadsFor(bytes));
  for (Pool::Block &block : blocks)
    block = chunks.take(chunkBytes);

  std::mutex mutex;
  auto copy = [&](const auto &...arguments) {
    std::unique_lock lock(mutex);
    device.copy(arguments...);
    std::unique_ptr<backend::Marker> done = device.mark();
    lock.unlock();
    done->wait();
  };
  std::atomic<std::size_t> next = 0;
  auto work = [&](const backend::Memory *block) {
    for (std::size_t first = 0; (first = next.fetch_add(chunkBytes)) < bytes;)
      move(*block, first, std::min(chunkBytes, bytes - first), copy);
  };
  std::vector<std::future<void>> workers;
  workers.reserve(blocks.size());
  for (const Pool::Block &block : blocks)
    workers.push_back(std::async(std::launch::async, work, block.get()));
  for (std::future<void> &worker : workers)
    worker.get();
}

void Transfers::upload(const backend::Memory &to, std::size_t offset,
                       std::span<const std::byte> from) {
  if (const backend::Memory *memory = findPinned(from)) {
    device.copy(to, offset, *memory, from.data() - memory->host, from.size());
    return device.finish();
  }
  if (!shouldStage(from.size()))
    return device.upload(to, offset, from);
  stage(from.size(), [&](const backend::Memory &block, std::size_t first,
                         std::size_t size, const auto &copy) {
    std::memcpy(block.host, &from[first], size);
    copy(to, offset + first, block, 0, size);
  });
}

void Transfers::download(const backend::Memory &from, std::size_t offset,
                         std::span<std::byte> to) {
  if (const backend::Memory *memory = findPinned(to)) {
    device.copy(*memory, to.data() - memory->host, from, offset, to.size());
    return device.finish();
  }
  if (!shouldStage(to.size()))
    return device.download(from, offset, to);
  // So that the threads do not spin while a kernel runs.
  device.finish();
  stage(to.size(), [&](const backend::Memory &block, std::size_t first,
                       std::size_t size, const auto &copy) {
    copy(block, 0, from, offset + first, size);
    std::memcpy(&to[first], block.host, size);
  });
}

} // namespace jtg::detail
