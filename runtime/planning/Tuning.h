// The winners of `Launch::tune` for one module on one kind of device.

#ifndef JTG_RUNTIME_PLANNING_TUNING_H
#define JTG_RUNTIME_PLANNING_TUNING_H

#include "runtime/planning/LaunchFacts.h"
#include "runtime/support/Store.h"

namespace jtg::detail {

/// An entry point by its position, and a group size along the device's axes.
struct Setting {
  std::size_t entry = 0;
  Extent groupSize{};
  bool operator==(const Setting &) const = default;
};

class Tuning {
public:
  Tuning() = default;
  Tuning(const Store &store, std::string key);

  const Setting *find(const Extent &global) const;
  void remember(const Extent &global, const Setting &setting);

private:
  void read();

  const Store *store = nullptr;
  std::string key;
  /// By the nearest power of two to each global size.
  std::map<Extent, Setting> winners;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_PLANNING_TUNING_H
