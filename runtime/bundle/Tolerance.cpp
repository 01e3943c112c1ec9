#include "runtime/bundle/Tolerance.h"

#include <charconv>
#include <cmath>

namespace jtg {

std::optional<Tolerance> Tolerance::parse(std::string_view text) {
  auto skip = [&](std::string_view marks) {
    text.remove_prefix(std::min(text.find_first_not_of(marks), text.size()));
  };
  std::optional<double> absolute;
  std::optional<double> relative;
  for (skip(",; "); !text.empty(); skip(",; ")) {
    std::string_view key = text.substr(0, text.find_first_of("= "));
    bool isAbsolute = key == "abs" || key == "absolute";
    std::optional<double> &bound = isAbsolute ? absolute : relative;
    text.remove_prefix(key.size());
    skip(" ");
    if ((!isAbsolute && key != "rel" && key != "relative") || bound ||
        !text.starts_with('='))
      return std::nullopt;
    text.remove_prefix(1);
    skip(" ");
    auto [end, problem] =
        std::from_chars(text.begin(), text.end(), bound.emplace());
    if (problem != std::errc() || !std::isfinite(*bound) || *bound < 0)
      return std::nullopt;
    text.remove_prefix(end - text.begin());
  }
  return Tolerance{absolute.value_or(0), relative.value_or(0)};
}

bool Tolerance::admits(double expected, double actual) const {
  if (!std::isfinite(expected) || !std::isfinite(actual))
    return expected == actual || (std::isnan(expected) && std::isnan(actual));
  return std::abs(actual - expected) <=
         absolute + relative * std::abs(expected);
}

} // namespace jtg
