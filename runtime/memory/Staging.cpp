#include "runtime/memory/Staging.h"

#include <algorithm>

namespace jtg::detail {

void Staging::add(std::uint32_t parameter, std::span<std::byte> bytes,
                  std::size_t alignment) {
  arrays.push_back({parameter, bytes, alignment});
}

std::optional<std::uint32_t> Staging::anyParameter() const {
  if (arrays.empty())
    return std::nullopt;
  return std::ranges::min(arrays, {}, &Array::parameter).parameter;
}

void Staging::Region::reserve(Pool &pool) {
  if (capacity >= host.size())
    return;
  memory.reset();
  capacity = 0;
  memory = pool.take(host.size());
  capacity = host.size();
}

void Staging::findRegions(std::vector<Binding> &bindings) {
  regions.resize(bindings.size());
  for (Region &region : regions) {
    region.host = {};
    region.isWritten = false;
  }
  std::ranges::sort(arrays, {}, &Array::begin);
  for (auto first = arrays.begin(); first != arrays.end();) {
    auto last = first;
    std::uintptr_t end = first->end();
    std::size_t alignment = 1;
    for (; last != arrays.end() && last->begin() < end; ++last) {
      end = std::max(end, last->end());
      alignment = std::max(alignment, last->alignment);
    }
    // Starting on the widest element's boundary keeps every array aligned.
    std::uintptr_t begin = first->begin() - first->begin() % alignment;
    std::uint32_t position = first->parameter;
    Region &region = regions[position];
    region.host = {first->bytes.data() - (first->begin() - begin), end - begin};
    for (; first != last; ++first) {
      first->region = position;
      Binding &binding = bindings[first->parameter];
      binding.memory = &region.bound;
      binding.offset = first->begin() - begin;
    }
  }
}

void Staging::place(Pool &pool, std::vector<Binding> &bindings) {
  findRegions(bindings);
  if (sharesHostMemory)
    return;
  for (const Array &array : arrays) {
    regions[array.region].reserve(pool);
    bindings[array.parameter].memory = regions[array.region].memory.get();
  }
}

void Staging::outline(std::vector<Binding> &bindings) {
  regions.clear();
  findRegions(bindings);
}

std::vector<std::byte *> Staging::listRegionStarts() const {
  std::vector<std::byte *> starts(regions.size());
  for (const Array &array : arrays)
    starts[array.parameter] = regions[array.region].host.data();
  return starts;
}

bool Staging::writesMuch() const {
  // A copy there and back moves each byte about this often.
  constexpr std::size_t movesOfCopy = 4;
  constexpr std::size_t fewBytes = 16 << 10;
  std::size_t read = 0;
  std::size_t written = 0;
  for (const Region &region : regions)
    (region.isWritten ? written : read) += region.host.size();
  return written > fewBytes && movesOfCopy * written > read;
}

void Staging::setCopying(bool copiesWritten, Pool &pool) {
  copies = copiesWritten;
  for (Region &region : regions)
    if (copies && region.isWritten)
      region.reserve(pool);
}

void Staging::locate(ArrayOwner *owner) {
  for (Region &region : regions) {
    if (region.host.empty())
      continue;
    std::byte *start = region.host.data();
    region.original.host = owner ? owner->locate(start) : start;
    region.bound.host =
        copies && region.isWritten ? region.memory->host : region.original.host;
  }
}

/// Adds a transfer, or extends the last one so that no byte is copied twice.
static void append(std::vector<Staging::Transfer> &transfers,
                   const Binding &binding, std::span<std::byte> host,
                   const backend::Memory &original) {
  if (!transfers.empty()) {
    Staging::Transfer &last = transfers.back();
    if (last.memory == binding.memory &&
        binding.offset <= last.offset + last.host.size()) {
      last.host = {last.host.data(),
                   std::max(last.host.size(),
                            binding.offset + host.size() - last.offset)};
      return;
    }
  }
  transfers.push_back({binding.memory, binding.offset, host, &original});
}

void Staging::planTransfers(const KernelInfo &kernel, const Guard &guard,
                            const GuardEvaluator &evaluated,
                            const LaunchFacts &facts) {
  toDevice.clear();
  toHost.clear();
  // A guard speaks only of grids that have work-items.
  if (facts.isEmpty())
    return;
  for (const Array &array : arrays)
    regions[array.region].isWritten |=
        kernel.parameterAt(array.parameter).written;
  for (const Array &array : arrays) {
    const Parameter &parameter = kernel.parameterAt(array.parameter);
    const Binding &binding = facts.bindings[array.parameter];
    const Region &region = regions[array.region];
    if (sharesHostMemory && !region.isWritten)
      continue;
    if ((parameter.read || parameter.written) &&
        !evaluated.overwrites(guard, array.parameter))
      append(toDevice, binding, array.bytes, region.original);
    if (parameter.written)
      append(toHost, binding, array.bytes, region.original);
  }
}

} // namespace jtg::detail
