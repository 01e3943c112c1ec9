#include "runtime/core/Staging.h"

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

void Staging::place(Pool &pool, std::vector<Binding> &bindings) {
  regions.resize(bindings.size());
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
    Region &region = regions[first->parameter];
    if (region.capacity < end - begin) {
      region = {};
      region = {pool.take(end - begin), end - begin};
    }
    for (; first != last; ++first) {
      bindings[first->parameter].memory = region.memory.get();
      bindings[first->parameter].offset = first->begin() - begin;
    }
  }
}

/// Adds a transfer, or extends the last one so that no byte is copied twice.
static void append(std::vector<Staging::Transfer> &transfers,
                   const Binding &binding, std::span<std::byte> host) {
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
  transfers.push_back({binding.memory, binding.offset, host});
}

void Staging::planTransfers(const KernelInfo &kernel, const Guard &guard,
                            const GuardEvaluator &evaluated,
                            const LaunchFacts &facts) {
  uploads.clear();
  downloads.clear();
  // A guard speaks only of grids that have work-items.
  if (facts.isEmpty())
    return;
  for (const Array &array : arrays) {
    const Parameter &parameter = kernel.parameterAt(array.parameter);
    if ((parameter.read || parameter.written) &&
        !evaluated.overwrites(guard, array.parameter))
      append(uploads, facts.bindings[array.parameter], array.bytes);
    if (parameter.written)
      append(downloads, facts.bindings[array.parameter], array.bytes);
  }
}

} // namespace jtg::detail
