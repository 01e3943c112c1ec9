// Takes vectors and structs apart into their primitives, which is all that the
// IR loads and stores, and puts them together again.

#include "lib/import/Translator.h"

namespace mlir::jtg::importer {

static Scalars zerosOf(const Shape &shape) {
  return llvm::map_to_vector<4>(shape.leaves, [](char descriptor) {
    return Scalar(Number{kindOf(StringRef(&descriptor, 1))});
  });
}

Value Translator::memberOf(Value root, const Shape &shape) {
  if (!shape.parent)
    return root;
  Value outer = memberOf(root, *shape.parent);
  if (shape.parent->form == Shape::Form::Alias)
    return outer;
  return MemberOp::create(emitter, outer, shape.position);
}

SmallVector<Value> Translator::leafArrays(Value root, const Shape &shape) {
  if (shape.form == Shape::Form::Primitive)
    return {memberOf(root, shape)};
  SmallVector<Value> arrays;
  if (shape.form == Shape::Form::FixedArray) {
    Value whole = memberOf(root, shape);
    for (unsigned i = 0; i < shape.leaves.size(); ++i)
      arrays.push_back(MemberOp::create(emitter, whole, i));
  } else {
    for (const Shape &part : shape.parts)
      arrays.append(leafArrays(root, part));
  }
  return arrays;
}

Scalars Translator::loadLeaves(Value root, Scalar index, const Shape &shape) {
  Scalars leaves;
  for (auto [array, descriptor] :
       llvm::zip_equal(leafArrays(root, shape), shape.leaves))
    leaves.push_back(emitter.widen(
        LoadOp::create(emitter, array, emitter.valueOf(index)), descriptor));
  return leaves;
}

void Translator::storeLeaves(const Place &place, ArrayRef<Scalar> leaves) {
  emitter.when(place.active, {}, [&] {
    for (auto [array, descriptor, leaf] : llvm::zip_equal(
             leafArrays(place.root, place.shape), place.shape.leaves, leaves)) {
      Value stored = emitter.narrow(leaf, descriptor);
      StoreOp::create(emitter, stored, array, emitter.valueOf(place.index));
    }
    return Scalars();
  });
}

Slot Translator::assemble(const Shape &shape, ArrayRef<Scalar> leaves,
                          const Shape *origin) {
  if (shape.form == Shape::Form::Primitive)
    return leaves[0];
  if (shape.form == Shape::Form::FixedArray) {
    char element = shape.leaves[0];
    Value root = AllocOp::create(
        emitter,
        ArrayType::get(storedType(emitter.getContext(), element),
                       Space::Private),
        leaves.size());
    for (auto [i, leaf] : llvm::enumerate(leaves)) {
      Value stored = emitter.narrow(leaf, element);
      StoreOp::create(emitter, stored, root, emitter.valueOf(Scalar::of(i)));
    }
    int32_t offset = 0;
    return addNested(shape.descriptor, {int32_t(leaves.size())}, root, offset);
  }
  Object object{.type = shape.instanceOf->file->name,
                .instanceOf = shape.instanceOf,
                .cells = std::vector<Slot>(shape.parts.size()),
                .origin = origin};
  for (const Shape &part : shape.parts)
    object.cells[part.cell] = assemble(
        part,
        leaves.slice(part.firstLeaf - shape.firstLeaf, part.leaves.size()),
        origin);
  return add(std::move(object));
}

/// Reads nothing where `active` is 0, since the object may not exist there.
Scalars Translator::flatten(const Shape &shape, const Slot &value,
                            Scalar active) {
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

Scalars Translator::flatten(const Shape &shape, Target target, Scalar active) {
  if (target.isNull())
    return zerosOf(shape);
  if (StringRef type = state.typeOf(target);
      type != classfile::classNameOf(shape.descriptor)) {
    complain({"array-store",
              "a buffer has no room for a '" + spellClass(type) +
                  "' in place of a '" + classfile::spellType(shape.descriptor) +
                  "'",
              "store an object of exactly that class"});
    return zerosOf(shape);
  }
  const Object *object = heapObject(target);
  if (object && object->shape)
    checkKnown(*object, *object->shape);
  if (object && object->isResident())
    return readLeaves(*object, *object->shape);

  Scalars leaves;
  if (shape.form != Shape::Form::FixedArray) {
    for (const Shape &part : shape.parts)
      leaves.append(flatten(part, readCell(target, part.cell), active));
    return leaves;
  }
  if (target.fixed && target.fixed->length() > 0)
    readCell(target, 0);
  return emitter.when(active, zerosOf(shape), [&] {
    Value fits = emitter.compare(Condition::Eq, lengthOf(target),
                                 Scalar::of(shape.leaves.size()));
    AssertOp::create(emitter, fits, FaultKind::Exception,
                     emitter.getStringAttr(
                         "an array is not as long as its @GPUArrayLength"));
    Value memory = memoryOf(target);
    for (auto [i, descriptor] : llvm::enumerate(shape.leaves))
      leaves.push_back(emitter.widen(
          LoadOp::create(emitter, memory, emitter.valueOf(Scalar::of(i))),
          descriptor));
    return leaves;
  });
}

} // namespace mlir::jtg::importer
