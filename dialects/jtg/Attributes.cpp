#include "dialects/jtg/Dialect.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::jtg;

#include "dialects/jtg/Enums.cpp.inc"

static ParseResult parseFieldName(AsmParser &parser, StringAttr &name) {
  std::string text;
  if (parser.parseKeywordOrString(&text))
    return failure();
  name = parser.getBuilder().getStringAttr(text);
  return success();
}

static void printFieldName(AsmPrinter &printer, StringAttr name) {
  printer.printKeywordOrString(name);
}

#define GET_ATTRDEF_CLASSES
#include "dialects/jtg/Attributes.cpp.inc"

void JTGDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "dialects/jtg/Attributes.cpp.inc"
      >();
}

LogicalResult
TileLayoutAttr::verify(function_ref<InFlightDiagnostic()> emitError, ExprAttr,
                       ExprAttr, ArrayRef<int32_t> run,
                       ArrayRef<int32_t> repeats, int32_t strip) {
  auto isValid = [](ArrayRef<int32_t> counts) {
    return counts.size() == 2 && counts[0] > 0 && counts[1] > 0;
  };
  if (!isValid(run) || !isValid(repeats) || (strip != 0 && 32 % strip != 0))
    return emitError() << "a layout needs two positive runs and repeats, and a "
                          "strip that divides 32";
  return success();
}

TileLayoutAttr TileLayoutAttr::reduced(unsigned dimension) const {
  SmallVector<int32_t, 2> run(getRun());
  SmallVector<int32_t, 2> repeats(getRepeats());
  run[dimension] = repeats[dimension] = 1;
  return get(getContext(), getWidth(), getHeight(), run, repeats, getStrip());
}

static bool takesTwoNumbers(ExprKind kind) {
  return kind == ExprKind::Aligned || kind == ExprKind::Disjoint;
}

static ExprAttr parseExpr(AsmParser &parser) {
  MLIRContext *context = parser.getContext();
  int64_t first = 0;
  int64_t second = 0;
  if (OptionalParseResult number = parser.parseOptionalInteger(first);
      number.has_value())
    return failed(*number) ? ExprAttr()
                           : ExprAttr::get(context, ExprKind::Constant, first);

  FailureOr<ExprKind> kind = FieldParser<ExprKind>::parse(parser);
  if (failed(kind) || parser.parseLParen())
    return {};
  if (*kind < ExprKind::Add) {
    if (parser.parseInteger(first) ||
        (takesTwoNumbers(*kind) &&
         (parser.parseComma() || parser.parseInteger(second))) ||
        parser.parseRParen())
      return {};
    return ExprAttr::get(context, *kind, first, second);
  }
  ExprAttr lhs = parseExpr(parser);
  if (!lhs || parser.parseComma())
    return {};
  ExprAttr rhs = parseExpr(parser);
  if (!rhs || parser.parseRParen())
    return {};
  return ExprAttr::get(*kind, lhs, rhs);
}

static void printExpr(raw_ostream &os, ExprAttr expr) {
  if (expr.getKind() == ExprKind::Constant) {
    os << expr.getFirst();
    return;
  }
  os << stringifyExprKind(expr.getKind()) << '(';
  if (expr.isLeaf()) {
    os << expr.getFirst();
    if (takesTwoNumbers(expr.getKind()))
      os << ", " << expr.getSecond();
  } else {
    printExpr(os, expr.getLhs());
    os << ", ";
    printExpr(os, expr.getRhs());
  }
  os << ')';
}

Attribute ExprAttr::parse(AsmParser &parser, Type) {
  if (parser.parseLess())
    return {};
  ExprAttr expr = parseExpr(parser);
  return !expr || parser.parseGreater() ? ExprAttr() : expr;
}

void ExprAttr::print(AsmPrinter &printer) const {
  printer << '<';
  printExpr(printer.getStream(), *this);
  printer << '>';
}
