// What receipts and the dump folder say of a kernel's way through the
// compilers. docs/observability.md lists the keys.

#ifndef JTG_RUNTIME_SESSION_RECORDS_H
#define JTG_RUNTIME_SESSION_RECORDS_H

#include "runtime/observe/Journal.h"
#include "runtime/tokens/Tokens.h"

namespace jtg::detail {

/// The work of the LOWER stage, which the compiler has done already.
void recordLowering(const Manifest &manifest, const Activation &activation,
                    const Journal &journal);

/// Before the driver sees the module, so that a failure shows it too.
void recordModule(const KernelInfo &kernel, const Module &module,
                  const Journal &journal);

/// What the driver's log, or else the assembler's, says of the entry points.
void recordFeedback(const KernelInfo &kernel, const Module &module,
                    std::string_view backend, std::string_view driverLog,
                    const Journal &journal);

} // namespace jtg::detail

#endif // JTG_RUNTIME_SESSION_RECORDS_H
