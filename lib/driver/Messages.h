// Prints diagnostics in the user's terms, and keeps what the bundle records.

#ifndef JTG_LIB_DRIVER_MESSAGES_H
#define JTG_LIB_DRIVER_MESSAGES_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::jtg {

///   Sum.java:9: error: 'sum' calls itself [recursion]
///       return n + sum(n - 1);
///     called from Sum.kernel (Sum.java:14)
///     help: write it as a loop
class Messages : public ScopedDiagnosticHandler {
public:
  /// Quotes lines from those of `inputs` that are text.
  Messages(MLIRContext *context, raw_ostream &stream,
           ArrayRef<std::string> inputs);

  /// The first line of each warning and remark. Remarks are not printed.
  const std::vector<std::string> &getAdvice() const { return advice; }

private:
  void report(Diagnostic &diagnostic);
  std::string sourceLine(StringRef file, unsigned line) const;

  raw_ostream &stream;
  ArrayRef<std::string> inputs;
  std::vector<std::string> advice;
  llvm::StringSet<> reported;
};

} // namespace mlir::jtg

#endif // JTG_LIB_DRIVER_MESSAGES_H
