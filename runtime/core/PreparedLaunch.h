// The state behind a `Launch`: the stages from PREPARE to READBACK.

#ifndef JTG_RUNTIME_CORE_PREPAREDLAUNCH_H
#define JTG_RUNTIME_CORE_PREPAREDLAUNCH_H

#include "runtime/core/Mapping.h"
#include "runtime/core/Session.h"
#include "runtime/core/Staging.h"

namespace jtg::detail {

/// `int`, or `24-byte record`.
std::string spell(const ElementType &type);

class PreparedLaunch {
public:
  explicit PreparedLaunch(std::shared_ptr<LoadedKernel> loaded);
  ~PreparedLaunch();

  void prepare(const Grid &grid, std::span<const Argument> arguments);
  void run();
  void submit();

  const Entry &entry() const { return kernel.entries[chosen]; }

  const std::shared_ptr<LoadedKernel> loaded;
  Session &session;
  Mapping mapping;

private:
  // Arguments.cpp
  void takeArguments(std::span<const Argument> arguments);
  void takeArgument(std::uint32_t index, const Argument &argument);
  void takeSingle(std::uint32_t index, const HostArray &value);
  backend::Argument valueOf(const Slot &slot, const Extent &groupOffset) const;

  void chooseEntry();
  bool tryEntry();
  void checkLimits(const backend::FunctionLimits &limits) const;
  void bind(bool hostArraysAllowed);
  void bindPart(const Extent &groupOffset);
  void invoke();
  void readBack();

  const KernelInfo &kernel;
  LaunchFacts facts;
  /// The buffers among the arguments, kept alive; one place a parameter.
  std::vector<std::shared_ptr<Allocation>> buffers;
  /// The memory of each vector or struct that is passed by value.
  std::vector<std::unique_ptr<backend::Memory>> singles;
  Staging staging;
  GuardEvaluator guard;
  /// One for each entry point, made when it is first chosen.
  std::vector<std::unique_ptr<backend::Function>> functions;
  std::vector<backend::Argument> slotValues;
  std::size_t chosen = 0;
  /// Whether the last `prepare` succeeded.
  bool ready = false;
  /// Whether the function holds the first part of the grid.
  bool bound = false;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_CORE_PREPAREDLAUNCH_H
