#include "lib/emit/c/Expr.h"

#include "llvm/ADT/StringSwitch.h"

namespace mlir::jtg::c {
namespace {

std::string enclosedIf(bool needed, const Expr &expr) {
  return needed ? "(" + expr.text + ")" : expr.text;
}

Precedence precedenceOf(StringRef symbol) {
  return llvm::StringSwitch<Precedence>(symbol)
      .Cases({"*", "/", "%"}, Precedence::Product)
      .Cases({"+", "-"}, Precedence::Sum)
      .Cases({"<<", ">>"}, Precedence::Shift)
      .Case("&", Precedence::BitAnd)
      .Case("^", Precedence::BitXor)
      .Case("|", Precedence::BitOr)
      .Case("&&", Precedence::And)
      .Case("||", Precedence::Or)
      .Default(Precedence::Comparison);
}

/// Where C needs no parentheses but readers and `-Wparentheses` want them.
bool misleads(Precedence inner, Precedence outer) {
  if (inner <= Precedence::Unary)
    return false;
  switch (outer) {
  case Precedence::Shift:
    return true;
  case Precedence::Comparison:
    return inner == outer;
  case Precedence::BitAnd:
  case Precedence::BitXor:
  case Precedence::BitOr:
    return inner != outer;
  case Precedence::Or:
    return inner == Precedence::And;
  default:
    return false;
  }
}

} // namespace

Expr prefix(StringRef symbol, const Expr &operand) {
  bool wouldJoin = symbol == "-" && operand.text.starts_with('-');
  return {symbol.str() +
              enclosedIf(operand.precedence > Precedence::Unary || wouldJoin,
                         operand),
          Precedence::Unary};
}

Expr postfix(const Expr &operand, const Twine &suffix) {
  return {enclosedIf(operand.precedence > Precedence::Postfix, operand) +
          suffix.str()};
}

Expr convert(const Twine &type, const Expr &operand) {
  return prefix(("(" + type + ")").str(), operand);
}

Expr binary(const Expr &lhs, StringRef symbol, const Expr &rhs) {
  Precedence own = precedenceOf(symbol);
  return {
      enclosedIf(lhs.precedence > own || misleads(lhs.precedence, own), lhs) +
          " " + symbol.str() + " " +
          enclosedIf(rhs.precedence >= own || misleads(rhs.precedence, own),
                     rhs),
      own};
}

Expr conditional(const Expr &condition, const Expr &ifTrue,
                 const Expr &ifFalse) {
  auto operand = [](const Expr &expr) {
    return enclosedIf(expr.precedence > Precedence::Comparison, expr);
  };
  return {operand(condition) + " ? " + operand(ifTrue) + " : " +
              operand(ifFalse),
          Precedence::Conditional};
}

Expr call(const Twine &function, ArrayRef<Expr> arguments) {
  return {function.str() + "(" +
          llvm::join(
              llvm::map_range(arguments, [](const Expr &e) { return e.text; }),
              ", ") +
          ")"};
}

} // namespace mlir::jtg::c
