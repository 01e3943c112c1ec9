// The device's half of `jtg.printf`; docs/bundle.md has the buffer's format.

#ifndef JTG_PASSES_LOWER_PRINTRECORDS_H
#define JTG_PASSES_LOWER_PRINTRECORDS_H

#include "dialects/utils/Builder.h"

namespace mlir::jtg {

/// `site` counts the `jtg.printf` ops of an entry point, in order, from 0.
void appendPrintRecord(CodeBuilder &b, Value buffer, int32_t site,
                       ValueRange values);

} // namespace mlir::jtg

#endif // JTG_PASSES_LOWER_PRINTRECORDS_H
