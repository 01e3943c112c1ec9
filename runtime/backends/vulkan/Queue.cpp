#include "runtime/backends/vulkan/Queue.h"

#include "runtime/support/Override.h"
#include "runtime/support/Supervision.h"

#include <algorithm>
#include <cstring>

namespace jtg::vulkan {

constexpr VkPipelineStageFlags workStages =
    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
constexpr VkAccessFlags writes =
    VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
constexpr VkAccessFlags reads =
    VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT;

/// The most that may travel inside a command buffer.
constexpr std::size_t inlineBytes = 65536;

static void createCommands(const Connection &connection,
                           Owned<VkCommandPool> &pool,
                           VkCommandBufferLevel level,
                           std::span<VkCommandBuffer> buffers) {
  const Api &api = connection.api;
  VkDevice device = connection.device;
  VkCommandPoolCreateInfo poolInfo{
      .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
      .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
      .queueFamilyIndex = connection.hardware.queueFamily};
  check(api.vkCreateCommandPool(device, &poolInfo, nullptr,
                                pool.receive(device, api.vkDestroyCommandPool)),
        "create a command pool");
  VkCommandBufferAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = pool.get(),
      .level = level,
      .commandBufferCount = static_cast<std::uint32_t>(buffers.size())};
  check(api.vkAllocateCommandBuffers(device, &info, buffers.data()),
        "allocate command buffers");
}

Queue::Queue(const Connection &connection)
    : connection(connection), api(connection.api),
      staging(connection, 2 * chunkBytes, Place::Host) {
  VkDevice device = connection.device;
  api.vkGetDeviceQueue(device, connection.hardware.queueFamily, 0, &queue);

  createCommands(connection, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, batches);
  VkSemaphoreTypeCreateInfo counting{
      .sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
      .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
  VkSemaphoreCreateInfo timelineInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                     &counting};
  check(api.vkCreateSemaphore(device, &timelineInfo, nullptr,
                              timeline.receive(device, api.vkDestroySemaphore)),
        "create a semaphore");
}

Queue::~Queue() { api.vkQueueWaitIdle(queue); }

void Queue::barrier(VkPipelineStageFlags stages, VkAccessFlags accesses) {
  VkMemoryBarrier memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                         .srcAccessMask = writes,
                         .dstAccessMask = accesses};
  api.vkCmdPipelineBarrier(current(), workStages, stages, 0, 1, &memory, 0,
                           nullptr, 0, nullptr);
}

void Queue::makeRoom() {
  if (recorded == commandsPerBatch)
    flush();
  if (recorded == 0) {
    if (submitted >= batchCount)
      wait(submitted + 1 - batchCount);
    VkCommandBufferBeginInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(api.vkBeginCommandBuffer(current(), &info), "record commands");
  }
  ++recorded;
}

VkCommandBuffer Queue::record() {
  if (!keeping)
    makeRoom();
  barrier(workStages, reads | writes);
  return current();
}

Queue::Serial Queue::flush() {
  if (recorded == 0)
    return submitted;
  recorded = 0;
  barrier(VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
  VkCommandBuffer batch = current();
  check(api.vkEndCommandBuffer(batch), "record commands");
  Serial serial = submitted + 1;
  VkSemaphore counter = timeline.get();
  VkTimelineSemaphoreSubmitInfo count{
      .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
      .signalSemaphoreValueCount = 1,
      .pSignalSemaphoreValues = &serial};
  VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                    .pNext = &count,
                    .commandBufferCount = 1,
                    .pCommandBuffers = &batch,
                    .signalSemaphoreCount = 1,
                    .pSignalSemaphores = &counter};
  check(api.vkQueueSubmit(queue, 1, &info, VK_NULL_HANDLE), "submit commands");
  return ++submitted;
}

bool Queue::isDone(Serial serial) const {
  Serial done = 0;
  return api.vkGetSemaphoreCounterValue(connection.device, timeline.get(),
                                        &done) != VK_SUCCESS ||
         done >= serial;
}

void Queue::wait(Serial serial) const {
  VkSemaphore counter = timeline.get();
  VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                           .semaphoreCount = 1,
                           .pSemaphores = &counter,
                           .pValues = &serial};
  check(api.vkWaitSemaphores(connection.device, &info, UINT64_MAX),
        "finish the queued work");
}

