// Extensions of the runtime, and their registry. docs/extensions.md is the
// manual.
//
//   jtg::registerExtension(jtg::makeExtension(
//       "acme.audit", jtg::Listener{[](const jtg::Receipt &) { ... }}));
//
// Contexts on different threads may call one extension at the same time. It
// must not use the context that calls it.

#ifndef JTG_EXTENSION_H
#define JTG_EXTENSION_H

#include "jtg/Receipt.h"
#include "jtg/Selection.h"

#include <functional>
#include <variant>

namespace mlir {
class Operation;
class OpPassManager;
class RewritePatternSet;
} // namespace mlir

namespace jtg {

namespace backend {
class Device;
class Driver;
class Memory;
} // namespace backend
namespace detail {
struct Discovery;
} // namespace detail

enum class LogLevel : std::uint8_t { Info, Warning, Error };

/// Gets each receipt as a line of text.
struct LogSink {
  std::function<void(LogLevel, std::string_view line)> call;
};

/// Gets each receipt.
struct Listener {
  std::function<void(const Receipt &)> call;
};

/// Gets the receipts of its phase. What it returns joins their fields, under
/// `extension.ID.`.
struct Hook {
  std::function<Fields(const Receipt &)> call;
};

struct BackendAdvice {
  /// These hold as well as the caller's.
  std::optional<Requirements> requirements;
  int score = 0;
  std::string reason;
  Fields facts;
};

/// A back-end policy or score contributor. It is asked once about each back
/// end, before its driver is opened.
struct BackendAdvisor {
  std::function<BackendAdvice(const ProviderInfo &, const WorkloadHints &)>
      call;
};

struct DeviceAdvice {
  bool reject = false;
  int score = 0;
  /// For the rejection or the score.
  std::string reason;
  Fields facts;
  std::vector<std::string> quirks;
};

/// It is asked about each candidate that passed the hard filters. The kernel is
/// null where a context opens without one.
struct DevicePolicy {
  std::function<DeviceAdvice(const DeviceInfo &, const KernelInfo *,
                             const WorkloadHints &)>
      call;
};

/// What a device's compiler says of one function. What it left out is absent.
struct CompilerFeedback {
  std::string function;
  /// Of a thread. AMD's two kinds are kept apart, and never added.
  std::optional<std::uint32_t> registers;
  std::optional<std::uint32_t> scalarRegisters;
  std::optional<std::uint32_t> vectorRegisters;
  /// NVIDIA counts spills in bytes, and AMD in registers.
  std::optional<std::uint32_t> spillStoreBytes;
  std::optional<std::uint32_t> spillLoadBytes;
  std::optional<std::uint32_t> scalarSpills;
  std::optional<std::uint32_t> vectorSpills;
  std::optional<std::uint32_t> stackBytes;
  /// What a group shares.
  std::optional<std::uint32_t> localMemoryBytes;
  /// In waves a SIMD unit.
  std::optional<std::uint32_t> occupancy;
};

/// Gives nothing for a log that is not of its kind.
struct FeedbackParser {
  std::function<std::vector<CompilerFeedback>(std::string_view log)> call;
};

/// A back end, named by its extension's id. See jtg/Backend.h.
struct BackendProvider {
  /// Loads the driver, once. It throws a `Backend` error, with a remedy, where
  /// there is none. A back end that only lowers has no such function.
  std::function<std::unique_ptr<backend::Driver>()> call;
  Support support = Support::FullPipeline;
  std::vector<ModuleFormat> formats;
  /// If this tells that the driver could find nothing but CPUs, selection loads
  /// it only when one of those might win.
  std::function<bool()> hasOnlyCpus;
};

/// Gives `Context::allocateHost` its memory, where `ContextOptions::hostMemory`
/// names it.
struct HostMemoryProvider {
  /// `Memory::host` must be set, to a multiple of `backend::memoryAlignment`.
  std::function<std::unique_ptr<backend::Memory>(backend::Device &,
                                                 std::size_t bytes)>
      call;
  /// Whether the memory is from `Device::allocatePinned`. If not, each copy to
  /// or from it waits.
  bool pins = false;
};

/// What a validator has to say. An error fails the compilation.
struct Finding {
  LogLevel severity = LogLevel::Warning;
  /// A stable id, such as `acme-no-double`.
  std::string rule;
  std::string message;
  /// Where it is; null stands for the kernel.
  mlir::Operation *at = nullptr;
  Fields fields;
};

/// For the compiler. It gets a copy of each `jtg.kernel`.
struct Validator {
  std::function<std::vector<Finding>(mlir::Operation &kernel)> call;
};

/// For the compiler. It adds passes that run on a module with one kernel. What
/// they change is only a proposal.
struct OptimizerPass {
  std::function<void(mlir::OpPassManager &)> call;
};

/// The same for rewrite patterns.
struct PeepholeRule {
  std::function<void(mlir::RewritePatternSet &)> call;
};

enum class Phase : std::uint8_t {
  Discovery,   ///< DISCOVER
  Selection,   ///< SELECT
  Lowering,    ///< LOWER
  Compilation, ///< COMPILE and LOAD
  Invocation,  ///< PREPARE to READBACK
  Artifacts,   ///< any stage that wrote to the dump folder
  Lifecycle,   ///< all stages
};

enum class Permission : std::uint8_t {
  ReadOnly,
  MutationProposal,
  ProductionAffecting,
};

struct Extension {
  /// What it does. Each alternative is one kind of extension.
  using Role =
      std::variant<LogSink, Listener, Hook, BackendAdvisor, DevicePolicy,
                   FeedbackParser, BackendProvider, HostMemoryProvider,
                   Validator, OptimizerPass, PeepholeRule>;

