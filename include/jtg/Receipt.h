// What each stage leaves behind. docs/observability.md lists the fields.

#ifndef JTG_RECEIPT_H
#define JTG_RECEIPT_H

#include "jtg/Error.h"

#include <chrono>

namespace jtg {

enum class Status : std::uint8_t { Succeeded, Skipped, Unsupported, Failed };

struct Receipt {
  Stage stage = Stage::Discover;
  Status status = Status::Succeeded;
  /// Empty until a device is chosen.
  std::string backend;
  std::chrono::system_clock::time_point start;
  std::chrono::nanoseconds duration{};
  /// Stable names for what stopped the stage.
  std::vector<std::string> blockers;
  std::vector<std::string> diagnostics;
  Fields fields;
};

/// `SUCCEEDED`, `SKIPPED`, `UNSUPPORTED` or `FAILED`.
JTG_API std::string_view nameOf(Status status);

/// A line of the journal, without its line break.
JTG_API std::string toJson(const Receipt &receipt);
/// Reads such a line back. Throws an `Options` error if it is none.
JTG_API Receipt parseReceipt(std::string_view line);
/// A line of the log, without its line break.
JTG_API std::string toText(const Receipt &receipt);

} // namespace jtg

#endif // JTG_RECEIPT_H
