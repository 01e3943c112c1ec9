// Every image lies in a texture of two or three dimensions whose channels are
// unsigned integers. So no device rounds, flushes or filters a value, and every
// kind of image runs wherever there are textures at all. docs/bundle.md has the
// places, which runtime/session/ImageMemory.cpp must agree with.

#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_EXPANDIMAGESPASS
#include "passes/Passes.h.inc"

namespace {

/// OpenCL's numbers, which `jtg.query` gives.
enum Format : int32_t {
  Rg = 0x10B2,
  Rgba = 0x10B5,
  UNorm8 = 0x10D2,
  Int = 0x10D9,
  UInt = 0x10DC,
  Float = 0x10DE,
};

/// A one-dimensional image is folded into rows of 4,096.
constexpr int32_t rowBits = 12;

using Values = SmallVector<Value>;

/// The channel types that suit a read or a write.
template <typename Op>
SmallVector<Format, 2> typesFor(Op op) {
  if (op.getRed().getType().isF32())
    return {Float, UNorm8};
  return {op.getIsUnsigned() ? UInt : Int};
}

class Expansion {
public:
  Expansion(Operation *op, TypedValue<ImageType> image)
      : b(op), image(image), axes(image.getType().getAxes()) {}

  void requireType(ArrayRef<Format> types) {
    Value suits = b.boolean(false);
    for (Format type : types)
      suits = b.either(is(Property::ChannelType, type), suits);
    AssertOp::create(b, suits, FaultKind::Exception,
                     b.getStringAttr("java.lang.IllegalArgumentException: '" +
                                     nameOfArray(image) +
                                     "' has channels of another type"));
  }

  void expand(ReadImageOp op) {
    Value bits = FetchTexelOp::create(
        b, image, placeOf(confine(op.getCoordinates(), op.getClamped())));
    bool isFloat = op.getRed().getType().isF32();
    Value hasAlpha = is(Property::ChannelOrder, Rgba);
    Value hasGreen = b.either(hasAlpha, is(Property::ChannelOrder, Rg));
    std::array present{b.boolean(true), hasGreen, hasAlpha, hasAlpha};
    for (OpResult result : op->getResults()) {
      unsigned channel = result.getResultNumber();
      Value value = vector::ExtractOp::create(b, bits, channel);
      result.replaceAllUsesWith(
          b.select(present[channel], isFloat ? decode(value) : value,
                   isFloat ? real(channel == 3) : b.i32(channel == 3)));
    }
  }

  void expand(WriteImageOp op) {
    Values place = placeOf(confine(op.getCoordinates(), /*clamped=*/false));
    Values bits;
    for (Value value : op.getOperands().take_front(4))
      bits.push_back(value.getType().isF32() ? encode(value) : value);
    StoreTexelOp::create(b, bits[0], bits[1], bits[2], bits[3], image, place);
  }

private:
  Value query(Property property) {
    return QueryOp::create(b, b.getI32Type(), property, image);
  }
  Value is(Property property, Format value) {
    return b.compare(query(property), Predicate::eq, b.i32(value));
  }
  Value real(float value) {
    return arith::ConstantOp::create(b, b.getF32FloatAttr(value));
  }
  Value shift(Value value, Value count) {
    return arith::ShRUIOp::create(b, value, count);
  }
  Value clamp(Value value, Value most) {
    return b.max(b.min(value, most), b.i32(0));
  }
  bool isMipmapped() const { return axes.back() == Property::Levels; }

  /// A level comes first, since it sets the other sizes.
  Values confine(Values at, bool clamped) {
    if (isMipmapped())
      at[2] = confine(at[2], query(axes[2]), axes[2], clamped);
    for (size_t i = 0; i < axes.size() - isMipmapped(); ++i) {
      Value size = query(axes[i]);
      if (isMipmapped())
        size = b.max(shift(size, b.both(at[2], b.i32(31))), b.i32(1));
      at[i] = confine(at[i], size, axes[i], clamped);
    }
    return at;
  }

  Value confine(Value coordinate, Value size, Property axis, bool clamped) {
    if (clamped)
      return clamp(coordinate, b.sub(size, b.i32(1)));
    AssertOp::create(
        b, b.compare(coordinate, Predicate::ult, size), FaultKind::Bounds,
        b.getStringAttr(nameOfArray(image) + "." + stringifyProperty(axis)),
        ValueRange{coordinate, size});
    return coordinate;
  }

  Values placeOf(Values at) {
    if (axes.size() == 1)
      return {b.both(at[0], b.i32((1 << rowBits) - 1)),
              shift(at[0], b.i32(rowBits))};
    if (!isMipmapped())
      return at;
    Value zero = b.i32(0);
    Value level = b.both(at[2], b.i32(31));
    Value height = query(Property::Height);
    Value left = shift(query(Property::Width), level);
    Value top = b.add(height, b.select(b.compare(left, Predicate::eq, zero),
                                       shift(height, level), zero));
    Value isBase = b.compare(level, Predicate::eq, zero);
    return {b.add(at[0], b.select(isBase, zero, left)),
            b.add(at[1], b.select(isBase, zero, top))};
  }

  /// For each byte, the two products add up to exactly `byte / 255f`.
  Value decode(Value bits) {
    constexpr float high = 257.0F / 65536;
    constexpr auto low = static_cast<float>(1.0 / 255 - high);
    Value byte = arith::SIToFPOp::create(b, b.getF32Type(), bits);
    Value most = arith::MulFOp::create(b, byte, real(high));
    Value rest = arith::MulFOp::create(b, byte, real(low));
    Value fraction = arith::AddFOp::create(b, most, rest);
    Value whole = arith::BitcastOp::create(b, b.getF32Type(), bits);
    return b.select(is(Property::ChannelType, UNorm8), fraction, whole);
  }

  Value encode(Value value) {
    Value scaled = arith::MulFOp::create(b, value, real(255));
    Value rounded = math::RoundEvenOp::create(b, scaled);
    Value byte =
        clamp(SaturateOp::create(b, b.getI32Type(), rounded), b.i32(255));
    Value whole = arith::BitcastOp::create(b, b.getI32Type(), value);
    return b.select(is(Property::ChannelType, UNorm8), byte, whole);
  }

  CodeBuilder b;
  TypedValue<ImageType> image;
  SmallVector<Property, 3> axes;
};

template <typename Op>
void expandUses(KernelOp kernel, TypedValue<ImageType> image) {
  SmallVector<Op> uses;
  SmallVector<int32_t> types;
  for (Operation *user : image.getUsers())
    if (auto op = dyn_cast<Op>(user)) {
      uses.push_back(op);
      llvm::append_range(types, typesFor(op));
    }
  if (uses.empty())
    return;
  llvm::sort(types);
  types.erase(llvm::unique(types), types.end());
  kernel.setArgAttr(cast<BlockArgument>(image).getArgNumber(),
                    parameter::channelTypes,
                    DenseI32ArrayAttr::get(kernel.getContext(), types));
  for (Op op : uses) {
    Expansion expansion(op, image);
    // The launch refuses an image that suits none of the uses.
    if (typesFor(op).size() < types.size())
      expansion.requireType(typesFor(op));
    expansion.expand(op);
    op.erase();
  }
}

struct ExpandImages : impl::ExpandImagesPassBase<ExpandImages> {
  void runOnOperation() override {
    for (Value parameter : getOperation().getArguments())
      if (auto image = dyn_cast<TypedValue<ImageType>>(parameter)) {
        expandUses<ReadImageOp>(getOperation(), image);
        expandUses<WriteImageOp>(getOperation(), image);
      }
  }
};

} // namespace
} // namespace mlir::jtg
