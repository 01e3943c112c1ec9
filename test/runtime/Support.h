// Hand-made manifests, and matchers for the runtime's errors.

#ifndef JTG_TEST_RUNTIME_SUPPORT_H
#define JTG_TEST_RUNTIME_SUPPORT_H

#include "jtg/Runtime.h"

#include <gmock/gmock.h>

#include <numeric>

namespace jtg::test {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using Op = LaunchExpr::Op;
using Kind = Slot::Kind;
using Ints = std::vector<std::int32_t>;
using Extent = std::array<std::uint32_t, 3>;

/// Matches a function that throws an `Error` with this blocker and text.
inline auto refuses(const std::string &blocker, const std::string &text = "") {
  return testing::ThrowsMessage<Error>(
      AllOf(HasSubstr("(" + blocker + ")"), HasSubstr(text)));
}

inline Ints iota(std::size_t length, int first = 0) {
  Ints values(length);
  std::iota(values.begin(), values.end(), first);
  return values;
}

/// A new, empty folder, which goes with this object.
struct Scratch {
  Scratch() {
    std::string name = testing::TempDir() + "jtg-XXXXXX";
    path = mkdtemp(name.data());
  }
  Scratch(const Scratch &) = delete;
  ~Scratch() { std::filesystem::remove_all(path); }

  std::filesystem::path path;
};

inline Module moduleOf(ModuleFormat format, std::string_view text,
                       Fields fields = {}) {
  return {format, {text.begin(), text.end()}, "", std::move(fields)};
}

inline Bundle bundleOf(KernelInfo kernel) {
  return Bundle({.compiler = "hand", .kernels = {std::move(kernel)}});
}

/// `add(int k, int[] in, int[] out)`, without modules. The tests' code for it
/// sets `out[i] = in[i] + k`, and checks the index of `in`.
inline KernelInfo addKernel() {
  Entry general{.name = "general",
                .symbol = "add",
                .slots = {{Kind::Value, 0},
                          {Kind::Array, 1},
                          {Kind::Array, 2},
                          {Kind::Length, 1},
                          {Kind::GlobalSize, 0},
                          {Kind::FaultRecord}},
                .axes = {{{0, 1, true}, {1, 1, true}, {2, 1, true}}},
                .faultSites = {{FaultKind::IndexOutOfBounds,
                                "in",
                                {{"Add.java", 7, "Add.at"},
                                 {"Add.java", 12, "Add.add"}}}}};
  return {.name = "add",
          .qualifiedName = "demo.Add.add",
          .parameters = {{"k"},
                         {"in", ParameterKind::Global, ScalarType::Int, true},
                         {"out", ParameterKind::Global, ScalarType::Int, false,
                          true}},
          .entries = {general}};
}

/// A scheduled entry point that runs the code of `add` twice: from `in` to
/// scratch memory, and from there to `out`.
inline Entry twoPasses(const Entry &add = addKernel().entries.back()) {
  constexpr std::uint32_t size = 0;
  constexpr std::uint32_t one = 1;
  constexpr std::uint32_t bytes = 3;
  auto dispatch = [&](std::uint32_t replaced) {
    Entry pass{.symbol = add.symbol, .slots = add.slots};
    for (Axis &axis : pass.axes) {
      axis.padded = true;
      axis.threads = axis.dimension == 0 ? size : one;
    }
    for (Slot &slot : pass.slots)
      if (slot.kind == Kind::Array && slot.index == replaced)
        slot = {Kind::Scratch, 0};
    return pass;
  };
  Entry entry = dispatch(2);
  entry.name = "two";
  entry.guard.steps = {{Op::GlobalSize, 0},
                       {Op::Constant, 1},
                       {Op::Constant, 4},
                       {Op::Mul, size, 2}};
  entry.faultSites = add.faultSites;
  entry.scratch = {bytes};
  entry.followers = {dispatch(1)};
  return entry;
}

} // namespace jtg::test

#endif // JTG_TEST_RUNTIME_SUPPORT_H
