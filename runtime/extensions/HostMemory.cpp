// The host memory behind `Context::allocateHost`.

#include "jtg/Backend.h"
#include "runtime/extensions/BuiltIns.h"

namespace jtg::detail {
namespace {

struct AlignedMemory final : backend::Memory {
  /// A page, as a driver likes for its own copies.
  static constexpr std::align_val_t alignment{4096};

  explicit AlignedMemory(std::size_t bytes) {
    host = static_cast<std::byte *>(operator new(bytes, alignment));
  }
  AlignedMemory(const AlignedMemory &) = delete;
  ~AlignedMemory() override { operator delete(host, alignment); }
};

} // namespace

void addHostMemoryProviders(Registry &registry) {
  auto pinned = [](backend::Device &device, std::size_t bytes) {
    return device.allocatePinned(bytes);
  };
  auto aligned = [](backend::Device &, std::size_t bytes) {
    return std::make_unique<AlignedMemory>(bytes);
  };
  registry.add(builtIn("pinned", HostMemoryProvider{pinned, /*pins=*/true}));
  registry.add(builtIn("aligned", HostMemoryProvider{aligned}));
}

} // namespace jtg::detail
