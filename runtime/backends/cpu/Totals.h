// A thread's own totals for an array that the kernel only updates.

#ifndef JTG_RUNTIME_BACKENDS_CPU_TOTALS_H
#define JTG_RUNTIME_BACKENDS_CPU_TOTALS_H

#include "protocol/CpuConvention.h"

namespace jtg::backend::cpu {

void clearTotals(const TotalsRecord &record, const Thread::Totals &totals);

/// Applies them to the array, as other threads may be doing too.
void mergeTotals(const TotalsRecord &record, const Thread::Totals &totals,
                 void *array);

} // namespace jtg::backend::cpu

#endif // JTG_RUNTIME_BACKENDS_CPU_TOTALS_H
