// Filters and ranks devices and variants. It opens no device and compiles
// nothing.

#ifndef JTG_RUNTIME_SELECTION_SELECTOR_H
#define JTG_RUNTIME_SELECTION_SELECTOR_H

#include "jtg/Options.h"
#include "runtime/selection/Discovery.h"

namespace jtg::detail {

/// The members of a fallback group by priority, or one kernel, or none.
using Variants = std::span<const KernelInfo *const>;

class Selector {
public:
  /// Discovers the back ends that the options and the advisors allow, and opens
  /// no other's driver. `options.backend` is taken as it is.
  /// A driver that has only CPUs is loaded only if one of those might win, or
  /// with `listsAll`.
  Selector(ContextOptions options, Registry registry, Variants variants,
           bool listsAll = false);

  /// The one ranking. With `only`, it chooses a variant for that device.
  Selection rank(Variants variants, const DeviceInfo *only = nullptr) const;

  /// The module that the device loads. Throws a `Capability` error if it cannot
  /// run the kernel.
  const Module &moduleFor(const DeviceInfo &device,
                          const KernelInfo &kernel) const;
  const backend::Driver &driverOf(const DeviceInfo &device) const;
  std::unique_ptr<backend::Device> open(const DeviceInfo &device) const;

  /// What each back end that was asked has found.
  std::vector<const BackendInfo *> discoveries() const;

private:
  /// A back end that met the requirements.
  struct Backend {
    Provider provider;
    /// In the policy's order, or else in the catalog.
    std::size_t place = 0;
    /// The formats that every requirement allows.
    std::vector<ModuleFormat> formats;
    std::vector<std::string> neededFeatures;
    std::vector<ScorePart> scoreParts;
    Fields facts;
    bool isLastResort = false;

    const Discovery &discovery() const { return provider.discover(); }
    /// Narrows it, or says what it lacks.
    std::optional<AbsentBackend> require(const Requirements &requirements);
    std::size_t indexOf(const DeviceInfo &device) const;
  };

  std::optional<AbsentBackend> admit(const Provider &provider,
                                     std::size_t place,
                                     const WorkloadHints &hints);
  const Backend &backendOf(const DeviceInfo &device) const;
  /// Each rejects the candidate, or gives true.
  bool passesCaller(Candidate &candidate) const;
  bool passesKernel(Candidate &candidate, const KernelInfo &kernel,
                    Selection &selection) const;
  bool passesPolicies(Candidate &candidate, const KernelInfo *kernel,
                      Selection &selection) const;
  void addScores(Candidate &candidate, const WorkloadHints &hints) const;
  /// Why `b` comes after `a`, or nothing if it does not.
  std::optional<std::string> precedes(const Candidate &a, const Candidate &b,
                                      bool byScore) const;
  /// Runs a policy. In production its failure is thrown; otherwise it joins
  /// `failures`, and this gives false.
  bool consult(const Extension &policy, const std::function<void()> &call,
               std::vector<std::string> &failures) const;

  ContextOptions options;
  Registry registry;
  /// Whether the order of devices follows from their classes and back ends.
  bool ranksByCatalog;
  std::vector<Backend> backends;
  std::vector<AbsentBackend> absent;
  std::vector<std::string> advisorFailures;
};

/// `options`, with `JTG_BACKEND` where it names no back end.
ContextOptions withEnvironment(ContextOptions options);

/// A line for each back end and candidate that was rejected.
std::vector<std::string> rejectionsOf(const Selection &selection);
/// The error that lists why nothing passed.
Error noMatchError(const Selection &selection, Variants variants);

} // namespace jtg::detail

#endif // JTG_RUNTIME_SELECTION_SELECTOR_H
