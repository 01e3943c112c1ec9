#include "lib/emit/c/Literals.h"

#include <charconv>

namespace mlir::jtg::c {
namespace {

/// Masks, and constants with the top bit set, read best in hexadecimal.
std::string digitsOf(const APInt &value) {
  bool isMask = value.uge(255) && value.isShiftedMask() && value.popcount() > 3;
  return llvm::toString(value, isMask || value.isNegative() ? 16 : 10,
                        /*Signed=*/false,
                        /*formatAsCLiteral=*/true, /*UpperCase=*/false);
}

template <typename Float>
std::string shortestDigits(Float value) {
  std::array<char, 32> digits{};
  return {digits.data(),
          std::to_chars(digits.begin(), digits.end(), value).ptr};
}

/// The shortest literal with exactly this value, which must not be a NaN.
Expr floatLiteral(const APFloat &value) {
  if (value.isNegative())
    return prefix("-", floatLiteral(-value));
  bool single = &value.getSemantics() == &APFloat::IEEEsingle();
  if (value.isInfinity())
    return single ? Expr{"INFINITY"} : convert("double", {"INFINITY"});

  std::string digits = shortestDigits(value.convertToDouble());
  if (single) {
    // A compiler may read a float's digits as a double, and so round twice.
    std::string fewer = shortestDigits(value.convertToFloat());
    if (static_cast<float>(
            APFloat(APFloat::IEEEdouble(), fewer).convertToDouble()) ==
        value.convertToFloat())
      digits = fewer;
  }
  if (digits.find_first_of(".e") == std::string::npos)
    digits += ".0";
  return {single ? digits + "f" : digits};
}

} // namespace

Expr integerLiteral(const Language &language, const APInt &value) {
  if (value.getBitWidth() == 1)
    return {value.isZero() ? "false" : "true"};
  if (value.getBitWidth() < 32)
    return integerLiteral(language, value.sext(32));
  // C has no negative literals, and the least value has no positive twin.
  if (value.isMinSignedValue())
    return binary(integerLiteral(language, value + 1), "-", {"1"});
  if (value.isNegative())
    return prefix("-", integerLiteral(language, -value));
  return {digitsOf(value) +
          (value.getBitWidth() == 64 ? language.longSuffix().str() : "")};
}

Expr unsignedLiteral(const Language &language, const APInt &value) {
  if (value.getBitWidth() < 32)
    return {digitsOf(value)};
  return {digitsOf(value) + "U" +
          (value.getBitWidth() == 64 ? language.longSuffix().str() : "")};
}

Expr literal(Language &language, TypedAttr constant) {
  Type type = constant.getType();
  if (auto elements = dyn_cast<ElementsAttr>(constant))
    return language.makeVector(
        cast<VectorType>(type),
        llvm::map_to_vector(elements.getValues<Attribute>(), [&](Attribute e) {
          return literal(language, cast<TypedAttr>(e));
        }));
  if (auto integer = dyn_cast<IntegerAttr>(constant))
    return integerLiteral(language, integer.getValue());
  APFloat value = cast<FloatAttr>(constant).getValue();
  if (!value.isNaN())
    return floatLiteral(value);
  return language.bitcast(integerLiteral(language, value.bitcastToAPInt()),
                          type);
}

} // namespace mlir::jtg::c
