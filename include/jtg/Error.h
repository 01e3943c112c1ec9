// The one exception that the runtime throws. docs/runtime.md lists the codes.

#ifndef JTG_ERROR_H
#define JTG_ERROR_H

#include "jtg/Export.h"
#include "jtg/Manifest.h"

#include <memory>
#include <stdexcept>
#include <string_view>

namespace jtg {

/// The steps from a bundle to a result. Each leaves a receipt in the journal.
enum class Stage : std::uint8_t {
  Discover,
  Select,
  Lower,
  Compile,
  Load,
  Prepare,
  Bind,
  Invoke,
  Readback,
  Close,
};

enum class ErrorKind : std::uint8_t {
  Bundle,     ///< the bundle is missing, damaged or too new
  Options,    ///< an option or environment variable is wrong
  Backend,    ///< a driver is missing or does not start
  Device,     ///< no device matches
  Capability, ///< the device cannot run this kernel or launch
  Compile,    ///< the driver refused the kernel's module
  Invocation, ///< the arguments or the grid are wrong
  Execution,  ///< the kernel faulted, or the driver failed
  Variant,    ///< no variant of a group suits, or they do not agree
  Extension,  ///< an extension was refused, or failed
};

/// The first check that failed in a launch.
struct Fault {
  FaultSite site;
  /// The global id, in the caller's grid.
  std::array<std::int32_t, 3> workItem{};
  /// For `FaultKind::IndexOutOfBounds`.
  std::int32_t index = 0;
  std::int32_t length = 0;
};

struct ErrorDetails {
  ErrorKind kind = ErrorKind::Execution;
  /// A stable name for the cause, such as `cuda-ptx-target-too-new`.
  std::string blocker;
  std::string summary;
  /// What to do about it; may be empty.
  std::string help;
  /// The driver's own error or build log; may be empty.
  std::string cause;
  /// Such as the kernel and the device.
  Fields context;
  /// Absent outside the stages, as when a bundle is read.
  std::optional<Stage> phase;
  std::optional<Fault> fault;
};

/// `what()` is the whole report: summary, call chain, context, cause and help.
class JTG_API Error : public std::runtime_error {
public:
  explicit Error(ErrorDetails details);
  ~Error() override;

  const ErrorDetails &details() const { return *shared; }
  ErrorKind kind() const { return shared->kind; }
  /// The stable code of the kind, such as `JTG-RUNTIME-INVOKE-001`.
  std::string_view code() const;

private:
  // Shared, because copying an exception must not throw.
  std::shared_ptr<const ErrorDetails> shared;
};

/// `DISCOVER`, `SELECT` and so on.
JTG_API std::string_view nameOf(Stage stage);

} // namespace jtg

#endif // JTG_ERROR_H
