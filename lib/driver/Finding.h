#ifndef JTG_LIB_DRIVER_FINDING_H
#define JTG_LIB_DRIVER_FINDING_H

#include "mlir/IR/Diagnostics.h"

namespace mlir::jtg {

/// A refusal, a warning or a remark.
struct Finding {
  struct Place {
    std::string method;
    std::string file;
    /// Zero if it is unknown.
    unsigned line = 0;

    /// `Sum.java:9`
    std::string spell() const;
  };

  DiagnosticSeverity severity;
  std::string rule;
  /// It may hold control characters from the input, as may `places`.
  std::string message;
  /// Where it is, and then each call that leads there.
  std::vector<Place> places;
  /// The lines to show below it: its source, callers and remedy.
  std::vector<std::string> details;
  /// Otherwise the options leave it to the report.
  bool isShown = false;

  StringRef severityName() const;
  std::string headline() const;
};

} // namespace mlir::jtg

#endif // JTG_LIB_DRIVER_FINDING_H
