// Prints diagnostics in the user's terms, and keeps what the bundle records.

#ifndef JTG_LIB_DRIVER_MESSAGES_H
#define JTG_LIB_DRIVER_MESSAGES_H

#include "dialects/jtg/Source.h"
#include "lib/driver/Compiler.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::jtg {

///   Sum.java:9: error: 'sum' calls itself [recursion]
///       return n + sum(n - 1);
///     called from Sum.kernel (Sum.java:14)
///     help: write it as a loop
class Messages : public ScopedDiagnosticHandler {
public:
  Messages(MLIRContext *context, raw_ostream &stream,
           const CompileOptions &options);

  /// Whether anything was refused, or a strict mode failed on a finding.
  bool hasErrors() const;
  const std::vector<Finding> &getFindings() const { return findings; }
  /// The first line of each warning and remark.
  std::vector<std::string> getAdvice() const;
  /// Every finding, for `--validation-report`.
  std::string asProperties() const;

private:
  void report(Diagnostic &diagnostic);
  std::string sourceLine(StringRef file, unsigned line) const;
  SmallVector<std::string> contextOf(ArrayRef<Frame> frames) const;

  raw_ostream &stream;
  const CompileOptions &options;
  std::vector<Finding> findings;
  llvm::StringSet<> reported;
};

} // namespace mlir::jtg

#endif // JTG_LIB_DRIVER_MESSAGES_H
