#include "runtime/tokens/Digest.h"

#include "jtg/Backend.h"
#include "runtime/platform/Platform.h"
#include "runtime/support/Text.h"

namespace jtg::detail {

std::string digestOf(std::string_view bytes) {
  return backend::hexadecimal(platform::sha256(bytes));
}

std::string digestOf(const KernelInfo &kernel) {
  std::string all;
  auto add = [&](auto... numbers) {
    ((all += concat(static_cast<std::int64_t>(numbers), " ")), ...);
  };
  add(kernel.modules.size(), kernel.tables.size(), kernel.entries.size(),
      kernel.observesGroup);
  for (const Module &module : kernel.modules)
    all += digestOf(backend::textOf(module));
  for (const std::vector<std::uint8_t> &table : kernel.tables)
    all +=
        digestOf({reinterpret_cast<const char *>(table.data()), table.size()});
  for (const Entry &entry : kernel.entries) {
    const Guard &guard = entry.guard;
    all += digestOf(entry.symbol);
    add(guard.steps.size(), guard.conditions.size(), entry.slots.size());
    for (const LaunchExpr &step : guard.steps)
      add(step.op, step.a, step.b);
    for (std::uint32_t condition : guard.conditions)
      add(condition);
    for (std::uint32_t step : entry.scratch)
      add(step);
    all += entry.target;
    for (std::size_t i = 0; i < entry.countDispatches(); ++i) {
      for (const Slot &slot : entry.dispatchAt(i).slots)
        add(slot.kind, slot.index);
      for (const Axis &axis : entry.dispatchAt(i).axes) {
        add(axis.dimension, axis.items, axis.padded);
        if (axis.threads)
          add(*axis.threads, axis.groupSize);
      }
    }
  }
  for (const KernelInfo &proposal : kernel.proposal)
    all += digestOf(proposal);
  return digestOf(all);
}

} // namespace jtg::detail
