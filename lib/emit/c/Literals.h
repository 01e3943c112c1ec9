// Constants, spelled so that every compiler reads exactly their value.

#ifndef JTG_LIB_EMIT_C_LITERALS_H
#define JTG_LIB_EMIT_C_LITERALS_H

#include "lib/emit/c/Language.h"

namespace mlir::jtg::c {

/// A scalar or a vector.
Expr literal(Language &language, TypedAttr constant);

Expr integerLiteral(const Language &language, const APInt &value);
Expr unsignedLiteral(const Language &language, const APInt &value);

} // namespace mlir::jtg::c

#endif // JTG_LIB_EMIT_C_LITERALS_H
