#include "passes/lower/EntryArguments.h"

namespace mlir::jtg {

static constexpr StringLiteral axisNames[] = {"x", "y", "z"};

BlockArgument EntryArguments::slot(SlotKind kind, unsigned index, Type type,
                                   const Twine &name) {
  auto attribute = SlotAttr::get(b.getContext(), kind, index);
  BlockArgument &argument = slots[attribute];
  if (!argument) {
    unsigned position = function.getNumArguments();
    DictionaryAttr attributes =
        b.getDictionaryAttr({{parameter::name, b.getStringAttr(name)},
                             {parameter::slot, attribute}});
    (void)function.insertArgument(position, type, attributes, kernel.getLoc());
    argument = function.getArgument(position);
  }
  return argument;
}

Value EntryArguments::scalar(unsigned parameter) {
  Type type = kernel.getArgumentTypes()[parameter];
  bool isBoolean = type.isInteger(1);
  Value value =
      slot(SlotKind::Value, parameter, isBoolean ? b.getI8Type() : type,
           kernel.getParameterName(parameter));
  return isBoolean ? b.compare(value, Predicate::ne, b.zero(value.getType()))
                   : value;
}

Value EntryArguments::array(unsigned parameter, PointerType type) {
  BlockArgument pointer = slot(SlotKind::Array, parameter, type,
                               kernel.getParameterName(parameter));
  for (StringRef fact : {parameter::readOnly, parameter::noAlias})
    if (Attribute holds = kernel.getArgAttr(parameter, fact))
      function.setArgAttr(pointer.getArgNumber(), fact, holds);
  return pointer;
}

Value EntryArguments::length(unsigned parameter) {
  return slot(SlotKind::Length, parameter, b.getI32Type(),
              kernel.getParameterName(parameter) + "_length");
}

Value EntryArguments::image(unsigned parameter) {
  return slot(SlotKind::Image, parameter, kernel.getArgumentTypes()[parameter],
              kernel.getParameterName(parameter));
}

Value EntryArguments::property(unsigned parameter, Property which) {
  std::string name = kernel.getParameterName(parameter);
  auto image = dyn_cast<ImageType>(kernel.getArgumentTypes()[parameter]);
  if (!image) {
    // A sampler is an int with a byte for each property.
    int byte = static_cast<int>(which) - static_cast<int>(Property::Normalized);
    Value bits = slot(SlotKind::Value, parameter, b.getI32Type(), name);
    bits = b.createOrFold<arith::ShRUIOp>(bits, b.i32(int64_t{8} * byte));
    return b.both(bits, b.i32(0xFF));
  }
  auto pass = [&](SlotKind kind) {
    return slot(kind, parameter, b.getI32Type(),
                name + "_" + stringifyProperty(which));
  };
  if (which == Property::ChannelOrder)
    return pass(SlotKind::ChannelOrder);
  if (which == Property::ChannelType)
    return pass(SlotKind::ChannelType);
  constexpr std::array sizes{SlotKind::Width, SlotKind::Height,
                             SlotKind::Depth};
  for (auto [axis, size] : llvm::zip(image.getAxes(), sizes))
    if (axis == which)
      return pass(size);
  return b.i32(1);
}

Value EntryArguments::table(unsigned position, StringRef name, Type element) {
  BlockArgument pointer = slot(SlotKind::Table, position,
                               PointerType::get(element, Space::Global), name);
  for (StringRef fact : {parameter::readOnly, parameter::noAlias})
    function.setArgAttr(pointer.getArgNumber(), fact, b.getUnitAttr());
  return pointer;
}

Value EntryArguments::scratch(unsigned position, PointerType type,
                              bool isReadOnly) {
  BlockArgument pointer = slot(SlotKind::Scratch, position, type, "scratch");
  if (isReadOnly)
    for (StringRef fact : {parameter::readOnly, parameter::noAlias})
      function.setArgAttr(pointer.getArgNumber(), fact, b.getUnitAttr());
  return pointer;
}

Value EntryArguments::faultRecord() {
  return slot(SlotKind::FaultRecord, 0,
              PointerType::get(b.getI32Type(), Space::Global), "fault");
}

Value EntryArguments::printBuffer() {
  return slot(SlotKind::PrintBuffer, 0,
              PointerType::get(b.getI32Type(), Space::Global), "printed");
}

Value EntryArguments::workDim() {
  return slot(SlotKind::WorkDim, 0, b.getI32Type(), "dimensions");
}

Value EntryArguments::computed(ExprAttr expression) {
  unsigned position = llvm::find(expressions, expression) - expressions.begin();
  if (position == expressions.size()) {
    expressions.push_back(expression);
    function->setAttr(computedAttribute, b.getArrayAttr(expressions));
  }
  return slot(SlotKind::Computed, position, b.getI32Type(),
              expression.getKind() == ExprKind::Aligned ? "aligned"
                                                        : "computed");
}

Value EntryArguments::globalSize(unsigned dimension) {
  return slot(SlotKind::GlobalSize, dimension, b.getI32Type(),
              "global_size_" + axisNames[dimension]);
}

template <typename Query>
Value EntryArguments::ask(unsigned dimension) {
  Value answer = Query::create(
      b, static_cast<gpu::Dimension>(kernel.getAxisOfDimension(dimension)));
  return arith::IndexCastOp::create(b, b.getI32Type(), answer);
}

Value EntryArguments::localSize(unsigned dimension) {
  auto fixed = kernel.getLocalSize();
  return fixed ? b.i32((*fixed)[dimension]) : ask<gpu::BlockDimOp>(dimension);
}

Value EntryArguments::localId(unsigned dimension) {
  return ask<gpu::ThreadIdOp>(dimension);
}

Value EntryArguments::groupId(unsigned dimension) {
  unsigned axis = kernel.getAxisOfDimension(dimension);
  return b.addExact(ask<gpu::BlockIdOp>(dimension),
                    slot(SlotKind::GroupOffset, axis, b.getI32Type(),
                         "first_group_" + axisNames[axis]));
}

/// A surplus thread's id may wrap.
Value EntryArguments::threadId(unsigned dimension) {
  Value group = groupId(dimension);
  Value first = b.mul(group, localSize(dimension));
  return b.add(first, localId(dimension));
}

} // namespace mlir::jtg
