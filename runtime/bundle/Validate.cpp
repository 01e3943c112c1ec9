#include "runtime/bundle/Validate.h"

#include "jtg/Bundle.h"
#include "runtime/bundle/Dispatches.h"
#include "runtime/bundle/Tolerance.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <utility>

namespace jtg {
namespace {

class KernelValidator {
public:
  explicit KernelValidator(const KernelInfo &kernel) : kernel(kernel) {}

  void validate() const {
    require(!kernel.entries.empty(), "it has no entry point");
    const Entry &last = kernel.entries.back();
    require(last.guard.conditions.empty() && last.advice.empty() &&
                last.target.empty() && !last.isScheduled() &&
                std::ranges::count(last.axes, 0U, &Axis::groupSize) == 3,
            "its last entry point has conditions");
    if (kernel.requiredLocalSize)
      for (std::uint32_t size : *kernel.requiredLocalSize)
        require(size > 0, "its required local size is zero");
    for (const Parameter &parameter : kernel.parameters)
      validate(parameter);
    for (std::size_t i = 0; i < kernel.hidden.size(); ++i) {
      validate(kernel.hidden[i].parameter);
      require(isValid(kernel.hidden[i], kernel.parameters.size() + i),
              "a hidden parameter does not suit its role");
    }
    for (std::size_t i = 0; i < kernel.staticPlaces.size(); ++i) {
      const StaticPlace &place = kernel.staticPlaces[i];
      require(place.holder ? *place.holder < i : !place.owner.empty(),
              "a static place lies in no class and no earlier place");
    }
    require(kernel.dimensions <= 3, "it has more than three dimensions");
    for (const MethodTest &test : kernel.tests)
      require(Tolerance::parse(test.tolerance).has_value(),
              "a test's tolerance is not one");
    for (const KernelInfo &proposal : kernel.proposal) {
      require(kernel.proposal.size() == 1 && proposal.proposal.empty(),
              "it has more than one proposal");
      require(canStandIn(proposal, kernel),
              "its proposal has other parameters");
      KernelValidator(proposal).validate();
    }
    if (kernel.unshared)
      validate(*kernel.unshared);
    if (kernel.fusion) {
      validate(kernel.fusion->when);
      require(std::ranges::max(kernel.fusion->grid) <
                  kernel.fusion->when.steps.size(),
              "its fused grid names no step");
    }
    for (const Hazard &hazard : kernel.hazards) {
      validate(hazard.when);
      for (std::uint32_t parameter : hazard.sameArrays)
        require(parameter < kernel.countAll(), "a hazard names no parameter");
    }
    for (const Entry &entry : kernel.entries)
      validate(entry);
    require(!kernel.variant ||
                !(kernel.variant->group.empty() || kernel.variant->id.empty()),
            "its variant has no group or no id");
    for (const Module &module : kernel.modules)
      require(module.code.empty() != module.unsupportedReason.empty(),
              "a module must have either code or a reason");
  }

private:
  void require(bool holds, std::string_view problem) const {
    if (!holds)
      throw Error({.kind = ErrorKind::Bundle,
                   .blocker = "bundle-inconsistent",
                   .summary = concat("kernel '", kernel.name,
                                     "' is inconsistent: ", problem),
                   .help = "compile the bundle again"});
  }

  static bool isBelow(std::int64_t index, std::size_t count) {
    return index >= 0 && std::cmp_less(index, count);
  }
  bool is(std::int64_t index, ParameterKind kind) const {
    return isBelow(index, kernel.countAll()) &&
           kernel.parameterAt(index).kind == kind;
  }
  bool isBuffer(std::int64_t index) const {
    return is(index, ParameterKind::Global) ||
           is(index, ParameterKind::Constant);
  }
  bool isArray(std::int64_t index) const {
    return isBuffer(index) || is(index, ParameterKind::Local);
  }
  bool isInteger(std::int64_t index) const {
    return is(index, ParameterKind::Value) &&
           !isReal(kernel.parameterAt(index).type);
  }

