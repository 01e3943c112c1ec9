// A launch's checked grid and arguments, and the guards that are evaluated over
// them.

#ifndef JTG_RUNTIME_PLANNING_LAUNCHFACTS_H
#define JTG_RUNTIME_PLANNING_LAUNCHFACTS_H

#include "jtg/Backend.h"
#include "jtg/ImageShape.h"

#include <algorithm>

namespace jtg::detail {

using backend::Extent;

/// Lengths and global sizes are Java ints.
constexpr std::size_t maxArrayLength = INT32_MAX;

/// An argument as the device sees it.
struct Binding {
  /// A value's bytes, then zeros.
  std::uint64_t bits = 0;
  /// An array's extent; a local array has no memory.
  std::size_t length = 0;
  std::size_t bytes = 0;
  const backend::Memory *memory = nullptr;
  std::size_t offset = 0;
  const ImageShape *image = nullptr;

  /// The first byte's address; its offset, where memory has no addresses.
  std::uint64_t start() const {
    return (memory ? memory->address : 0) + offset;
  }
};

bool areDisjoint(const Binding &a, const Binding &b);

/// A box of work-items.
struct Piece {
  Extent first{};
  Extent end{};
};

/// Sizes go by the caller's dimensions.
struct LaunchFacts {
  std::vector<Binding> bindings;
  std::uint32_t dimensions = 1;
  Extent global{};
  /// As the caller gave it, or the kernel requires it.
  std::optional<Extent> local;
  /// Of the device. There is at least one unit.
  std::uint32_t computeUnits = 1;
  bool isGpu = false;
  /// Set while a footprint is evaluated.
  Piece piece;

  bool isEmpty() const { return std::ranges::count(global, 0U) != 0; }
};

class GuardEvaluator {
public:
  /// Evaluates every step, and tells whether the conditions hold.
  bool evaluate(const Guard &guard, const KernelInfo &kernel,
                const LaunchFacts &facts, const Extent &localSize);
  /// About the guard that was evaluated last.
  std::int64_t valueOf(std::uint32_t step) const {
    return values[step].value_or(0);
  }
  bool hasValue(std::uint32_t step) const { return values[step].has_value(); }
  /// The first of `steps` that is not true.
  std::optional<std::uint32_t>
  findFalse(std::span<const std::uint32_t> steps) const {
    for (std::uint32_t step : steps)
      if (!isTrue(step))
        return step;
    return std::nullopt;
  }
  bool isTrue(std::uint32_t step) const { return valueOf(step) != 0; }
  /// Whether that guard proves that every element of the array is written.
  bool overwrites(const Guard &guard, std::uint32_t parameter) const {
    return std::ranges::any_of(guard.overwrites, [&](Guard::Overwrite each) {
      return each.parameter == parameter && isTrue(each.step);
    });
  }

private:
  std::vector<std::optional<std::int64_t>> values;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_PLANNING_LAUNCHFACTS_H
