#include "lib/import/memory/Tags.h"

namespace mlir::jtg::importer {

Value Tags::tagsOf(Value root) {
  // An alias that is passed by value is a scalar.
  Space space = isa<ArrayType>(root.getType()) ? spaceOf(root.getType())
                                               : Space::Constant;
  return HiddenParameters::companionOf(
      emitter, root, Role::Tags, ArrayType::get(emitter.getI32Type(), space));
}

Scalar Tags::hasTags(Value root) {
  return emitter.flag(Condition::Ne, {LengthOp::create(emitter, tagsOf(root))},
                      Scalar::of(0));
}

Scalar Tags::tagIndex(Scalar index, const Shape &shape, size_t tag) {
  Scalar first =
      emitter.compute({Op::Mul}, index, Scalar::of(shape.root().tagCount()));
  return emitter.compute(
      {Op::Add}, first,
      Scalar::of(shape.tagPosition() + 1 - shape.tagCount() + tag));
}

Scalars Tags::loadTags(Value root, Scalar index, const Shape &shape) {
  Scalars tags(shape.tagCount(), newTag);
  if (tags.empty())
    return tags;
  return emitter.when(hasTags(root), tags, [&] {
    Scalars loaded;
    for (size_t tag = 0; tag < tags.size(); ++tag)
      loaded.push_back(
          {LoadOp::create(emitter, tagsOf(root),
                          emitter.valueOf(tagIndex(index, shape, tag)))});
    return loaded;
  });
}

void Tags::storeTags(Value root, Scalar index, const Shape &shape,
                     ArrayRef<Scalar> tags) {
  if (tags.empty())
    return;
  Scalar tagged = hasTags(root);
  Scalar withoutNull = Scalar::of(1);
  for (Scalar tag : tags)
    withoutNull =
        emitter.both(withoutNull, emitter.flag(Condition::Ne, tag, nullTag));
  if (withoutNull != Scalar::of(1))
    AssertOp::create(
        emitter,
        emitter.compare(Condition::Ne,
                        emitter.compute({Op::Or}, tagged, withoutNull),
                        Scalar::of(0)),
        FaultKind::Null,
        emitter.getStringAttr("only a Java array can hold null, or an object "
                              "with a null field"));
  emitter.when(tagged, {}, [&] {
    for (auto [position, tag] : llvm::enumerate(tags))
      StoreOp::create(emitter, emitter.valueOf(tag), tagsOf(root),
                      emitter.valueOf(tagIndex(index, shape, position)));
    return Scalars();
  });
}

Slot Tags::orNull(const Slot &object, Scalar tag) {
  return emitter.choose(emitter.equal(tag, nullTag),
                        ArrayRef<Slot>{object, Target()});
}

/// Takes any object but a resident, whose tag is among its leaves.
Scalar Tags::tagOf(Target target) {
  return target.fixed ? path.live.tagOf(*target.fixed)
                      : state.heap.at(target.id).cells.back().scalar;
}

/// Numbers the new objects in `value` that can change, before they are stored,
/// so that one which is stored twice comes back as one.
void Tags::identify(Value root, const Shape &shape, const Slot &value,
                    Scalar active) {
  for (auto [position, target] : llvm::enumerate(value.targets)) {
    const Object *known = path.heapObject(target);
    if (!known || known->shape || known->origin || known->isValueParameter ||
        known->type != classfile::classNameOf(shape.descriptor))
      continue;
    Scalar here =
        emitter.both(active, emitter.equal(value.scalar, Scalar::of(position)));
    Object &object = state.heap.at(target.id);
    if (object.instanceOf)
      for (const Shape &part : shape.parts)
        identify(root, part, Slot(object.cells[part.cell]), here);
    if (object.instanceOf && object.instanceOf->isImmutable())
      continue;
    Scalar tag = object.cells.back().scalar;
    Scalar isNeeded = emitter.both(here, emitter.equal(tag, newTag));
    object.cells.back() =
        emitter.when(emitter.both(isNeeded, hasTags(root)), tag, [&] {
          Value earlier = AtomicOp::create(
              emitter, emitter.getI32Type(), AtomicKind::Add,
              emitter.valueOf(Scalar::of(1)), path.hidden.counter(),
              emitter.valueOf(Scalar::of(0)));
          // After 2^30 stores the numbers repeat, but stay negative.
          Scalar count =
              emitter.compute({Op::And}, earlier, Scalar::of((1 << 30) - 1));
          return Scalars{emitter.compute({Op::Sub}, Scalar::of(-2), count)};
        })[0];
  }
}

/// A change to one of the host's objects after its eviction could not reach it.
void Tags::requireInArray(const Object &resident, Scalar active) {
  if (resident.hold == Object::Hold::Attached)
    return;
  Scalar isLost = emitter.both(
      emitter.both(active, emitter.equal(resident.cells[Object::Linked].scalar,
                                         Scalar::of(0))),
      emitter.flag(Condition::Gt, resident.cells.back().scalar, newTag));
  if (isLost != Scalar::of(0))
    AssertOp::create(
        emitter, emitter.compare(Condition::Eq, isLost, Scalar::of(0)),
        FaultKind::Exception,
        emitter.getStringAttr("java.lang.UnsupportedOperationException: a "
                              "kernel cannot change an object after replacing "
                              "it in its array"));
}

} // namespace mlir::jtg::importer
