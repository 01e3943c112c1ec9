#include "dialects/jtg/Source.h"
#include "passes/Passes.h"

#include "llvm/Support/Regex.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_VERIFYFORMATSPASS
#include "passes/Passes.h.inc"

namespace {
struct Conversion {
  /// What may follow the `%`, with the flags that `java.util.Formatter` allows.
  StringRef pattern;
  StringRef takes;
  bool (*accepts)(Type);
};
} // namespace

static bool isWholeNumber(Type type) {
  return isa<IntegerType>(type) && !type.isInteger(1);
}

static constexpr Conversion conversions[] = {
    {"^((\\+?[-0]?|[-0]\\+)[1-9][0-9]{0,2}|\\+?)d", "an integer",
     isWholeNumber},
    {"^([-0]?[1-9][0-9]{0,2})?[xXo]", "an integer", isWholeNumber},
    {"^((\\+?[-0]?|[-0]\\+)[1-9][0-9]{0,2}|\\+?)(\\.[0-9]{1,2})?[fe]",
     "a float or a double", [](Type type) { return isa<FloatType>(type); }},
    {"^(-?[1-9][0-9]{0,2})?c", "a char",
     [](Type type) { return isWholeNumber(type) && !type.isInteger(64); }},
    {"^(-?[1-9][0-9]{0,2})?b", "a boolean",
     [](Type type) { return type.isInteger(1); }},
};

/// Empty if nothing is wrong.
static std::string findMismatch(StringRef format, TypeRange values) {
  size_t used = 0;
  while (format.contains('%')) {
    format = format.split('%').second;
    if (format.consume_front("%") || format.consume_front("n"))
      continue;
    SmallVector<StringRef> matched;
    const Conversion *conversion =
        llvm::find_if(conversions, [&](const Conversion &candidate) {
          return llvm::Regex(candidate.pattern).match(format, &matched);
        });
    if (conversion == std::end(conversions))
      return ("the format has an unknown conversion at '%" +
              format.take_front(8) + "'")
          .str();
    if (used == values.size())
      return ("the format has no value for '%" + matched[0] + "'").str();
    if (!conversion->accepts(values[used++]))
      return ("'%" + matched[0] + "' takes " + conversion->takes +
              ", but value " + Twine(used) + " is not one")
          .str();
  }
  return used == values.size() ? ""
                               : ("the format prints " + Twine(used) +
                                  " of its " + Twine(values.size()) + " values")
                                     .str();
}

namespace {

struct VerifyFormats : impl::VerifyFormatsPassBase<VerifyFormats> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    getOperation().walk([&](PrintfOp op) {
      std::string mismatch =
          findMismatch(op.getFormat(), op.getValues().getTypes());
      if (mismatch.empty())
        return;
      refuse(op.getLoc(), "printf-format", mismatch,
             "give each value one of %d, %x, %X, %o, %c, %b, %f and %e; %n is "
             "a new line");
      signalPassFailure();
    });
  }
};

} // namespace
} // namespace mlir::jtg
