#include "runtime/planning/Mapping.h"

#include "jtg/Argument.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace jtg::detail {

/// Enough threads to hide latency, and few enough for several groups to share
/// a compute unit.
constexpr std::uint32_t preferredGroupSize = 256;
/// A CPU starts a group in the time that some hundred work-items take in
/// vectors.
constexpr std::uint32_t vectorizedGroupSize = 1024;
constexpr std::uint32_t smallGroupSize = 64;
/// A row of this many threads makes whole memory transactions.
constexpr std::uint32_t preferredRow = 32;
/// CUDA's limit. Other devices keep to it so that they choose the same group.
constexpr std::uint32_t deepestGroup = 64;

static std::uint32_t ceilDiv(std::uint32_t a, std::uint32_t b) {
  return a / b + (a % b != 0);
}

std::string spell(const ElementType &type) {
  return type.scalar ? concat(nameOf(*type.scalar))
                     : concat(type.size, "-byte record");
}

std::string shapeOf(const Extent &extent) { return join(extent, "x"); }

[[noreturn]] static void refuse(std::string blocker, std::string summary,
                                std::string help = {}) {
  throw Error({.kind = ErrorKind::Invocation,
               .blocker = std::move(blocker),
               .summary = std::move(summary),
               .help = std::move(help)});
}

Error groupTooLarge(const Extent &size, std::uint32_t limit,
                    const DeviceInfo &device) {
  return Error({.kind = ErrorKind::Capability,
                .blocker = "group-too-large",
                .summary = concat("the local size is ", shapeOf(size),
                                  ", but the device runs this kernel in groups "
                                  "of at most ",
                                  limit, " work-items, within ",
                                  shapeOf(device.maxGroupShape)),
                .help = "use a smaller local size"});
}

Error localDoesNotDivide(const LaunchFacts &facts) {
  return Error({.kind = ErrorKind::Invocation,
                .blocker = "local-size-does-not-divide",
                .summary = concat("the local size ", shapeOf(*facts.local),
                                  " does not divide the global size ",
                                  shapeOf(facts.global)),
                .help = "round the global size up, and test the id in the "
                        "kernel"});
}

/// One work-item for each texel of the first level.
static Grid gridOf(const ImageShape &shape) {
  Grid grid;
  grid.dimensions =
      shape.kind == ImageKind::D2Mipmapped ? 2 : shape.sizes.size();
  std::copy_n(shape.sizes.begin(), grid.dimensions, grid.global.begin());
  return grid;
}

/// The length that all of its arrays have, if it has any.
static std::optional<std::int64_t> lengthOfArrays(const KernelInfo &kernel,
                                                  const LaunchFacts &facts) {
  std::optional<std::size_t> first;
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
    ParameterKind kind = kindForCaller(kernel.parameters[i]);
    if (kind != ParameterKind::Global && kind != ParameterKind::Constant)
      continue;
    first = first.value_or(i);
    if (facts.bindings[i].length != facts.bindings[*first].length)
      refuse("global-size-unknown",
             concat("the arrays give no global size: '",
                    kernel.parameters[*first].name, "' has length ",
                    facts.bindings[*first].length, ", but '",
                    kernel.parameters[i].name, "' has length ",
                    facts.bindings[i].length),
             "give a global size");
  }
  if (!first)
    return std::nullopt;
  return facts.bindings[*first].length;
}

static Grid defaultGrid(const KernelInfo &kernel, const LaunchFacts &facts) {
  if (kernel.dimensions == 0)
    return 1;
  if (kernel.dimensions == 1)
    if (std::optional length = lengthOfArrays(kernel, facts))
      return *length;
  auto image = std::ranges::find_if(kernel.parameters, [](const auto &each) {
    return each.image && each.written;
  });
  if (image != kernel.parameters.end())
    if (Grid grid =
            gridOf(*facts.bindings[image - kernel.parameters.begin()].image);
        grid.dimensions >= kernel.dimensions)
      return grid;
  if (kernel.dimensions == 1)
    refuse("global-size-unknown",
           "the kernel has no array or written image to take the global size "
           "from",
           "give a global size");
  refuse(
      "global-size-unknown",
      concat("the kernel reads ids in ", kernel.dimensions,
             " dimensions, and its arguments do not say how large those are"),
      concat("give a global size with ", kernel.dimensions, " dimensions"));
}

