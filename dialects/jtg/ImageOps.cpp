#include "dialects/jtg/Dialect.h"

using namespace mlir;
using namespace mlir::jtg;

SmallVector<Property, 3> ImageType::getAxes() const {
  using enum Property;
  switch (getKind()) {
  case ImageKind::D1:
  case ImageKind::D1Buffer:
    return {Width};
  case ImageKind::D1Array:
    return {Width, Layers};
  case ImageKind::D2:
    return {Width, Height};
  case ImageKind::D2Array:
    return {Width, Height, Layers};
  case ImageKind::D2Mipmapped:
    return {Width, Height, Levels};
  case ImageKind::D2Multisampled:
    return {Width, Height, Samples};
  case ImageKind::D3:
    break;
  }
  return {Width, Height, Depth};
}

unsigned ImageType::getTextureRank() const {
  return getAxes().size() == 3 && getKind() != ImageKind::D2Mipmapped ? 3 : 2;
}

bool ImageType::has(Property property) const {
  using enum Property;
  return llvm::is_contained({Levels, Samples, ChannelOrder, ChannelType},
                            property) ||
         llvm::is_contained(getAxes(), property);
}

LogicalResult QueryOp::verify() {
  auto image = dyn_cast<ImageType>(getSource().getType());
  if (image ? !image.has(getProperty()) : getProperty() < Property::Normalized)
    return emitOpError("asks for '")
           << stringifyProperty(getProperty()) << "', which "
           << getSource().getType() << " does not have";
  return success();
}

OpFoldResult QueryOp::fold(FoldAdaptor) {
  auto image = dyn_cast<ImageType>(getSource().getType());
  if (!image || getProperty() >= Property::ChannelOrder ||
      llvm::is_contained(image.getAxes(), getProperty()))
    return {};
  return IntegerAttr::get(getType(), 1);
}

static LogicalResult verifyUse(Operation *op, ImageType image,
                               ImageAccess access, size_t given,
                               size_t expected) {
  if (image.getAccess() != access)
    return op->emitOpError("cannot ")
           << stringifyImageAccess(access) << " " << image;
  if (given != expected)
    return op->emitOpError("needs ")
           << expected << " coordinates for " << image << ", but has " << given;
  return success();
}

template <typename Op>
static LogicalResult verifyTyped(Op op, ImageAccess access) {
  if (op.getIsUnsigned() && op.getRed().getType().isF32())
    return op.emitOpError("is unsigned, which only 'i32' can be");
  ImageType image = op.getImage().getType();
  return verifyUse(op, image, access, op.getCoordinates().size(),
                   image.getAxes().size());
}

template <typename Op>
static LogicalResult verifyRaw(Op op, ImageAccess access) {
  ImageType image = op.getImage().getType();
  return verifyUse(op, image, access, op.getPlace().size(),
                   image.getTextureRank());
}

LogicalResult ReadImageOp::verify() {
  return verifyTyped(*this, ImageAccess::Read);
}
LogicalResult WriteImageOp::verify() {
  return verifyTyped(*this, ImageAccess::Write);
}
LogicalResult FetchTexelOp::verify() {
  return verifyRaw(*this, ImageAccess::Read);
}
LogicalResult StoreTexelOp::verify() {
  return verifyRaw(*this, ImageAccess::Write);
}
