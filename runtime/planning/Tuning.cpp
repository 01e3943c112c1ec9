#include "runtime/planning/Tuning.h"

#include <nlohmann/json.hpp>

#include <bit>

namespace jtg::detail {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Setting, entry, groupSize)

static Extent sizeClassOf(Extent global) {
  for (std::uint32_t &size : global)
    size = std::bit_floor(size + size / 2);
  return global;
}

Tuning::Tuning(const Store &store, std::string key)
    : store(&store), key(std::move(key)) {
  read();
}

void Tuning::read() {
  if (std::optional<std::string> stored = store->find(key))
    nlohmann::json::parse(*stored).get_to(winners);
}

const Setting *Tuning::find(const Extent &global) const {
  auto found = winners.find(sizeClassOf(global));
  return found == winners.end() ? nullptr : &found->second;
}

void Tuning::remember(const Extent &global, const Setting &setting) {
  // Another process may have tuned another size since.
  read();
  winners[sizeClassOf(global)] = setting;
  store->put(key, nlohmann::json(winners).dump());
}

} // namespace jtg::detail
