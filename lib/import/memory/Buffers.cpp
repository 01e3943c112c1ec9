#include "lib/import/memory/Buffers.h"

#include "lib/import/state/Equalities.h"

namespace mlir::jtg::importer {

using Hold = Object::Hold;

static void lose(Object &object, const Shape &part) {
  if (!llvm::is_contained(object.lost, &part))
    object.lost.push_back(&part);
}

static bool needsResidents(const Findings &findings, const Shape &shape) {
  return findings.mutated.contains(&shape.root()) ||
         shape.root().hasFixedArray();
}

static Object residentOf(const Shape &shape, Value root, Scalar index,
                         Scalar linked, ArrayRef<Scalar> leaves) {
  Object resident{.type = shape.instanceOf->file->name,
                  .instanceOf = shape.instanceOf,
                  .cells = {Scalar(root), index, linked},
                  .memory = root.getType(),
                  .shape = &shape};
  llvm::append_range(resident.cells, leaves);
  return resident;
}

Slot Buffers::loadObject(const Shape &shape, Value root, Scalar index) {
  if (!needsResidents(findings, shape)) {
    Scalars leaves = layout.loadLeaves(root, index, shape);
    return tagging.orNull(layout.assemble(shape, leaves, &shape),
                          leaves.back());
  }
  // A bad index faults here, not where a field is used.
  LoadOp::create(emitter, layout.leafArrays(root, shape)[0],
                 emitter.valueOf(index));
  return tagging.orNull(
      path.add(residentOf(shape, root, index, Scalar::of(1), zerosOf(shape))),
      tagging.loadTags(root, index, shape).back());
}

void Buffers::storeObject(const Shape &shape, const Slot &array, Scalar index,
                          const Slot &value) {
  storePart({shape, storage.memoryOf(array), index}, value, Scalar::of(1));
}

/// Gives the leaves that were stored. `assigned` is 1 where the Java runs.
Scalars Buffers::storePart(const Place &place, const Slot &value,
                           Scalar assigned) {
  tagging.identify(place.root, place.shape, value, assigned);
  Scalars leaves = layout.flatten(place.shape, value, assigned);
  bool moves = !isAlreadyAt(place, value);
  noteWrite(place, value);
  evict(place, leaves.back());
  layout.storeLeaves(place, leaves);
  if (moves)
    moveIn(place, place.shape, value, place.active);
  return leaves;
}

/// The host may still hold an object that is replaced here. If the kernel can
/// have changed it, its last state goes to an array of the evicted.
void Buffers::evict(const Place &place, Scalar replacement) {
  const Shape &shape = place.shape;
  bool mayHaveChanged = llvm::any_of(findings.written, [&](const Shape *part) {
    return part != &shape && shape.contains(*part);
  });
  if (!mayHaveChanged || spaceOf(place.root.getType()) != Space::Global)
    return;
  emitter.when(
      emitter.both(place.active, tagging.hasTags(place.root)), {}, [&] {
        Scalars old = layout.loadLeaves(place.root, place.index, shape);
        Value evicted = HiddenParameters::companionOf(
            emitter, place.root, Role::Evicted, place.root.getType(),
            shape.tagPosition());
        // Once an object has moved it cannot change, so only the first one
        // counts.
        Scalar isFirst = emitter.equal(
            tagging.loadTags(evicted, place.index, shape).back(), newTag);
        Scalar leaves =
            emitter.both(emitter.flag(Condition::Gt, old.back(), newTag),
                         emitter.flag(Condition::Ne, old.back(), replacement));
        layout.storeLeaves(
            {shape, evicted, place.index, emitter.both(isFirst, leaves)}, old);
        return Scalars();
      });
}

/// Whether this is `all[i] = p`, after `p = all[i]`.
bool Buffers::isAlreadyAt(const Place &place, const Slot &value) const {
  return llvm::all_of(value.targets, [&](Target target) {
    const Object *object = path.heapObject(target);
    if (!object || !object->isResident())
      return target.isNull();
    Scalar index = object->cells[Object::Index].scalar;
    return object->shape == &place.shape && object->hold == Hold::Attached &&
           object->cells[Object::Root].scalar.value == place.root &&
           index.number == place.index.number &&
           areAlike(index.value, place.index.value);
  });
}

/// Notes that `value` now lies at `part` of a place, where `active` is 1.
void Buffers::moveIn(const Place &place, const Shape &part, const Slot &value,
                     Scalar active) {
  for (auto [position, target] : llvm::enumerate(value.targets)) {
    if (target.isNull() ||
        state.typeOf(target) != classfile::classNameOf(part.descriptor))
      continue;
    const Object *before = path.heapObject(target);
    if (!before || before->origin || before->shape ||
        before->isValueParameter ||
        (before->memory && spaceOf(before->memory) != Space::Private)) {
      state.shared.insert(&part);
      if (before && before->shape)
        state.shared.insert(before->shape);
      continue;
    }
    Object &object = state.heap.at(target.id);
    if (!object.instanceOf) {
      object.shape = &part;
      object.hold = Hold::Frozen;
      continue;
    }
    Scalar here =
        emitter.both(active, emitter.equal(value.scalar, Scalar::of(position)));
    bool becomesResident =
        needsResidents(findings, part) && !object.instanceOf->isImmutable();
    Scalars leaves =
        becomesResident && here != Scalar::of(1)
            ? layout.flatten(part, target,
                             emitter.equal(value.scalar, Scalar::of(position)))
            : zerosOf(part);
    for (const Shape &inner : part.parts)
      moveIn(place, inner, Slot(object.cells[inner.cell]), here);
    if (!becomesResident) {
      object.origin = &part.root();
      continue;
    }
    bool wasInVariable = object.wasInVariable;
    object = residentOf(part, place.root, place.index, here, leaves);
    object.wasInVariable = wasInVariable;
    if (here != Scalar::of(1))
      object.hold = Hold::MaybeDetached;
  }
}

Slot Buffers::readField(const Object &resident, size_t cell) {
  const Shape &part = resident.shape->partAt(cell);
  auto tag = [&] {
    return emitter.when(
        resident.cells[Object::Linked].scalar,
        savedLeaves(resident, part).back(), [&] {
          return Scalars{
              tagging
                  .loadTags(resident.cells[Object::Root].scalar.value,
                            resident.cells[Object::Index].scalar, part)
                  .back()};
        })[0];
  };
  if (part.instanceOf) {
    Object inner = resident;
    inner.type = part.instanceOf->file->name;
    inner.instanceOf = part.instanceOf;
    inner.shape = &part;
    inner.wasInVariable = false;
    inner.cells.resize(Object::FirstLeaf);
    llvm::append_range(inner.cells, savedLeaves(resident, part));
    return tagging.orNull(path.add(std::move(inner)), tag());
  }
  layout.checkKnown(resident, part);
  if (part.form == Shape::Form::Primitive)
    return layout.readLeaves(resident, part)[0];

  Target array;
  if (resident.hold == Hold::Attached) {
    Value rows =
        layout.memberOf(resident.cells[Object::Root].scalar.value, part);
    array = storage.addArray(
        part.descriptor,
        RowOp::create(emitter, rows,
                      emitter.valueOf(resident.cells[Object::Index].scalar)),
        Scalar::of(part.primitiveCount()));
  } else {
    array = layout.assemble(part, layout.readLeaves(resident, part), nullptr)
                .targets[0];
    state.heap.at(array.id).hold = Hold::Frozen;
  }
  Object &row = state.heap.at(array.id);
  row.shape = &part;
  row.cells[Object::Tag] = tag();
  return tagging.orNull(array, row.cells[Object::Tag].scalar);
}

/// Runs before every write through `object`, and gives whether it is allowed.
bool Buffers::checkHeld(const Object &object) {
  if (object.origin)
    findings.mutated.insert(object.origin);
  if (object.shape && llvm::any_of(state.shared, [&](const Shape *shared) {
        return (object.instanceOf || object.shape->parent) &&
               shared->contains(*object.shape);
      })) {
    path.complain(
        {"shared-object",
         "this may change an object that an earlier assignment put in a "
         "second place, and a buffer holds a copy in each",
         "store a new object there, or make the change before the "
         "assignment"});
    return false;
  }
  if (object.hold == Hold::Frozen) {
    path.complain(staleReference("writes"));
    return false;
  }
  if (object.shape && object.shape->form == Shape::Form::FixedArray)
    noteWrite({object.shape->parts.front()});
  if (object.isResident() && object.shape->form == Shape::Form::Vector &&
      object.wasInVariable)
    path.session.warnings.push_back(
        {emitter.getLoc(),
         {"vector-reference", "this writes to the buffer that holds the vector",
          "assign to the buffer's element to say so, or make a new vector to "
          "change a copy"}});
  return true;
}

void Buffers::writeField(ObjectId id, size_t cell, const Slot &value,
                         Scalar active) {
  Object &resident = state.heap.at(id);
  const Shape &part = resident.shape->partAt(cell);
  tagging.requireInArray(resident, active);
  Place place{part, resident.cells[Object::Root].scalar.value,
              resident.cells[Object::Index].scalar,
              emitter.both(active, resident.cells[Object::Linked].scalar), id};
  Scalars leaves = storePart(place, value, active);
  if (resident.hold == Hold::Attached)
    return;
  size_t first = Object::FirstLeaf + part.firstLeaf - resident.shape->firstLeaf;
  for (auto [saved, leaf] : llvm::zip_first(
           MutableArrayRef(resident.cells).slice(first, leaves.size()), leaves))
    saved = emitter.choose(active, ArrayRef<Scalar>{saved.scalar, leaf});
}

/// The residents and fixed arrays that the kernel can still reach.
SmallVector<ObjectId> Buffers::liveInBuffers() {
  path.forgetDeadLocals(path.variables(), path.call().position + 1);
  llvm::SetVector<ObjectId> reached;
  auto reach = [&](const Slot &slot) {
    for (Target target : slot.targets)
      if (target.id)
        reached.insert(target.id);
  };
  for (const Slot *root : state.roots())
    reach(*root);
  for (size_t done = 0; done < reached.size();)
    llvm::for_each(state.heap.at(reached[done++]).cells, reach);
  return llvm::filter_to_vector(reached, [&](ObjectId id) {
    const Object &object = state.heap.at(id);
    return object.isResident() || (object.shape && object.shape->parent);
  });
}

/// Readies `object` for its element being replaced, unless `missed` is 1.
void Buffers::detach(Object &object, Scalar missed, Hold hold) {
  if (object.hold == Hold::Frozen || missed == Scalar::of(1))
    return;
  if (!object.isResident())
    return lose(object, *object.shape);
  llvm::copy(layout.readLeaves(object, *object.shape),
             object.cells.begin() + Object::FirstLeaf);
  Slot &linked = object.cells[Object::Linked];
  linked = emitter.both(linked.scalar, missed);
  object.hold = hold;
}

void Buffers::noteWrite(const Place &place, const Slot &value) {
  findings.written.insert(&place.shape);
  auto isAtPlace = [&](const Object &resident) {
    return emitter.equal(resident.cells[Object::Index].scalar, place.index);
  };
  auto sharesRoot = [&](const Object &object) {
    return object.isResident() &&
           object.cells[Object::Root].scalar.value == place.root;
  };
  auto isOtherLocalArray = [&](const Object &object) {
    return object.isResident() && spaceOf(object.memory) == Space::Local &&
           llvm::is_contained(path.function.getArguments(), place.root) &&
           llvm::is_contained(path.function.getArguments(),
                              object.cells[Object::Root].scalar.value);
  };

  // `all[i] = p` replaces nothing if `p` is there already, and never changes
  // `p`.
  Scalar replaces = place.active;
  const Object *stored =
      value.targets.size() == 1 ? path.heapObject(value.targets[0]) : nullptr;
  if (stored && stored->shape == &place.shape && sharesRoot(*stored))
    replaces = emitter.both(
        replaces,
        emitter.equal(emitter.both(stored->cells[Object::Linked].scalar,
                                   isAtPlace(*stored)),
                      Scalar::of(0)));
  bool writerMayBeDetached =
      place.writer && state.heap.at(place.writer).hold != Hold::Attached;

  for (ObjectId id : liveInBuffers()) {
    Object &object = state.heap.at(id);
    if (id == place.writer ||
        (&object == stored && object.shape == &place.shape))
      continue;
    if (!place.shape.contains(*object.shape)) {
      if (object.shape->contains(place.shape) &&
          (object.hold == Hold::Frozen ||
           (object.hold != Hold::Attached && writerMayBeDetached)))
        lose(object, place.shape);
    } else if (sharesRoot(object)) {
      detach(object,
             emitter.equal(emitter.both(replaces, isAtPlace(object)),
                           Scalar::of(0)),
             Hold::MaybeDetached);
    } else if (!isOtherLocalArray(object)) {
      detach(object, Scalar::of(0), Hold::Frozen);
    }
  }
}

/// Past a barrier, this work-item sees whatever the kernel writes anywhere.
void Buffers::noteBarrier() {
  for (ObjectId id : liveInBuffers()) {
    Object &object = state.heap.at(id);
    for (const Shape *written : findings.written)
      if (written->contains(*object.shape))
        detach(object, Scalar::of(0), Hold::Frozen);
    for (const Shape *written : findings.written)
      if (object.hold == Hold::Frozen && written != object.shape &&
          object.shape->contains(*written))
        lose(object, *written);
  }
}

} // namespace mlir::jtg::importer
