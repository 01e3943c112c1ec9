// The two formats of 16-bit float.

#include "dialects/jtg/Dialect.h"

#include <cmath>

using namespace mlir;
using namespace mlir::jtg;

static const llvm::fltSemantics &semanticsOf(HalfFormat format) {
  return format == HalfFormat::F16 ? APFloat::IEEEhalf() : APFloat::BFloat();
}

static APFloat convertTo(const llvm::fltSemantics &semantics, APFloat number) {
  bool losesBits = false;
  number.convert(semantics, APFloat::rmNearestTiesToEven, &losesBits);
  return number;
}

std::optional<HalfFormat> mlir::jtg::halfFormatOf(Type type) {
  if (type.isF16())
    return HalfFormat::F16;
  return type.isBF16() ? std::optional(HalfFormat::BF16) : std::nullopt;
}

float mlir::jtg::widenHalf(HalfFormat format, int16_t bits) {
  APFloat half(semanticsOf(format), APInt(16, static_cast<uint16_t>(bits)));
  return convertTo(APFloat::IEEEsingle(), half).convertToFloat();
}

int16_t mlir::jtg::narrowToHalf(HalfFormat format, float value) {
  APFloat half =
      std::isnan(value)
          ? APFloat::getQNaN(semanticsOf(format), std::signbit(value))
          : convertTo(semanticsOf(format), APFloat(value));
  return static_cast<int16_t>(half.bitcastToAPInt().getSExtValue());
}

OpFoldResult WidenOp::fold(FoldAdaptor constants) {
  auto bits = dyn_cast_if_present<IntegerAttr>(constants.getBits());
  if (!bits)
    return {};
  return FloatAttr::get(
      getType(),
      APFloat(widenHalf(getFormat(), static_cast<int16_t>(bits.getInt()))));
}

OpFoldResult NarrowOp::fold(FoldAdaptor constants) {
  auto source = dyn_cast_if_present<FloatAttr>(constants.getSource());
  if (!source)
    return {};
  return IntegerAttr::get(
      getType(), narrowToHalf(getFormat(), source.getValue().convertToFloat()));
}
