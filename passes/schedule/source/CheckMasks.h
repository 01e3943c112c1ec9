// Turns the checks that stay into masks, so that schedules need not know them.
//
//   x = table[i];            ok = i < table.length; x = table[i] if ok;
//   out[id] = x;       ->    out[id] = x;
//                            if (!ok) replay(id);
//
// A work-item goes on with any value after a failed check, and stays within its
// arrays. At its end the thread replays that work-item's checks, in Java's
// order and without stores, and so faults as Java does.

#ifndef JTG_PASSES_SCHEDULE_SOURCE_CHECKMASKS_H
#define JTG_PASSES_SCHEDULE_SOURCE_CHECKMASKS_H

#include "passes/schedule/source/Domain.h"

namespace mlir::jtg {

/// Leaves a `jtg.replay` that only exits where a work-item has failed. Gives
/// the reason if a replay could not be trusted.
StringRef maskChecks(Domain &domain);

/// Makes each such replay in `entry` note its work-item, and adds a real one
/// of `fast` at `b`, the end of the thread.
void addReplay(CodeBuilder &b, KernelOp entry, KernelOp fast);

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_SOURCE_CHECKMASKS_H
