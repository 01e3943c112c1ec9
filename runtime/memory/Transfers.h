// Copies between the caller's memory and the device, each in the fastest way.
// They are done with the caller's memory when they return.

#ifndef JTG_RUNTIME_MEMORY_TRANSFERS_H
#define JTG_RUNTIME_MEMORY_TRANSFERS_H

#include "runtime/memory/Pool.h"

namespace jtg::detail {

class Transfers {
public:
  /// `chunks` gives pinned memory.
  Transfers(backend::Device &device, const DeviceInfo &info, Pool &chunks)
      : device(device), chunks(chunks),
        isDiscrete(info.deviceClass == DeviceClass::DiscreteGpu) {}

  void upload(const backend::Memory &to, std::size_t offset,
              std::span<const std::byte> from);
  /// Waits for all earlier commands.
  void download(const backend::Memory &from, std::size_t offset,
                std::span<std::byte> to);

  /// Pinned memory of the caller's, which needs no staging.
  void addPinned(const backend::Memory &memory, std::size_t bytes) {
    pinned[memory.host] = {&memory, bytes};
  }
  void removePinned(const backend::Memory &memory) {
    pinned.erase(memory.host);
  }

  /// Null unless the range lies in such memory.
  const backend::Memory *findPinned(std::span<const std::byte> range) const;

  /// Of the pinned blocks that other memory is copied through.
  static constexpr std::size_t chunkBytes = std::size_t{2} << 20;

private:
  struct Pinned {
    const backend::Memory *memory;
    std::size_t bytes;
  };

  bool shouldStage(std::size_t bytes) const;
  template <typename Move>
  void stage(std::size_t bytes, const Move &move);

  backend::Device &device;
  Pool &chunks;
  bool isDiscrete;
  std::map<const std::byte *, Pinned> pinned;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_MEMORY_TRANSFERS_H
