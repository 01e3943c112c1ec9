// C expressions as text that knows when it needs parentheses.

#ifndef JTG_LIB_EMIT_C_EXPR_H
#define JTG_LIB_EMIT_C_EXPR_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/Twine.h"

#include <string>

namespace mlir::jtg::c {

/// Tightest first.
enum class Precedence {
  Postfix,
  Unary,
  Product,
  Sum,
  Shift,
  Comparison,
  BitAnd,
  BitXor,
  BitOr,
  And,
  Or,
  Conditional,
};

struct Expr {
  std::string text;
  Precedence precedence = Precedence::Postfix;
  /// Variables are signed, but a chain of wrapping ops stays unsigned until its
  /// value is needed, so that it takes one cast at each end.
  bool isUnsigned = false;
};

Expr prefix(StringRef symbol, const Expr &operand);
Expr postfix(const Expr &operand, const Twine &suffix);
Expr convert(const Twine &type, const Expr &operand);
Expr binary(const Expr &lhs, StringRef symbol, const Expr &rhs);
Expr conditional(const Expr &condition, const Expr &ifTrue,
                 const Expr &ifFalse);
Expr call(const Twine &function, ArrayRef<Expr> arguments);

/// `statement`, indented, on as many lines as it needs.
std::string wrap(StringRef statement, unsigned indent);

} // namespace mlir::jtg::c

#endif // JTG_LIB_EMIT_C_EXPR_H
