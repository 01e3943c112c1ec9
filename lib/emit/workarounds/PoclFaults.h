// What both of OpenCL's emitters must avoid on PoCL.

#ifndef JTG_LIB_EMIT_WORKAROUNDS_POCLFAULTS_H
#define JTG_LIB_EMIT_WORKAROUNDS_POCLFAULTS_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::jtg {

/// Most of PoCL 3.1's math functions convert a NaN or a huge argument to an
/// integer. If its optimizer knows that argument, it drops the code around the
/// call. It sees through a `volatile` variable.
inline bool poclMisfolds(llvm::StringRef function) {
  return !llvm::is_contained({"sqrt", "fma", "fabs", "copysign"}, function);
}

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_WORKAROUNDS_POCLFAULTS_H
