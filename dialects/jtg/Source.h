// How ops remember the user's source, and how refusals point back at it.
//
// A location is built from the inside out:
//
//   frame  = fused<"pkg.Class.method">["File.java":LINE:0]
//   chain  = frame | callsite(chain at chain)
//   value  = chain | "variable"(chain)
//
// Without a line table, a frame's file is "pkg.Class.method, bytecode offset N"
// and its line is 0. Hand-written MLIR has plain file locations.

#ifndef JTG_DIALECTS_JTG_SOURCE_H
#define JTG_DIALECTS_JTG_SOURCE_H

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Location.h"

namespace mlir::jtg {

struct Frame {
  StringRef file;
  unsigned line = 0;
  StringRef method;
};

Location frameLocation(MLIRContext *context, const Frame &frame,
                       unsigned column = 0);

/// The frames of a location, innermost first.
SmallVector<Frame> framesOf(Location loc);

/// The source variable that a value was assigned to, or "".
StringRef variableNameOf(Location loc);

/// Reports that the program breaks `rule`, a stable id such as `recursion`, as
/// "error: MESSAGE [RULE]" with the remedy in a note.
void refuse(Location loc, StringRef rule, const Twine &message,
            const Twine &remedy);

/// The same for code that is accepted, but probably not what was meant.
void warn(Location loc, StringRef rule, const Twine &message,
          const Twine &remedy);

} // namespace mlir::jtg

#endif // JTG_DIALECTS_JTG_SOURCE_H