static Extent checkedExtent(const std::array<std::int64_t, 3> &sizes,
                            std::string_view which, std::int64_t least) {
  Extent extent{};
  for (std::size_t d = 0; d < 3; ++d) {
    if (sizes[d] < least || std::cmp_greater(sizes[d], maxArrayLength))
      refuse(concat(which, "-size-out-of-range"),
             concat("a ", which, " size must be from ", least, " to ",
                    maxArrayLength, ", but is ", sizes[d]));
    extent[d] = static_cast<std::uint32_t>(sizes[d]);
  }
  return extent;
}

static bool fits(const Extent &size, const DeviceInfo &device) {
  return std::ranges::equal(size, device.maxGroupShape, std::less_equal()) &&
         std::uint64_t{size[0]} * size[1] * size[2] <= device.maxGroupSize;
}

void resolveGrid(const Grid &grid, const KernelInfo &kernel,
                 const DeviceInfo &device, LaunchFacts &facts) {
  Grid sized = grid.dimensions ? grid : defaultGrid(kernel, facts);
  facts.dimensions = sized.dimensions;
  facts.global = checkedExtent(sized.global, "global", 0);
  facts.local = kernel.requiredLocalSize;
  if (grid.local) {
    Extent given = checkedExtent(*grid.local, "local", 1);
    if (facts.local && given != *facts.local)
      refuse("local-size-mismatch",
             concat("the kernel's @GPUWorkGroupSize is ", shapeOf(*facts.local),
                    ", but the local size is ", shapeOf(given)),
             "leave the local size out");
    facts.local = given;
  }
  if (!facts.local)
    return;
  if (!fits(*facts.local, device))
    throw groupTooLarge(*facts.local, device.maxGroupSize, device);
  if (grid.local || kernel.observesGroup)
    for (std::size_t d = 0; d < 3; ++d)
      if (facts.global[d] % (*facts.local)[d] != 0)
        throw localDoesNotDivide(facts);
}

bool driverVectorizes(const KernelInfo &kernel, const DeviceInfo &device) {
  constexpr std::uint32_t floatsInWideAccess = 4;
  if (device.deviceClass != DeviceClass::Cpu ||
      device.preferredFloatVectorWidth <= floatsInWideAccess ||
      kernel.observesGroup)
    return false;
  auto estimate = kernel.analysis.find("vectorizable");
  return estimate != kernel.analysis.end() && estimate->second == "true";
}

static std::uint32_t groupBudget(const KernelInfo &kernel,
                                 const DeviceInfo &device,
                                 const backend::FunctionLimits &limits,
                                 double threads) {
  if (limits.lanes != 0) {
    // Each unit gets several groups, so that all finish at about one time.
    constexpr double groupsOfUnit = 8;
    double share = threads / (groupsOfUnit * device.computeUnits);
    return std::bit_floor(static_cast<std::uint32_t>(std::max<double>(
        std::min<double>(share, device.maxGroupSize), limits.lanes)));
  }
  std::uint32_t budget = driverVectorizes(kernel, device) ? vectorizedGroupSize
                         : limits.fullestGroupSize != 0
                             ? limits.fullestGroupSize
                             : preferredGroupSize;
  // A small grid gets small groups, so that every compute unit has one.
  while (budget > smallGroupSize &&
         threads < static_cast<double>(budget) * device.computeUnits)
    budget /= 2;
  return budget;
}

