// Device memory for the host arrays of one launch. Arrays that overlap on the
// host share one region, so that they overlap in the same way on the device.

#ifndef JTG_RUNTIME_CORE_STAGING_H
#define JTG_RUNTIME_CORE_STAGING_H

#include "jtg/Argument.h"
#include "runtime/core/LaunchFacts.h"
#include "runtime/core/Pool.h"

namespace jtg::detail {

class Staging {
public:
  struct Transfer {
    const backend::Memory *memory;
    std::size_t offset;
    std::span<std::byte> host;
  };

  /// Forgets the arrays, and keeps the memory for the next ones.
  void clear() { arrays.clear(); }
  /// `bytes` is not empty.
  void add(std::uint32_t parameter, std::span<std::byte> bytes,
           std::size_t alignment);
  /// Sets the memory and offset of each array's binding.
  void place(Pool &pool, std::vector<Binding> &bindings);
  /// Lists what must be copied, given the guard of the chosen entry point.
  void planTransfers(const KernelInfo &kernel, const Guard &guard,
                     const GuardEvaluator &evaluated, const LaunchFacts &facts);

  std::optional<std::uint32_t> anyParameter() const;

  std::vector<Transfer> uploads;
  std::vector<Transfer> downloads;

private:
  struct Array {
    std::uint32_t parameter;
    std::span<std::byte> bytes;
    std::size_t alignment;

    std::uintptr_t begin() const {
      return reinterpret_cast<std::uintptr_t>(bytes.data());
    }
    std::uintptr_t end() const { return begin() + bytes.size(); }
  };
  struct Region {
    Pool::Block memory;
    std::size_t capacity = 0;
  };

  /// In order of address, once placed.
  std::vector<Array> arrays;
  /// By the parameter that starts the region.
  std::vector<Region> regions;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_CORE_STAGING_H
