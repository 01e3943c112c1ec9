#include "jtg/Bundle.h"
#include "runtime/support/Text.h"

namespace jtg {

std::vector<std::string> spellSteps(const Guard &guard,
                                    const KernelInfo &kernel) {
  // Steps may share operands, so that their text doubles with each one.
  constexpr std::size_t longest = 400;
  constexpr std::array dimensionNames{"x", "y", "z"};
  std::vector<std::string> texts;
  auto name = [&](std::int64_t i) { return kernel.parameterAt(i).name; };
  auto operand = [&](std::int64_t i) {
    LaunchExpr::Op op = guard.steps[i].op;
    bool compares =
        op == LaunchExpr::Op::Equal || op == LaunchExpr::Op::LessEqual;
    return compares ? concat("(", texts[i], ")") : texts[i];
  };
  auto textOf = [&](const LaunchExpr &step) {
    auto infix = [&](const char *op) {
      return concat(operand(step.a), " ", op, " ", operand(step.b));
    };
    auto call = [&](const char *function) {
      return concat(function, "(", texts[step.a], ", ", texts[step.b], ")");
    };
    using enum LaunchExpr::Op;
    switch (step.op) {
    case Constant:
      return concat(step.a);
    case Scalar:
      return name(step.a);
    case Length:
      return name(step.a) + ".length";
    case GlobalSize:
      return concat("global.", dimensionNames[step.a]);
    case LocalSize:
      return concat("local.", dimensionNames[step.a]);
    case Device:
      return concat(step.a == 0 ? "device.computeUnits" : "device.isGpu");
    case Piece:
      return concat(step.b == 0 ? "first." : "last.", dimensionNames[step.a]);
    case Aligned:
      return concat("aligned(", name(step.a), ", ", step.b, ")");
    case Disjoint:
      return concat("disjoint(", name(step.a), ", ", name(step.b), ")");
    case Add:
      return concat("(", infix("+"), ")");
    case Sub:
      return concat("(", infix("-"), ")");
    case Mul:
      return concat("(", infix("*"), ")");
    case FloorDiv:
      return call("floorDiv");
    case FloorMod:
      return call("floorMod");
    case Min:
      return call("min");
    case Max:
      return call("max");
    case Equal:
      return infix("==");
    case LessEqual:
      break;
    }
    return infix("<=");
  };
  for (const LaunchExpr &step : guard.steps) {
    std::string text = textOf(step);
    texts.push_back(text.size() > longest ? "..." : text);
  }
  return texts;
}

} // namespace jtg