std::unique_ptr<backend::Replay>
Queue::keep(const std::function<void()> &work) {
  struct Kept final : backend::Replay {
    explicit Kept(Queue &queue) : queue(queue) {}
    void submit() override {
      queue.api.vkCmdExecuteCommands(queue.record(), 1, &commands);
      queue.start();
    }

    Queue &queue;
    Owned<VkCommandPool> pool;
    VkCommandBuffer commands = VK_NULL_HANDLE;
  };
  auto kept = std::make_unique<Kept>(*this);
  createCommands(connection, kept->pool, VK_COMMAND_BUFFER_LEVEL_SECONDARY,
                 {&kept->commands, 1});
  VkCommandBufferInheritanceInfo nothing{
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO};
  VkCommandBufferBeginInfo info{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
      .flags = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT,
      .pInheritanceInfo = &nothing};
  check(api.vkBeginCommandBuffer(kept->commands, &info), "record commands");
  {
    Override redirect(keeping, kept->commands);
    work();
  }
  check(api.vkEndCommandBuffer(kept->commands), "record commands");
  return kept;
}

void Queue::start() {
  if (timersInUse == 0 && !keeping)
    flush();
}

void Queue::finish() { wait(flush()); }

void Queue::copy(const Buffer &to, std::size_t toOffset, const Buffer &from,
                 std::size_t fromOffset, std::size_t bytes) {
  VkBufferCopy region{fromOffset, toOffset, bytes};
  api.vkCmdCopyBuffer(record(), from.handle(), to.handle(), 1, &region);
}

Queue::Chunk &Queue::takeChunk() {
  return chunks[chunksTaken++ % chunks.size()];
}

bool Queue::fitsCommand(std::size_t bytes) {
  return bytes <= inlineBytes && bytes % 4 == 0;
}

void Queue::upload(const Buffer &to, std::size_t offset,
                   std::span<const std::byte> from) {
  if (fitsCommand(from.size()) && offset % 4 == 0)
    return api.vkCmdUpdateBuffer(record(), to.handle(), offset, from.size(),
                                 from.data());
  for (std::size_t done = 0; done < from.size(); done += chunkBytes) {
    std::size_t bytes = std::min(chunkBytes, from.size() - done);
    Chunk &chunk = takeChunk();
    wait(chunk.lastUse);
    std::memcpy(staging.host + chunk.offset, &from[done], bytes);
    copy(to, offset + done, staging, chunk.offset, bytes);
    chunk.lastUse = flush();
  }
}

void Queue::download(const Buffer &from, std::size_t offset,
                     std::span<std::byte> to) {
  auto sizeAt = [&](std::size_t at) {
    return std::min(chunkBytes, to.size() - at);
  };
  auto request = [&](std::size_t at) {
    Chunk &chunk = takeChunk();
    copy(staging, chunk.offset, from, offset + at, sizeAt(at));
    chunk.lastUse = flush();
    return chunk;
  };
  Chunk next = request(0);
  for (std::size_t done = 0; done < to.size(); done += chunkBytes) {
    Chunk chunk = next;
    if (done + chunkBytes < to.size())
      next = request(done + chunkBytes);
    wait(chunk.lastUse);
    std::memcpy(&to[done], staging.host + chunk.offset, sizeAt(done));
  }
}

std::chrono::duration<double> Queue::time(const std::function<void()> &work) {
  const Hardware &hardware = connection.hardware;
  if (hardware.timestampBits == 0)
    requireFeatures({"timestampComputeAndGraphics"});
  if (timers.size() == timersInUse)
    timers.emplace_back();
  Owned<VkQueryPool> &timestamps = timers[timersInUse];
  VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                             .queryType = VK_QUERY_TYPE_TIMESTAMP,
                             .queryCount = 2};
  if (!timestamps.get())
    check(api.vkCreateQueryPool(
              connection.device, &info, nullptr,
              timestamps.receive(connection.device, api.vkDestroyQueryPool)),
          "create a query pool");
  auto stamp = [&](std::uint32_t query) {
    api.vkCmdWriteTimestamp(record(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                            timestamps.get(), query);
  };
  api.vkCmdResetQueryPool(record(), timestamps.get(), 0, 2);
  stamp(0);
  {
    // In one batch, the clock does not count the host's time to submit.
    Override hold(timersInUse, timersInUse + 1);
    work();
  }
  stamp(1);
  Serial end = flush();
  detail::pollInterruptibly([&] { return isDone(end); });
  wait(end);

  std::array<std::uint64_t, 2> ticks{};
  check(api.vkGetQueryPoolResults(connection.device, timestamps.get(), 0, 2,
                                  sizeof(ticks), ticks.data(), sizeof(ticks[0]),
                                  VK_QUERY_RESULT_64_BIT |
                                      VK_QUERY_RESULT_WAIT_BIT),
        "read the clock");
  std::uint64_t elapsed =
      (ticks[1] - ticks[0]) & (UINT64_MAX >> (64 - hardware.timestampBits));
  return std::chrono::duration<double, std::nano>(
      static_cast<double>(elapsed) *
      hardware.properties.limits.timestampPeriod);
}

} // namespace jtg::vulkan