  std::string id;
  std::string version = "1";
  /// Lower goes first.
  int order = 0;
  Phase phase = Phase::Lifecycle;
  /// The name of its kind must be among them.
  std::vector<std::string> capabilities;
  /// The back ends that it is for; all, if it is empty.
  std::vector<std::string> backends;
  Permission permission = Permission::ReadOnly;
  Role role;

  /// An empty name stands for all back ends together, as in discovery.
  bool appliesTo(std::string_view backend) const {
    return backends.empty() || backend.empty() ||
           std::ranges::find(backends, backend) != backends.end();
  }
};

/// An extension that declares just what its role needs. A hook's phase is
/// `Invocation` until it is changed.
JTG_API Extension makeExtension(std::string id, Extension::Role role);

/// `log-sink`, `device-policy` and so on.
JTG_API std::string_view kindOf(const Extension &extension);
/// Whether the compiler runs it, and not the runtime.
JTG_API bool isForCompiler(const Extension &extension);
/// Why a registered extension is never run, or nothing.
JTG_API std::string_view blockerOf(const Extension &extension);
JTG_API std::string_view nameOf(Phase phase);
JTG_API std::string_view nameOf(Permission permission);
JTG_API std::string_view nameOf(LogLevel level);

/// Extensions in the order of (order, id, version). Copies share them.
class JTG_API Registry {
public:
  struct Entry {
    Extension extension;
    /// The plug-in's file; empty if it is linked in.
    std::filesystem::path origin;
    /// A back end's driver and devices, once they are asked for.
    std::shared_ptr<detail::Discovery> discovery;
  };

  /// Throws an `Extension` error if what it declares breaks a rule.
  void add(Extension extension);
  /// Adds all that a plug-in offers, or throws and adds nothing. A file that
  /// this registry has loaded is passed over.
  void load(const std::filesystem::path &plugin);
  /// Whether there was one.
  bool remove(std::string_view id);

  /// Null if there is none.
  const Extension *find(std::string_view id) const;
  const std::vector<std::shared_ptr<const Entry>> &entries() const {
    return sorted;
  }

private:
  std::vector<std::shared_ptr<const Entry>> sorted;
  std::filesystem::path loading;
};

/// These change the process's registry, which starts with the built-in
/// extensions and those of `JTG_PLUGIN_PATH`. An open context keeps its own.
JTG_API void registerExtension(Extension extension);
JTG_API bool unregisterExtension(std::string_view id);
JTG_API void loadPlugin(const std::filesystem::path &plugin);

/// What a context with these options would have: the process's extensions, the
/// options' own, and the sink that `JTG_LOG` names.
JTG_API Registry extensionsOf(const ContextOptions &options);

/// What the first of the registry's parsers that knows this log makes of it.
/// One that throws is passed over, and adds a line to `failures`.
JTG_API std::vector<CompilerFeedback>
parseFeedback(const Registry &registry, std::string_view backend,
              std::string_view log, std::vector<std::string> &failures);
/// The numbers that are present, keyed by member name.
JTG_API Fields fieldsOf(const CompilerFeedback &feedback);

/// Changes whenever a type that plug-ins see does.
constexpr std::uint32_t pluginAbiVersion = 2;

} // namespace jtg

/// Makes a shared library a plug-in:
///
///   JTG_PLUGIN(registry) { registry.add(jtg::makeExtension(...)); }
// NOLINTBEGIN(bugprone-macro-parentheses)
#define JTG_PLUGIN(registry)                                                   \
  extern "C" JTG_API std::uint32_t jtgPluginAbiVersion() {                     \
    return jtg::pluginAbiVersion;                                              \
  }                                                                            \
  extern "C" JTG_API void jtgRegisterPlugin(jtg::Registry &registry)
// NOLINTEND(bugprone-macro-parentheses)

#endif // JTG_EXTENSION_H