/// A row of `firstRow` first, then the other axes, then the row takes what is
/// left. Padded axes get powers of two, since PoCL 3.1 compiles each shape
/// anew.
static Extent chooseGroupSize(const Extent &threads,
                              const std::array<bool, 3> &padded,
                              const DeviceInfo &device, std::uint32_t budget,
                              std::uint32_t firstRow) {
  auto fit = [&](std::size_t axis, std::uint32_t most) {
    std::uint32_t size = std::min(most, device.maxGroupShape[axis]);
    if (padded[axis])
      return std::min(std::bit_floor(size), std::bit_ceil(threads[axis]));
    while (threads[axis] % size != 0)
      --size;
    return size;
  };
  std::uint32_t x = fit(0, std::min(budget, firstRow));
  std::uint32_t y = fit(1, budget / x);
  std::uint32_t z = fit(2, std::min(budget / (x * y), deepestGroup));
  std::uint32_t row = std::min(budget / (y * z), device.maxGroupShape[0]);
  return {padded[0] ? std::bit_floor(row) : fit(0, row), y, z};
}

std::optional<Extent> countThreads(const Entry &entry, const LaunchFacts &facts,
                                   const GuardEvaluator &guard) {
  Extent threads{};
  for (std::size_t a = 0; a < 3; ++a) {
    const Axis &axis = entry.axes[a];
    if (!axis.threads) {
      threads[a] = ceilDiv(facts.global[axis.dimension], axis.items);
      continue;
    }
    std::int64_t count = guard.valueOf(*axis.threads);
    if (!guard.hasValue(*axis.threads) || count < 0 ||
        std::cmp_greater(count, maxArrayLength))
      return std::nullopt;
    threads[a] = count;
  }
  return threads;
}

Mapping mapGrid(const KernelInfo &kernel, const Entry &entry,
                const Extent &threads, const LaunchFacts &facts,
                const DeviceInfo &device, const backend::FunctionLimits &limits,
                const Extent *preferred) {
  Mapping mapping;
  bool hasOwnGroups = entry.isScheduled();
  bool observesGroup = kernel.observesGroup && !hasOwnGroups;
  std::array<bool, 3> padded{};
  double total = 1;
  for (std::size_t a = 0; a < 3; ++a) {
    padded[a] = entry.axes[a].padded && !observesGroup;
    total *= threads[a];
  }

  if (facts.local && !hasOwnGroups &&
      (observesGroup || kernel.requiredLocalSize)) {
    for (std::size_t a = 0; a < 3; ++a)
      mapping.groupSize[a] = (*facts.local)[entry.axes[a].dimension];
  } else if (preferred && !observesGroup) {
    mapping.groupSize = *preferred;
  } else {
    // What a kernel can observe does not depend on the device.
    std::uint32_t budget = observesGroup
                               ? preferredGroupSize
                               : groupBudget(kernel, device, limits, total);
    // A CPU's prefetcher follows one long row better than many short ones.
    std::uint32_t row = limits.row != 0 && !observesGroup  ? limits.row
                        : driverVectorizes(kernel, device) ? budget
                                                           : preferredRow;
    mapping.groupSize = chooseGroupSize(
        threads, padded, device, std::min(budget, limits.maxGroupSize), row);
  }

  for (std::size_t a = 0; a < 3; ++a) {
    if (std::uint32_t fixed = entry.axes[a].groupSize) {
      mapping.groupSize[a] = fixed;
      mapping.exact &= fixed <= device.maxGroupShape[a];
    }
    mapping.groupCount[a] = ceilDiv(threads[a], mapping.groupSize[a]);
    mapping.localSize[entry.axes[a].dimension] = mapping.groupSize[a];
    mapping.exact &= padded[a] || threads[a] % mapping.groupSize[a] == 0;
  }
  if (facts.isEmpty())
    mapping.groupCount = {};
  return mapping;
}

std::vector<Extent> groupSizesToTry(const Extent &threads,
                                    const DeviceInfo &device) {
  auto most = [&](std::size_t a) { return std::bit_ceil(threads[a]); };
  std::vector<Extent> sizes;
  for (std::uint32_t total = 32; total <= 1024; total *= 2)
    for (std::uint32_t z : {1, 4})
      for (std::uint32_t x = 8; x * z <= total; x *= 2)
        if (Extent size{x, total / x / z, z};
            fits(size, device) && x <= most(0) && size[1] <= most(1) &&
            z <= most(2))
          sizes.push_back(size);
  return sizes;
}

} // namespace jtg::detail
