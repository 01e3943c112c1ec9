// An in-order queue of commands, with transfers to and from the host.

#ifndef JTG_RUNTIME_BACKENDS_VULKAN_QUEUE_H
#define JTG_RUNTIME_BACKENDS_VULKAN_QUEUE_H

#include "runtime/backends/vulkan/Connection.h"

#include <deque>

namespace jtg::vulkan {

/// Commands gather in a batch, which is one of a ring of command buffers.
class Queue {
public:
  /// Counts batches from 1.
  using Serial = std::uint64_t;

  explicit Queue(const Connection &connection);
  ~Queue();

  /// Where to record one command. It runs after all earlier ones.
  VkCommandBuffer record();
  /// Hands what was recorded to the device, or does so soon while timing.
  void start();
  void finish();
  /// Hands what was recorded to the device, and gives the last batch.
  Serial flush();
  /// These two may overlap any other call.
  bool isDone(Serial serial) const;
  void wait(Serial serial) const;

  /// Keeps the commands of `work` in a command buffer of their own.
  std::unique_ptr<backend::Replay> keep(const std::function<void()> &work);

  /// Whether an upload can travel inside a command buffer.
  static bool fitsCommand(std::size_t bytes);
  void upload(const Buffer &to, std::size_t offset,
              std::span<const std::byte> from);
  void download(const Buffer &from, std::size_t offset,
                std::span<std::byte> to);
  void copy(const Buffer &to, std::size_t toOffset, const Buffer &from,
            std::size_t fromOffset, std::size_t bytes);
  std::chrono::duration<double> time(const std::function<void()> &work);

private:
  static constexpr std::size_t batchCount = 16;
  static constexpr std::size_t commandsPerBatch = 256;
  static constexpr std::size_t chunkBytes = std::size_t{2} << 20;

  /// A part of the staging buffer. The host fills or drains one while the
  /// device works on the other.
  struct Chunk {
    std::size_t offset = 0;
    Serial lastUse = 0;
  };

  void makeRoom();
  void barrier(VkPipelineStageFlags stages, VkAccessFlags accesses);
  Chunk &takeChunk();
  VkCommandBuffer current() const {
    return keeping ? keeping : batches[(submitted + 1) % batchCount];
  }

  const Connection &connection;
  const Api &api;
  VkQueue queue = VK_NULL_HANDLE;
  Owned<VkCommandPool> pool;
  /// One timing may lie within another, and a query is written only once.
  std::deque<Owned<VkQueryPool>> timers;
  std::array<VkCommandBuffer, batchCount> batches{};
  /// Counts the batches that are done.
  Owned<VkSemaphore> timeline;
  /// Where commands go during `keep`.
  VkCommandBuffer keeping = VK_NULL_HANDLE;
  Serial submitted = 0;
  std::size_t recorded = 0;
  std::size_t timersInUse = 0;

  Buffer staging;
  std::array<Chunk, 2> chunks{{{0}, {chunkBytes}}};
  std::size_t chunksTaken = 0;
};

} // namespace jtg::vulkan

#endif // JTG_RUNTIME_BACKENDS_VULKAN_QUEUE_H
