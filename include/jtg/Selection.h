// What a caller may ask of the choice of a device, and the account of that
// choice. docs/selection.md is the manual.

#ifndef JTG_SELECTION_H
#define JTG_SELECTION_H

#include "jtg/Bundle.h"
#include "jtg/Device.h"

namespace jtg {

/// The devices that have all that is set here. Case is ignored.
struct JTG_API DeviceMatch {
  std::string id;
  /// Part of the vendor's name.
  std::string vendor;
  /// Part of `DeviceInfo::label()`.
  std::string label;
  std::optional<DeviceClass> deviceClass;

  bool matches(const DeviceInfo &device) const;
};

/// What a back end must offer. No score makes up for it.
struct Requirements {
  /// Only a full pipeline can open a context; less serves to explain.
  Support support = Support::FullPipeline;
  /// The back end loads one of these, and the kernel runs from one of them.
  std::vector<ModuleFormat> formats;
  /// Each is a capability of the back end, or a feature of the device.
  std::vector<std::string> capabilities;
};

struct BackendPolicy {
  /// The back ends to try, in this order, and no others. If it is empty, all
  /// are tried, discrete GPUs first.
  std::vector<std::string> order;
  Requirements requirements;
  /// Lets scores, and not that order, rank the devices that pass.
  bool rankByScore = false;
};

enum class Intensity : std::uint8_t { Unknown, Low, Medium, High };

/// Advice for the scores. What is left out is inferred from the kernel, as far
/// as it can be.
struct WorkloadHints {
  std::uint64_t itemCount = 0;
  std::uint32_t groupSize = 0;
  Intensity memoryIntensity = Intensity::Unknown;
  Intensity arithmeticIntensity = Intensity::Unknown;
  /// What is welcome, but not required.
  std::vector<ModuleFormat> formats;
  std::vector<std::string> capabilities;
};

struct ScorePart {
  /// `class`, `hint.itemCount` and so on, or an extension's id.
  std::string source;
  std::int64_t points = 0;
  std::string reason;
};

/// A device, with one variant of the kernel if there is a kernel.
struct JTG_API Candidate {
  DeviceInfo device;
  /// The kernel's qualified name, and its id in its fallback group.
  std::string kernel;
  std::string variant;
  /// The module that the device would load.
  std::optional<ModuleFormat> format;
  bool preferred = false;
  std::vector<ScorePart> scoreParts;
  /// From extensions. A fact's key starts with its extension's id.
  Fields facts;
  std::vector<std::string> quirks;
  /// The stable name of what rejected it; empty if it passed.
  std::string blocker;
  /// Why it lost; empty for the winner.
  std::string reason;

  std::int64_t score() const;
};

/// A back end that gave no candidate.
struct AbsentBackend {
  std::string name;
  std::string blocker;
  std::string reason;
};

struct Selection {
  /// Best first, and the rejected last.
  std::vector<Candidate> candidates;
  std::vector<AbsentBackend> absentBackends;
  bool rankedByScore = false;
  /// The caller's, completed from the kernel.
  WorkloadHints hints;
  /// What the winner stands in for: `none`, or a `backend`, `device` or
  /// `variant` that came first and cannot run the kernel.
  std::string fallback = "none";
  /// The policies that failed, and were left out.
  std::vector<std::string> diagnostics;

  /// Null if nothing passed.
  const Candidate *winner() const {
    return !candidates.empty() && candidates.front().blocker.empty()
               ? &candidates.front()
               : nullptr;
  }
};

struct ContextOptions;

/// What a context with these options would choose, and why. It opens no device,
/// and that nothing matches is no error.
JTG_API Selection explainSelection(const ContextOptions &options);
/// The same for a kernel or a fallback group, named as for `Bundle::variants`.
JTG_API Selection explainSelection(const Bundle &bundle, std::string_view name,
                                   const ContextOptions &options);

JTG_API std::string toText(const Selection &selection);
/// One object, on one line.
JTG_API std::string toJson(const Selection &selection);

/// `unknown`, `low`, `medium` or `high`.
JTG_API std::string_view nameOf(Intensity intensity);
JTG_API std::optional<Intensity> parseIntensity(std::string_view name);

} // namespace jtg

#endif // JTG_SELECTION_H
