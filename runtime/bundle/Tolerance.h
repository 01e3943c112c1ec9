// How far a method test's result may be from what it expects.

#ifndef JTG_RUNTIME_BUNDLE_TOLERANCE_H
#define JTG_RUNTIME_BUNDLE_TOLERANCE_H

#include <optional>
#include <string_view>

namespace jtg {

struct Tolerance {
  /// From `abs=` and `rel=`, or their long forms; nothing if it is not that.
  static std::optional<Tolerance> parse(std::string_view text);

  bool isExact() const { return absolute == 0 && relative == 0; }
  /// NaN matches NaN, and an infinity only itself.
  bool admits(double expected, double actual) const;

  double absolute = 0;
  double relative = 0;
};

} // namespace jtg

#endif // JTG_RUNTIME_BUNDLE_TOLERANCE_H
