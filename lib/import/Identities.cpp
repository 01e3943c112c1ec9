// Which of the host's objects lies where in a buffer, and where null does.
//
// A buffer holds only primitives. For a Java array, a second array holds a
// *tag* for each object of each element:
//
//   above 0    one of the host's objects
//   0          a new object, which is in no other place
//   -1         null
//   below -1   a new object, by the count of those that were stored before it
//
// Tags move with their objects, so the host can tell a field that was changed
// from an element that was replaced. Any other memory has no tags: the second
// array is empty, and the fast entry points drop all that is built here.

#include "lib/import/Translator.h"

namespace mlir::jtg::importer {

static Scalar flagOf(Emitter &emitter, Condition condition, Scalar lhs,
                     Scalar rhs) {
  if (lhs.isConstant() && rhs.isConstant())
    return Scalar::of(holds(condition, lhs.asInt(), rhs.asInt()));
  return emitter.widen(emitter.compare(condition, lhs, rhs), 'Z');
}

Value Translator::tagsOf(Value root) {
  // An alias that is passed by value is a scalar.
  Space space = isa<ArrayType>(root.getType()) ? spaceOf(root.getType())
                                               : Space::Constant;
  return HiddenParameters::companionOf(
      emitter, root, Role::Tags, ArrayType::get(emitter.getI32Type(), space));
}

Scalar Translator::hasTags(Value root) {
  return flagOf(emitter, Condition::Ne,
                {LengthOp::create(emitter, tagsOf(root))}, Scalar::of(0));
}

Scalar Translator::tagIndex(Scalar index, const Shape &shape, size_t tag) {
  Scalar first =
      emitter.compute({Op::Mul}, index, Scalar::of(shape.root().tagCount()));
  return emitter.compute(
      {Op::Add}, first,
      Scalar::of(shape.tagPosition() + 1 - shape.tagCount() + tag));
}

Scalars Translator::loadTags(Value root, Scalar index, const Shape &shape) {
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

void Translator::storeTags(Value root, Scalar index, const Shape &shape,
                           ArrayRef<Scalar> tags) {
  if (tags.empty())
    return;
  Scalar tagged = hasTags(root);
  Scalar withoutNull = Scalar::of(1);
  for (Scalar tag : tags)
    withoutNull =
        emitter.both(withoutNull, flagOf(emitter, Condition::Ne, tag, nullTag));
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

Slot Translator::orNull(const Slot &object, Scalar tag) {
  return emitter.choose(emitter.equal(tag, nullTag),
                        ArrayRef<Slot>{object, Target()});
}

/// Takes any object but a resident, whose tag is among its leaves.
Scalar Translator::tagOf(Target target) {
  return target.fixed ? live.tagOf(*target.fixed)
                      : state.heap.at(target.id).cells.back().scalar;
}

/// Numbers the new objects in `value` that can change, before they are stored,
/// so that one which is stored twice comes back as one.
void Translator::identify(Value root, const Shape &shape, const Slot &value,
                          Scalar active) {
  for (auto [position, target] : llvm::enumerate(value.targets)) {
    const Object *known = heapObject(target);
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
          Value earlier =
              AtomicOp::create(emitter, emitter.getI32Type(), AtomicKind::Add,
                               emitter.valueOf(Scalar::of(1)), hidden.counter(),
                               emitter.valueOf(Scalar::of(0)));
          // After 2^30 stores the numbers repeat, but stay negative.
          Scalar count =
              emitter.compute({Op::And}, earlier, Scalar::of((1 << 30) - 1));
          return Scalars{emitter.compute({Op::Sub}, Scalar::of(-2), count)};
        })[0];
  }
}

/// The host may still hold an object that is replaced here. If the kernel can
/// have changed it, its last state goes to an array of the evicted.
void Translator::evict(const Place &place, Scalar replacement) {
  const Shape &shape = place.shape;
  bool mayHaveChanged = llvm::any_of(findings.written, [&](const Shape *part) {
    return part != &shape && shape.contains(*part);
  });
  if (!mayHaveChanged || spaceOf(place.root.getType()) != Space::Global)
    return;
  emitter.when(emitter.both(place.active, hasTags(place.root)), {}, [&] {
    Scalars old = loadLeaves(place.root, place.index, shape);
    Value evicted = HiddenParameters::companionOf(
        emitter, place.root, Role::Evicted, place.root.getType(),
        shape.tagPosition());
    // Once an object has moved it cannot change, so only the first one counts.
    Scalar isFirst =
        emitter.equal(loadTags(evicted, place.index, shape).back(), newTag);
    Scalar leaves =
        emitter.both(flagOf(emitter, Condition::Gt, old.back(), newTag),
                     flagOf(emitter, Condition::Ne, old.back(), replacement));
    storeLeaves({shape, evicted, place.index, emitter.both(isFirst, leaves)},
                old);
    return Scalars();
  });
}

/// A change to one of the host's objects after its eviction could not reach it.
void Translator::requireInArray(const Object &resident, Scalar active) {
  if (resident.hold == Object::Hold::Attached)
    return;
  Scalar isLost = emitter.both(
      emitter.both(active, emitter.equal(resident.cells[Object::Linked].scalar,
                                         Scalar::of(0))),
      flagOf(emitter, Condition::Gt, resident.cells.back().scalar, newTag));
  if (isLost != Scalar::of(0))
    AssertOp::create(
        emitter, emitter.compare(Condition::Eq, isLost, Scalar::of(0)),
        FaultKind::Exception,
        emitter.getStringAttr("java.lang.UnsupportedOperationException: a "
                              "kernel cannot change an object after replacing "
                              "it in its array"));
}

} // namespace mlir::jtg::importer
