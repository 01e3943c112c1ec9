#include "lib/import/memory/Leaves.h"

namespace mlir::jtg::importer {

Scalars zerosOf(const Shape &shape) {
  return llvm::map_to_vector<4>(shape.leaves, [](char leaf) {
    return leaf == Shape::tagLeaf ? newTag
                                  : Scalar(Number{kindOf(StringRef(&leaf, 1))});
  });
}

Value Leaves::memberOf(Value root, const Shape &shape) {
  if (!shape.parent)
    return root;
  Value outer = memberOf(root, *shape.parent);
  if (shape.parent->form == Shape::Form::Alias)
    return outer;
  return MemberOp::create(emitter, outer, shape.position);
}

SmallVector<Value> Leaves::leafArrays(Value root, const Shape &shape) {
  if (shape.form == Shape::Form::Primitive)
    return {memberOf(root, shape)};
  SmallVector<Value> arrays;
  if (shape.form == Shape::Form::FixedArray) {
    Value whole = memberOf(root, shape);
    for (unsigned i = 0; i < shape.primitiveCount(); ++i)
      arrays.push_back(MemberOp::create(emitter, whole, i));
  } else {
    for (const Shape &part : shape.parts)
      arrays.append(leafArrays(root, part));
  }
  return arrays;
}

Scalars Leaves::loadLeaves(Value root, Scalar index, const Shape &shape) {
  Scalars leaves = zerosOf(shape);
  SmallVector<Value> arrays = leafArrays(root, shape);
  ArrayRef<Value> array = arrays;
  for (auto [leaf, descriptor] : llvm::zip_equal(leaves, shape.leaves))
    if (descriptor != Shape::tagLeaf)
      leaf = emitter.widen(LoadOp::create(emitter, array.consume_front(),
                                          emitter.valueOf(index)),
                           descriptor);
  Scalars tags = tagging.loadTags(root, index, shape);
  ArrayRef<Scalar> tag = tags;
  for (auto [leaf, descriptor] : llvm::zip_equal(leaves, shape.leaves))
    if (descriptor == Shape::tagLeaf)
      leaf = tag.consume_front();
  return leaves;
}

void Leaves::storeLeaves(const Place &place, ArrayRef<Scalar> leaves) {
  emitter.when(place.active, {}, [&] {
    SmallVector<Value> arrays = leafArrays(place.root, place.shape);
    ArrayRef<Value> array = arrays;
    Scalars tags;
    for (auto [descriptor, leaf] :
         llvm::zip_equal(place.shape.leaves, leaves)) {
      if (descriptor == Shape::tagLeaf) {
        tags.push_back(leaf);
        continue;
      }
      Value stored = emitter.narrow(leaf, descriptor);
      StoreOp::create(emitter, stored, array.consume_front(),
                      emitter.valueOf(place.index));
    }
    tagging.storeTags(place.root, place.index, place.shape, tags);
    return Scalars();
  });
}

Slot Leaves::assemble(const Shape &shape, ArrayRef<Scalar> leaves,
                      const Shape *origin) {
  if (shape.form == Shape::Form::Primitive)
    return leaves[0];
  if (shape.form == Shape::Form::FixedArray) {
    char element = shape.leaves[0];
    Value root = AllocOp::create(
        emitter,
        ArrayType::get(storedType(emitter.getContext(), element),
                       Space::Private),
        shape.primitiveCount());
    for (auto [i, leaf] : llvm::enumerate(leaves.drop_back())) {
      Value stored = emitter.narrow(leaf, element);
      StoreOp::create(emitter, stored, root, emitter.valueOf(Scalar::of(i)));
    }
    int32_t offset = 0;
    Target array = storage.addNested(
        shape.descriptor, {int32_t(shape.primitiveCount())}, root, offset);
    state.heap.at(array.id).cells[Object::Tag] = leaves.back();
    return array;
  }
  Object object{.type = shape.instanceOf->file->name,
                .instanceOf = shape.instanceOf,
                .cells = std::vector<Slot>(shape.parts.size()),
                .origin = origin};
  for (const Shape &part : shape.parts) {
    ArrayRef<Scalar> own =
        leaves.slice(part.firstLeaf - shape.firstLeaf, part.leaves.size());
    Slot value = assemble(part, own, origin);
    object.cells[part.cell] = part.form == Shape::Form::Primitive
                                  ? value
                                  : tagging.orNull(value, own.back());
  }
  object.cells.emplace_back(leaves.back());
  return path.add(std::move(object));
}

Slot Leaves::assembleLanes(const Shape &shape, Scalars lanes) {
  lanes.push_back(newTag);
  return assemble(shape, lanes, nullptr);
}

Refusal staleReference(StringRef use) {
  return {
      "stale-reference",
      "this " + use.str() +
          " an object from a buffer whose element may have been replaced since",
      "index the array again, or copy the values into variables earlier"};
}

Scalars savedLeaves(const Object &resident, const Shape &part) {
  return llvm::map_to_vector<4>(
      ArrayRef(resident.cells)
          .slice(Object::FirstLeaf + part.firstLeaf - resident.shape->firstLeaf,
                 part.leaves.size()),
      [](const Slot &cell) { return cell.scalar; });
}

Scalars Leaves::readLeaves(const Object &resident, const Shape &part) {
  return emitter.when(
      resident.cells[Object::Linked].scalar, savedLeaves(resident, part), [&] {
        return loadLeaves(resident.cells[Object::Root].scalar.value,
                          resident.cells[Object::Index].scalar, part);
      });
}

void Leaves::checkKnown(const Object &object, const Shape &part) {
  if (llvm::any_of(object.lost, [&](const Shape *lost) {
        return lost->contains(part) || part.contains(*lost);
      }))
    path.complain(staleReference("reads"));
}

/// Reads nothing where `active` is 0, since the object may not exist there.
Scalars Leaves::flatten(const Shape &shape, const Slot &value, Scalar active) {
  if (value.isRefused())
    return zerosOf(shape);
  if (shape.form == Shape::Form::Primitive)
    return {value.scalar};
  SmallVector<Scalars> options;
  for (auto [position, target] : llvm::enumerate(value.targets))
    options.push_back(
        flatten(shape, target,
                emitter.both(active, emitter.equal(value.scalar,
                                                   Scalar::of(position)))));
  Scalars leaves;
  for (size_t leaf = 0; leaf < shape.leaves.size(); ++leaf)
    leaves.push_back(emitter.choose(
        value.scalar, llvm::map_to_vector(options, [&](const Scalars &option) {
          return option[leaf];
        })));
  return leaves;
}

Scalars Leaves::flatten(const Shape &shape, Target target, Scalar active) {
  if (target.isNull()) {
    Scalars leaves = zerosOf(shape);
    leaves.back() = nullTag;
    return leaves;
  }
  if (StringRef type = state.typeOf(target);
      type != classfile::classNameOf(shape.descriptor)) {
    path.complain({"array-store",
                   "a buffer has no room for a '" + spellClass(type) +
                       "' in place of a '" +
                       classfile::spellType(shape.descriptor) + "'",
                   "store an object of exactly that class"});
    return zerosOf(shape);
  }
  const Object *object = path.heapObject(target);
  if (object && object->shape)
    checkKnown(*object, *object->shape);
  if (object && object->isResident())
    return readLeaves(*object, *object->shape);

  Scalars leaves;
  if (shape.form != Shape::Form::FixedArray) {
    for (const Shape &part : shape.parts)
      leaves.append(flatten(part, storage.cellOf(target, part.cell), active));
    leaves.push_back(tagging.tagOf(target));
    return leaves;
  }
  return emitter.when(active, zerosOf(shape), [&] {
    Value fits = emitter.compare(Condition::Eq, storage.lengthOf(target),
                                 Scalar::of(shape.primitiveCount()));
    AssertOp::create(emitter, fits, FaultKind::Exception,
                     emitter.getStringAttr(
                         "an array is not as long as its @GPUArrayLength"));
    Value memory = storage.memoryOf(target);
    for (size_t i = 0; i < shape.primitiveCount(); ++i)
      leaves.push_back(emitter.widen(
          LoadOp::create(emitter, memory, emitter.valueOf(Scalar::of(i))),
          shape.leaves[0]));
    leaves.push_back(tagging.tagOf(target));
    return leaves;
  });
}

} // namespace mlir::jtg::importer