  bool isValid(const LaunchExpr &step, std::size_t position) const {
    using enum LaunchExpr::Op;
    switch (step.op) {
    case Constant:
      return true;
    case Scalar:
      return isInteger(step.a);
    case Length:
      return isArray(step.a);
    case GlobalSize:
    case LocalSize:
      return isBelow(step.a, 3);
    case Device:
      return isBelow(step.a, 2);
    case Piece:
      return isBelow(step.a, 3) && isBelow(step.b, 2);
    case Aligned:
      return isArray(step.a) && step.b > 0;
    case Disjoint:
      return isArray(step.a) && isArray(step.b);
    default:
      return isBelow(step.a, position) && isBelow(step.b, position);
    }
  }

  bool isValid(const Slot &slot, const Entry &entry) const {
    using enum Slot::Kind;
    switch (slot.kind) {
    case Value:
      return is(slot.index, ParameterKind::Value) ||
             is(slot.index, ParameterKind::Sampler);
    case Image:
    case Width:
    case Height:
    case Depth:
    case ChannelOrder:
    case ChannelType:
      return is(slot.index, ParameterKind::Image);
    case Array:
    case Length:
      return isArray(slot.index);
    case Table:
      return slot.index < kernel.tables.size();
    case GlobalSize:
    case GroupOffset:
      return slot.index < 3;
    case Computed:
      return slot.index < entry.guard.steps.size();
    case Scratch:
      return slot.index < entry.scratch.size();
    case WorkDim:
    case FaultRecord:
    case PrintBuffer:
      return true;
    }
    return false;
  }

  bool isValid(const HiddenParameter &hidden, std::size_t position) const {
    using enum HiddenParameter::Role;
    const Parameter &parameter = hidden.parameter;
    if (!hidden.isStatic())
      return isArray(static_cast<std::int64_t>(position)) &&
             !parameter.single && !hidden.initial &&
             hidden.subject < position &&
             (hidden.role == Evicted || parameter.type == ScalarType::Int);
    bool isValue = parameter.kind == ParameterKind::Value;
    auto isPlace = [&](std::uint32_t place) {
      return place < kernel.staticPlaces.size();
    };
    auto fills = [&](std::size_t bytes) {
      return isValue ? bytes == sizeOf(parameter.type)
                     : bytes % sizeOf(parameter.type) == 0;
    };
    return (isValue ? hidden.places.size() == 1 && hidden.role != Elements
                    : parameter.kind == ParameterKind::Constant) &&
           !parameter.layout && !parameter.written &&
           std::ranges::all_of(hidden.places, isPlace) &&
           (hidden.initial ? *hidden.initial < kernel.tables.size() &&
                                 fills(kernel.tables[*hidden.initial].size())
                           : !hidden.pinned);
  }

  bool isValid(const Layout &layout, unsigned depth = 0) const {
    constexpr unsigned deepest = 64;
    constexpr std::uint32_t mostBytes = 1 << 20;
    constexpr std::uint32_t mostLanes = 16;
    require(depth <= deepest && layout.size <= mostBytes,
            concat("an element may nest at most ", deepest,
                   " deep, and take at most ", mostBytes, " bytes"));
    const std::vector<Layout> &members = layout.members;
    if (layout.kind == Layout::Kind::Scalar)
      return members.empty() && layout.size == sizeOf(layout.type);
    bool isStruct = layout.kind == Layout::Kind::Struct;
    if (!isStruct && (members.size() != 1 || members[0].offset != 0))
      return false;
    if (layout.kind == Layout::Kind::Vector &&
        (members[0].kind != Layout::Kind::Scalar || layout.count > mostLanes))
      return false;
    std::uint64_t end = 0;
    for (const Layout &member : members) {
      if (!isValid(member, depth + 1) || member.offset < end)
        return false;
      end = member.offset +
            std::uint64_t{member.size} * (isStruct ? 1 : layout.count);
    }
    return end > 0 && end <= layout.size;
  }

