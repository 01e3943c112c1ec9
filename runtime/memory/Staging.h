// Device memory for the host arrays of one launch. Arrays that overlap on the
// host share one region, so that they overlap in the same way on the device.

#ifndef JTG_RUNTIME_MEMORY_STAGING_H
#define JTG_RUNTIME_MEMORY_STAGING_H

#include "jtg/Runtime.h"
#include "runtime/memory/Pool.h"
#include "runtime/planning/LaunchFacts.h"

namespace jtg::detail {

class Staging {
public:
  struct Transfer {
    const backend::Memory *memory;
    std::size_t offset;
    std::span<std::byte> host;
    /// On a device that shares the host's memory: `host`, at the same offset.
    const backend::Memory *original;
  };

  explicit Staging(bool sharesHostMemory = false)
      : sharesHostMemory(sharesHostMemory) {}

  /// Forgets the arrays, and keeps the memory for the next ones.
  void clear() { arrays.clear(); }
  /// `bytes` is not empty.
  void add(std::uint32_t parameter, std::span<std::byte> bytes,
           std::size_t alignment);
  /// Sets the memory and offset of each array's binding.
  void place(Pool &pool, std::vector<Binding> &bindings);
  /// The same without memory, for a launch in pieces. The bindings only tell
  /// guards what overlaps and what is aligned.
  void outline(std::vector<Binding> &bindings);
  /// After either, by parameter: the start of its region on the host, or null.
  std::vector<std::byte *> listRegionStarts() const;
  /// Lists what must be copied, given the guard of the chosen entry point.
  void planTransfers(const KernelInfo &kernel, const Guard &guard,
                     const GuardEvaluator &evaluated, const LaunchFacts &facts);

  std::optional<std::uint32_t> anyParameter() const;

  /// Whether copying what is written would take longer than reading the rest.
  bool writesMuch() const;
  /// Where memory is shared, says whether the next run writes to copies.
  void setCopying(bool copiesWritten, Pool &pool);
  /// Where memory is shared, points each binding's memory at its bytes.
  void locate(ArrayOwner *owner);

  std::span<const Transfer> uploads() const { return unlessInPlace(toDevice); }
  std::span<const Transfer> downloads() const { return unlessInPlace(toHost); }

  bool sharesHostMemory;

private:
  struct Array {
    std::uint32_t parameter;
    std::span<std::byte> bytes;
    std::size_t alignment;
    std::uint32_t region = 0;

    std::uintptr_t begin() const {
      return reinterpret_cast<std::uintptr_t>(bytes.data());
    }
    std::uintptr_t end() const { return begin() + bytes.size(); }
  };
  struct Region {
    Pool::Block memory;
    std::size_t capacity = 0;
    /// Empty if no array starts here.
    std::span<std::byte> host;
    bool isWritten = false;
    /// Where memory is shared: what the kernel gets, and the caller's bytes.
    backend::Memory bound;
    backend::Memory original;

    void reserve(Pool &pool);
  };

  void findRegions(std::vector<Binding> &bindings);

  std::span<const Transfer>
  unlessInPlace(std::span<const Transfer> transfers) const {
    return copies ? transfers : transfers.first(0);
  }

  bool copies = true;
  std::vector<Transfer> toDevice;
  std::vector<Transfer> toHost;

  /// In order of address, once placed.
  std::vector<Array> arrays;
  /// By the parameter that starts the region.
  std::vector<Region> regions;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_MEMORY_STAGING_H
