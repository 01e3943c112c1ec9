// What can be told of values from the ops that the importer has built for them.

#ifndef JTG_LIB_IMPORT_STATE_EQUALITIES_H
#define JTG_LIB_IMPORT_STATE_EQUALITIES_H

#include "lib/import/state/State.h"

namespace mlir::jtg::importer {

/// Whether two values are sure to be equal, being computed alike.
bool areAlike(Value lhs, Value rhs, unsigned depth = 0);

/// An `int` as a constant if its unknown terms cancel, as in `4 * (i + 1) - 4 *
/// i`; otherwise as it is.
Scalar cancelTerms(Scalar sum);

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_STATE_EQUALITIES_H