  void validate(const Parameter &parameter) const {
    const std::optional<Layout> &layout = parameter.layout;
    require(parameter.kind == ParameterKind::Image
                ? parameter.image && parameter.read != parameter.written
                : !parameter.image,
            "an image has no kind, or is not either read or written");
    require(!parameter.single || (layout && !parameter.written &&
                                  parameter.kind == ParameterKind::Constant),
            "a single value is not a constant array with a layout");
    require(
        !layout ||
            (parameter.kind != ParameterKind::Value && isValid(*layout) &&
             layout->size % sizeOf(parameter.type) == 0),
        "a layout does not hold its members, or does not suit its parameter");
  }

  void validate(const Guard &guard) const {
    for (std::size_t i = 0; i < guard.steps.size(); ++i)
      require(isValid(guard.steps[i], i),
              "a guard step names nothing of its kind");
    for (std::uint32_t step : guard.conditions)
      require(step < guard.steps.size(), "a guard condition names no step");
    for (auto [parameter, step] : guard.overwrites)
      require(is(parameter, ParameterKind::Global) && step < guard.steps.size(),
              "an overwrite names no global array or no step");
  }

  void validate(const Footprint &footprint) const {
    validate(footprint.bounds);
    for (const Window &window : footprint.windows) {
      require(isBuffer(window.parameter) &&
                  window.lows.empty() == window.highs.empty(),
              "a window is of no array, or has only one end");
      for (const auto *steps :
           {&window.lows, &window.highs, &window.conditions})
        for (std::uint32_t step : *steps)
          require(step < footprint.bounds.steps.size(),
                  "a window names no step");
    }
  }

  void validate(const Entry &entry) const {
    validate(entry.guard);
    if (entry.footprint) {
      require(!entry.isScheduled() &&
                  std::ranges::count(entry.axes, 1U, &Axis::items) == 3,
              "an entry point with threads of its own has a footprint");
      validate(*entry.footprint);
    }
    for (const std::vector<std::uint32_t> *steps :
         {&entry.advice, &entry.scratch})
      for (std::uint32_t step : *steps)
        require(step < entry.guard.steps.size(),
                "an advice or a scratch size names no step");
    require(entry.isScheduled() ||
                (entry.scratch.empty() && entry.followers.empty() &&
                 entry.localBytes == 0),
            "an entry point that is not scheduled has scratch, followers or "
            "local bytes");
    // The group's shape follows from the steps, unless it is fixed.
    for (const LaunchExpr &step : entry.guard.steps)
      require(!entry.isScheduled() || step.op != LaunchExpr::Op::LocalSize ||
                  entry.axes[step.a].groupSize != 0,
              "a scheduled entry point asks for a local size that it leaves "
              "open");
    for (const Entry &follower : entry.followers)
      require(
          follower.guard.steps.empty() && follower.guard.conditions.empty() &&
              follower.guard.overwrites.empty() && follower.advice.empty() &&
              follower.scratch.empty() && follower.followers.empty() &&
              follower.faultSites.empty() && follower.printSites.empty(),
          "a follower has what only its entry point may have");
    for (std::size_t i = 0; i < entry.countDispatches(); ++i) {
      validate(entry.dispatchAt(i).axes, entry);
      for (const Slot &slot : entry.dispatchAt(i).slots)
        require(isValid(slot, entry), "a slot names nothing of its kind");
    }
    require(hasSlot(entry, Slot::Kind::FaultRecord) || entry.faultSites.empty(),
            "an entry point has fault sites but no fault record");
    require(hasSlot(entry, Slot::Kind::PrintBuffer) || entry.printSites.empty(),
            "an entry point has print sites but no print buffer");
  }

  void validate(const std::array<Axis, 3> &axes, const Entry &entry) const {
    for (std::uint32_t dimension = 0; dimension < 3; ++dimension)
      require(std::ranges::count(axes, dimension, &Axis::dimension) == 1,
              "the axes do not run each dimension once");
    for (std::uint32_t position = 0; const Axis &axis : axes) {
      require(axis.items > 0, "an axis runs no work-items");
      require(axis.groupSize <= widestGroup, "an axis has too large a group");
      require(entry.isScheduled()
                  ? axis.threads && *axis.threads < entry.guard.steps.size() &&
                        axis.items == 1 && axis.dimension == position++
                  : !axis.threads,
              "an axis does not count its threads as the others do, or by a "
              "step");
    }
  }

