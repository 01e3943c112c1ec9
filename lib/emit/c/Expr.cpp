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
  // Only the operators from `&` down give the same result however they group.
  bool regroups = rhs.precedence == own && own < Precedence::BitAnd;
  return {
      enclosedIf(lhs.precedence > own || misleads(lhs.precedence, own), lhs) +
          " " + symbol.str() + " " +
          enclosedIf(rhs.precedence > own || regroups ||
                         misleads(rhs.precedence, own),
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

std::string wrap(StringRef statement, unsigned indent) {
  constexpr unsigned width = 100;
  constexpr unsigned leastRoom = 40;
  std::string text;
  int depth = 0;
  for (unsigned margin = indent;; margin = indent + 4) {
    size_t room = std::max(width, margin + leastRoom) - margin;
    text.append(margin, ' ');
    // Breaks after a comma or an operator, inside as few brackets as can be.
    size_t end = 0;
    int endDepth = INT_MAX;
    for (size_t i = 1; statement.size() > room && i <= room; ++i) {
      char last = statement[i - 1];
      depth += StringRef("([").contains(last) - StringRef(")]").contains(last);
      if (statement[i] == ' ' && StringRef(",;+-*/&|^?:").contains(last) &&
          i > room / 3 && depth <= endDepth)
        std::tie(end, endDepth) = std::pair(i, depth);
    }
    if (end == 0 || statement.starts_with("//"))
      return text + statement.str() + "\n";
    text += statement.take_front(end).str() + "\n";
    statement = statement.drop_front(end + 1);
    depth = endDepth;
  }
}

} // namespace mlir::jtg::c
