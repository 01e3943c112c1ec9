#include "runtime/backends/cpu/Totals.h"

#include <algorithm>
#include <atomic>
#include <bit>

namespace jtg::backend::cpu {

template <typename Bits>
static Bits combine(TotalsRecord::Kind kind, Bits a, Bits b) {
  using Signed = std::make_signed_t<Bits>;
  using Real = std::conditional_t<sizeof(Bits) == sizeof(float), float, double>;
  switch (kind) {
  case TotalsRecord::Kind::Add:
    return a + b;
  case TotalsRecord::Kind::Min:
    return std::min<Signed>(a, b);
  case TotalsRecord::Kind::Max:
    return std::max<Signed>(a, b);
  case TotalsRecord::Kind::And:
    return a & b;
  case TotalsRecord::Kind::Or:
    return a | b;
  case TotalsRecord::Kind::Xor:
    return a ^ b;
  case TotalsRecord::Kind::FloatAdd:
    break;
  }
  return std::bit_cast<Bits>(std::bit_cast<Real>(a) + std::bit_cast<Real>(b));
}

template <typename Bits>
static void merge(const TotalsRecord &record, const Thread::Totals &totals,
                  void *array) {
  const auto *own = static_cast<const Bits *>(totals.elements);
  const Bits identity = record.identity();
  for (std::uint64_t i = 0; i < totals.count; ++i) {
    if (own[i] == identity)
      continue;
    std::atomic_ref shared(static_cast<Bits *>(array)[i]);
    Bits old = shared.load(std::memory_order_relaxed);
    while (!shared.compare_exchange_weak(old, combine(record.kind, old, own[i]),
                                         std::memory_order_relaxed)) {
    }
  }
}

void clearTotals(const TotalsRecord &record, const Thread::Totals &totals) {
  if (record.elementBytes == sizeof(std::uint32_t))
    std::fill_n(static_cast<std::uint32_t *>(totals.elements), totals.count,
                record.identity());
  else
    std::fill_n(static_cast<std::uint64_t *>(totals.elements), totals.count,
                record.identity());
}

void mergeTotals(const TotalsRecord &record, const Thread::Totals &totals,
                 void *array) {
  if (record.elementBytes == sizeof(std::uint32_t))
    merge<std::uint32_t>(record, totals, array);
  else
    merge<std::uint64_t>(record, totals, array);
}

} // namespace jtg::backend::cpu