  /// No device comes near it, and a product of three does not overflow.
  static constexpr std::uint32_t widestGroup = 1 << 16;

  const KernelInfo &kernel;
};

bool isSame(const Layout &a, const Layout &b) {
  auto shape = [](const Layout &layout) {
    return std::tie(layout.kind, layout.typeName, layout.type, layout.count,
                    layout.size, layout.name, layout.offset);
  };
  return shape(a) == shape(b) &&
         std::ranges::equal(a.members, b.members, isSame);
}

/// Whether one argument suits both. Access is as declared: what each variant's
/// body reads and writes is its own affair.
bool isInterchangeable(const Parameter &a, const Parameter &b) {
  if (a.kind != b.kind || a.single != b.single)
    return false;
  if (a.image && b.image)
    return a.image->kind == b.image->kind && a.written == b.written;
  return a.layout && b.layout ? isSame(*a.layout, *b.layout)
                              : !a.layout && !b.layout && a.type == b.type;
}

} // namespace

std::optional<ErrorDetails> findVariantConflict(const KernelInfo &earlier,
                                                const KernelInfo &later) {
  if (!earlier.variant || !later.variant ||
      earlier.variant->group != later.variant->group)
    return std::nullopt;
  std::string both =
      concat("the variants '", earlier.qualifiedName, "' and '",
             later.qualifiedName, "' of group '", later.variant->group, "'");
  if (earlier.variant->id == later.variant->id)
    return ErrorDetails{
        .kind = ErrorKind::Variant,
        .blocker = "duplicate-variant",
        .summary = concat(both, " have the same id, '", later.variant->id, "'"),
        .help = "give each variant its own id"};

  auto [a, b] = std::ranges::mismatch(earlier.parameters, later.parameters,
                                      isInterchangeable);
  std::string how;
  if (earlier.parameters.size() != later.parameters.size())
    how = concat(" take ", earlier.parameters.size(), " and ",
                 later.parameters.size(), " parameters");
  else if (a == earlier.parameters.end())
    return std::nullopt;
  else
    how = concat(" differ in parameter ", a - earlier.parameters.begin() + 1,
                 ": '", declarationOf(*a), "' and '", declarationOf(*b), "'");
  return ErrorDetails{.kind = ErrorKind::Variant,
                      .blocker = "variant-mismatch",
                      .summary = both + how,
                      .help = "give all variants of a group the same parameter "
                              "types, layouts and address spaces"};
}

bool canStandIn(const KernelInfo &proposal, const KernelInfo &original) {
  return proposal.qualifiedName == original.qualifiedName &&
         proposal.requiredLocalSize == original.requiredLocalSize &&
         proposal.dimensions == original.dimensions &&
         std::ranges::equal(proposal.parameters, original.parameters,
                            [](const Parameter &a, const Parameter &b) {
                              return declarationOf(a) == declarationOf(b) &&
                                     (!a.written || b.written);
                            });
}

void checkBundleSize(std::uintmax_t bytes) {
  constexpr std::uintmax_t mostMiB = 1024;
  if (bytes > mostMiB << 20)
    throw Error({.kind = ErrorKind::Bundle,
                 .blocker = "bundle-too-large",
                 .summary = concat("a bundle may take at most ", mostMiB,
                                   " MiB, but this one has ", bytes, " bytes"),
                 .help = "split the kernels among several bundles"});
}

void validate(const Manifest &manifest) {
  for (const KernelInfo &kernel : manifest.kernels) {
    KernelValidator(kernel).validate();
    for (const KernelInfo &earlier :
         std::span(manifest.kernels.data(), &kernel))
      if (std::optional conflict = findVariantConflict(earlier, kernel))
        throw Error(std::move(*conflict));
  }
}

} // namespace jtg
