#include "lib/import/memory/Memory.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::jtg::importer {

Target Memory::addArray(StringRef type, Value root, Scalar length) {
  return path.add({.type = type,
                   .cells = {Scalar(root), Scalar::of(0), length, newTag},
                   .memory = root.getType()});
}

/// Lays the innermost arrays one after another in `root`.
Target Memory::addNested(StringRef type, ArrayRef<int32_t> lengths, Value root,
                         int32_t &offset) {
  if (holdsPrimitives(type)) {
    Target row = addArray(type, root, Scalar::of(lengths[0]));
    Object &object = state.heap.at(row.id);
    object.cells[Object::Offset] = Scalar::of(offset);
    object.isRow =
        int32_t(root.getDefiningOp<AllocOp>().getLength()) != lengths[0];
    object.birth = row.id;
    offset += lengths[0];
    return row;
  }
  Object array{type};
  for (int32_t i = 0; i < lengths[0]; ++i)
    array.cells.emplace_back(
        lengths.size() == 1
            ? Target()
            : addNested(type.drop_front(), lengths.drop_front(), root, offset));
  return path.add(std::move(array));
}

Slot Memory::cellOf(Target target, size_t cell) {
  if (state.nodeOf(target))
    return state.classOf(target) ? graph.readField(target, cell)
                                 : graph.readElement(target, Scalar::of(cell));
  return target.fixed ? path.live.read(*target.fixed, cell)
                      : state.heap.at(target.id).cells[cell];
}

size_t Memory::cellCount(Target array) const {
  if (const GraphNode *node = state.nodeOf(array))
    return std::max(node->length, 0);
  return array.fixed ? array.fixed->length()
                     : state.heap.at(array.id).cells.size();
}

const Shape *Memory::elementsOf(const Slot &array) const {
  const Object *object = path.heapObject(array.targets[0]);
  return object && object->shape && !object->shape->parent ? object->shape
                                                           : nullptr;
}

Scalar Memory::lengthOf(const Slot &array) {
  // Range analysis knows that a slice is as long as its own length.
  if (const GraphNode *node = state.nodeOf(array.targets[0]);
      node && array.targets.size() == 1 && holdsPrimitives(node->type) &&
      node->form == GraphNode::Form::Table)
    return Scalar(LengthOp::create(emitter, memoryOf(array)));
  return declaredLengthOf(array);
}

Scalar Memory::declaredLengthOf(const Slot &array) {
  auto length = [&](Target target) -> Slot {
    if (state.nodeOf(target))
      return graph.lengthOf(target);
    if (target.fixed)
      return path.live.lengthOf(*target.fixed, array.targets.size() == 1);
    return state.heap.at(target.id).memory ? cellOf(target, Object::Length)
                                           : Scalar::of(cellCount(target));
  };
  return path.live
      .choose(array.scalar, llvm::map_to_vector(array.targets, length))
      .scalar;
}

Value Memory::memoryOf(const Slot &array) {
  // Constant arrays lie end to end in one table, and live ones in one
  // parameter.
  SmallVector<Target> tables;
  SmallVector<const StaticObject *> pooled;
  auto isLive = [&](Target target) {
    return target.fixed && path.live.hasLiveElements(*target.fixed);
  };
  for (Target target : array.targets) {
    if (isLive(target))
      pooled.push_back(target.fixed);
    else if (target.fixed && !target.fixed->node)
      tables.push_back(target);
  }
  SmallVector<Scalar> roots;
  SmallVector<Scalar> offsets;
  bool needsSlice = tables.size() > 1 || pooled.size() > 1;
  Value table = tables.empty()
                    ? Value()
                    : emitter.arrayOf(path.session.tables.get(tables));
  Value pool = pooled.empty() ? Value() : path.live.elementsOf(pooled);
  Scalar poolOffset;
  if (pool)
    poolOffset =
        path.live.startOf(pooled, emitter.restrict(array, isLive).scalar);
  size_t tableOffset = 0;
  for (Target target : array.targets) {
    if (state.nodeOf(target)) {
      roots.push_back(graph.elementsOf(target));
      offsets.push_back(graph.startOf(target));
      needsSlice |= !target.fixed;
    } else if (isLive(target)) {
      roots.push_back(pool);
      offsets.push_back(poolOffset);
    } else if (target.fixed) {
      roots.push_back(table);
      offsets.push_back(Scalar::of(tableOffset));
      tableOffset += target.fixed->length();
    } else {
      roots.push_back(cellOf(target, Object::Root).scalar);
      offsets.push_back(cellOf(target, Object::Offset).scalar);
      needsSlice |= state.heap.at(target.id).isRow;
    }
  }
  if (!llvm::all_equal(llvm::map_range(
          roots, [](Scalar root) { return root.value.getType(); }))) {
    DenseMap<Value, Value> casts;
    for (Scalar &root : roots) {
      Value &cast = casts[root.value];
      if (!cast)
        cast = CastOp::create(
            emitter, ArrayType::get(elementTypeOf(root.value.getType())),
            root.value);
      root = cast;
    }
  }
  Value root = emitter.choose(array.scalar, roots).value;
  if (!needsSlice)
    return root;
  Value offset = emitter.valueOf(emitter.choose(array.scalar, offsets));
  Value slice = SliceOp::create(emitter, root, offset,
                                emitter.valueOf(declaredLengthOf(array)));
  if (state.nodeOf(array.targets[0]))
    path.name(Scalar(slice), graph.nameOf(array.targets[0]));
  return slice;
}

/// A row of a rectangle is indexed as a flat array is, which the optimizer
/// understands best.
Memory::Element Memory::elementOf(const Slot &array, Scalar index) {
  Target first = array.targets[0];
  const GraphNode *node = state.nodeOf(first);
  if (!node || node->form != GraphNode::Form::Rectangle ||
      array.targets.size() > 1)
    return {memoryOf(array), emitter.valueOf(index), false};
  checkIndex(array, index);
  Scalar place = emitter.compute({Op::Add}, graph.startOf(first), index);
  return {graph.elementsOf(first), emitter.valueOf(place), true};
}

/// An array of references has no memory, so a load from a table of its length
/// stands in for it. That way a fault has the index and the length.
void Memory::checkIndex(const Slot &array, Scalar index) {
  if (const Target *live = llvm::find_if(
          array.targets, [&](Target target) { return state.nodeOf(target); });
      live != array.targets.end()) {
    Value at = emitter.valueOf(index);
    Value length = emitter.valueOf(lengthOf(array));
    Value inside = emitter.createOrFold<arith::CmpIOp>(
        arith::CmpIPredicate::ult, at, length);
    AssertOp::create(emitter, inside, FaultKind::Bounds,
                     emitter.getStringAttr(graph.nameOf(*live)),
                     ValueRange{at, length});
    return;
  }
  auto lengths = llvm::map_to_vector(
      array.targets, [&](Target target) { return cellCount(target); });
  if (index.isConstant() && index.number.bits < *llvm::min_element(lengths))
    return;
  std::vector<uint64_t> zeros(*llvm::max_element(lengths));
  Value standIn = emitter.arrayOf(
      path.session.tables.get("bounds", emitter.getI8Type(), zeros));
  if (!llvm::all_equal(lengths))
    standIn = SliceOp::create(emitter, standIn, emitter.valueOf(Scalar::of(0)),
                              emitter.valueOf(lengthOf(array)));
  LoadOp::create(emitter, standIn, emitter.valueOf(index));
}

} // namespace mlir::jtg::importer
