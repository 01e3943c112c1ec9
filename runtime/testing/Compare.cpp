#include "runtime/testing/Compare.h"

#include "runtime/bundle/Tolerance.h"
#include "runtime/values/Values.h"

#include <cmath>

namespace jtg::detail {
namespace {

constexpr std::size_t shownDifferences = 5;

struct Comparison {
  /// `place` is asked only for a difference.
  void visit(const Layout &layout, const std::byte *expected,
             const std::byte *actual,
             const std::function<std::string()> &place) {
    if (layout.kind == Layout::Kind::Scalar) {
      if (!agree(layout.type, expected, actual) && count++ < shownDifferences)
        first.push_back({place(), values::spellValue(layout, expected),
                         values::spellValue(layout, actual)});
    } else if (layout.kind == Layout::Kind::Struct) {
      for (const Layout &field : layout.members)
        visit(field, expected + field.offset, actual + field.offset,
              [&] { return concat(place(), ".", field.name); });
    } else {
      visitAll(layout.members[0], layout.count, expected, actual, place);
    }
  }

  void visitAll(const Layout &element, std::size_t length,
                const std::byte *expected, const std::byte *actual,
                const std::function<std::string()> &place) {
    for (std::size_t i = 0; i < length; ++i)
      visit(element, expected + i * element.size, actual + i * element.size,
            [&] { return concat(place(), "[", i, "]"); });
  }

  bool agree(ScalarType type, const std::byte *expected,
             const std::byte *actual) const {
    return values::withType(type, [&]<typename T>(T a) {
      T b{};
      std::memcpy(&a, expected, sizeof a);
      std::memcpy(&b, actual, sizeof b);
      if (tolerance.isExact() && std::is_integral_v<T>)
        return a == b;
      if (tolerance.isExact() && zeros == Zeros::Signed && a == b)
        return std::signbit(+a) == std::signbit(+b);
      return tolerance.admits(a, b);
    });
  }

  Tolerance tolerance;
  Zeros zeros;
  std::size_t count = 0;
  std::vector<Difference> first;
};

} // namespace

void compare(const KernelInfo &kernel, const MethodTest &test,
             const Fixture &fixture, Zeros zeros, TestResult &result) {
  Comparison comparison{Tolerance::parse(test.tolerance).value_or(Tolerance()),
                        zeros};
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
    const Fixture::Value &value = fixture.values.at(i);
    Layout element = values::layoutOf(kernel.parameters[i]);
    if (value.expected)
      comparison.visitAll(element,
                          std::min(value.bytes.size(), value.expected->size()) /
                              element.size,
                          value.expected->data(), value.bytes.data(),
                          [&] { return kernel.parameters[i].name; });
  }
  if (comparison.count == 0)
    return;
  result.outcome = TestResult::Outcome::Failed;
  result.differences = comparison.first;
  result.message =
      concat(comparison.count,
             comparison.count == 1 ? " value differs" : " values differ");
  for (const auto &[place, expected, actual] : result.differences)
    result.message +=
        concat("\n", place, ": expected ", expected, ", but found ", actual);
}

} // namespace jtg::detail
