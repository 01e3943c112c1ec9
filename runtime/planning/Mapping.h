// From the caller's grid to the groups that a device runs.

#ifndef JTG_RUNTIME_PLANNING_MAPPING_H
#define JTG_RUNTIME_PLANNING_MAPPING_H

#include "jtg/Argument.h"
#include "runtime/planning/LaunchFacts.h"

namespace jtg::detail {

/// Checks the grid, and sets the sizes of `facts`, whose bindings are known.
void resolveGrid(const Grid &grid, const KernelInfo &kernel,
                 const DeviceInfo &device, LaunchFacts &facts);

/// Whether the driver will run neighbouring work-items in vectors wider than
/// those of a scheduled entry point, which would keep it from doing so.
bool driverVectorizes(const KernelInfo &kernel, const DeviceInfo &device);

struct Mapping {
  /// Along the device's axes.
  Extent groupSize{};
  Extent groupCount{};
  /// The group size by the caller's dimensions.
  Extent localSize{};
  /// False if an axis that allows no surplus threads would have some.
  bool exact = true;

  std::uint64_t threadsPerGroup() const {
    return std::uint64_t{groupSize[0]} * groupSize[1] * groupSize[2];
  }
};

/// Along the device's axes, or none if a count is negative or beyond an int.
/// For a scheduled entry point, `guard` has evaluated its steps.
std::optional<Extent> countThreads(const Entry &entry, const LaunchFacts &facts,
                                   const GuardEvaluator &guard);

/// Where the kernel cannot tell its group's size, `preferred` is it, unless
/// null.
Mapping mapGrid(const KernelInfo &kernel, const Entry &entry,
                const Extent &threads, const LaunchFacts &facts,
                const DeviceInfo &device, const backend::FunctionLimits &limits,
                const Extent *preferred);

/// What tuning tries: powers of two, from 32 to 1,024 threads.
std::vector<Extent> groupSizesToTry(const Extent &threads,
                                    const DeviceInfo &device);

Error groupTooLarge(const Extent &size, std::uint32_t limit,
                    const DeviceInfo &device);
Error localDoesNotDivide(const LaunchFacts &facts);

/// `int`, or `24-byte record`.
std::string spell(const ElementType &type);
/// `16x16x1`.
std::string shapeOf(const Extent &extent);

} // namespace jtg::detail

#endif // JTG_RUNTIME_PLANNING_MAPPING_H
