#include "dialects/jtg/Dialect.h"
#include "dialects/jtg/Layout.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::jtg;

//===----------------------------------------------------------------------===//
// Making and measuring arrays
//===----------------------------------------------------------------------===//

LogicalResult TableOp::verify() {
  auto values = dyn_cast<DenseIntOrFPElementsAttr>(getValues());
  if (!values || values.getType().getRank() != 1)
    return emitOpError("needs a dense, one-dimensional list of numbers");
  return success();
}

LogicalResult GetTableOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto table = symbols.lookupNearestSymbolFrom<TableOp>(*this, getTableAttr());
  if (!table)
    return emitOpError("names ") << getTableAttr() << ", which is not a table";
  ShapedType held = table.getValues().getShapedType();
  if (spaceOf(getType()) != Space::Constant)
    return emitOpError("must give a result in the constant space");
  if (held.getElementType() != elementTypeOf(getType()) ||
      held.getNumElements() != getLength())
    return emitOpError("expects ")
           << getLength() << " of " << elementTypeOf(getType())
           << ", but the table is " << held;
  return success();
}

LogicalResult AllocOp::verify() {
  Space space = spaceOf(getType());
  if (space != Space::Private &&
      !(space == Space::Local && isa<PointerType>(getType())))
    return emitOpError("makes a private array, but its result is ")
           << getType();
  if (Type element = elementTypeOf(getType());
      !isPrimitive(element) && !halfFormatOf(element))
    return emitOpError("makes an array of primitives, but its result is ")
           << getType();
  return success();
}

LogicalResult MemberOp::inferReturnTypes(MLIRContext *,
                                         std::optional<Location> loc,
                                         Adaptor operands,
                                         SmallVectorImpl<Type> &results) {
  auto source = dyn_cast<ArrayType>(operands.getSource().getType());
  if (!source || !operands.getPositionAttr() ||
      operands.getPosition() >= countMembers(source.getElementType()))
    return emitOptionalError(loc, "the elements of ",
                             operands.getSource().getType(),
                             " have no such member");
  results.push_back(ArrayType::get(
      memberOf(source.getElementType(), operands.getPosition()).type,
      source.getSpace()));
  return success();
}

LogicalResult RowOp::inferReturnTypes(MLIRContext *,
                                      std::optional<Location> loc,
                                      Adaptor operands,
                                      SmallVectorImpl<Type> &results) {
  auto source = dyn_cast<ArrayType>(operands.getSource().getType());
  if (!source || !isa<ShapedType>(source.getElementType()))
    return emitOptionalError(loc, "the elements of ",
                             operands.getSource().getType(),
                             " are neither vectors nor fixed arrays");
  results.push_back(ArrayType::get(memberOf(source.getElementType(), 0).type,
                                   source.getSpace()));
  return success();
}

OpFoldResult CastOp::fold(FoldAdaptor) {
  return getSource().getType() == getType() ? getSource() : Value();
}

/// Looks through a cast, so that the user sees the array's space again.
static LogicalResult foldCast(OpOperand &array) {
  auto cast = array.get().getDefiningOp<CastOp>();
  if (!cast)
    return failure();
  array.set(cast.getSource());
  return success();
}

OpFoldResult LengthOp::fold(FoldAdaptor) {
  Operation *source = getArray().getDefiningOp();
  if (auto alloc = dyn_cast_if_present<AllocOp>(source))
    return alloc.getLengthAttr();
  if (auto table = dyn_cast_if_present<GetTableOp>(source))
    return table.getLengthAttr();
  if (isa_and_present<EmptyOp>(source))
    return IntegerAttr::get(getType(), 0);
  if (auto member = dyn_cast_if_present<MemberOp>(source)) {
    getArrayMutable().assign(member.getSource());
    return getResult();
  }
  return succeeded(foldCast(getArrayMutable())) ? getResult() : Value();
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

static LogicalResult verifyAccess(AccessOpInterface op) {
  Type memory = op.getMemory().getType();
  Type moved = op.getValueType();
  if (getElementTypeOrSelf(moved) != elementTypeOf(memory))
    return op.emitOpError("moves ")
           << moved << ", but the elements are " << elementTypeOf(memory);
  if (!op.getUnchecked() && isa<PointerType>(memory))
    return op.emitOpError("must be 'unchecked': a pointer has no length");
  if (!op.getUnchecked() && isa<VectorType>(moved))
    return op.emitOpError("must be 'unchecked' to move a vector");
  return success();
}

template <typename... Effect>
static void
addAccessEffects(AccessOpInterface op,
                 SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  (effects.emplace_back(Effect::get(), &op.getMemoryMutable()), ...);
  if (!op.getUnchecked())
    effects.emplace_back(MemoryEffects::Write::get(), FaultResource::get());
}

void LoadOp::build(OpBuilder &builder, OperationState &state, Value memory,
                   Value index, bool unchecked) {
  build(builder, state, elementTypeOf(memory.getType()), memory, index,
        unchecked);
}

LogicalResult LoadOp::verify() { return verifyAccess(*this); }
LogicalResult StoreOp::verify() { return verifyAccess(*this); }
LogicalResult CompareExchangeOp::verify() { return verifyAccess(*this); }

LogicalResult AtomicOp::verify() {
  if (isa<FloatType>(getType()) && getKind() >= AtomicKind::And)
    return emitOpError("has no '")
           << stringifyEnum(getKind()) << "' for floats";
  return verifyAccess(*this);
}

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

void LoadOp::getEffects(Effects &effects) {
  addAccessEffects<MemoryEffects::Read>(*this, effects);
}

void StoreOp::getEffects(Effects &effects) {
  addAccessEffects<MemoryEffects::Write>(*this, effects);
}

void AtomicOp::getEffects(Effects &effects) {
  addAccessEffects<MemoryEffects::Read, MemoryEffects::Write>(*this, effects);
}

void CompareExchangeOp::getEffects(Effects &effects) {
  addAccessEffects<MemoryEffects::Read, MemoryEffects::Write>(*this, effects);
}

OpFoldResult LoadOp::fold(FoldAdaptor) {
  return succeeded(foldCast(getMemoryMutable())) ? getResult() : Value();
}

LogicalResult StoreOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  return foldCast(getMemoryMutable());
}

OpFoldResult AtomicOp::fold(FoldAdaptor) {
  return succeeded(foldCast(getMemoryMutable())) ? getResult() : Value();
}

OpFoldResult CompareExchangeOp::fold(FoldAdaptor) {
  return succeeded(foldCast(getMemoryMutable())) ? getResult() : Value();
}
