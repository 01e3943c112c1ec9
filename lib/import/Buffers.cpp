// References to the vectors and structs in buffers.
//
// In Java, `p = all[i]` refers to an object: writes through `p` show in the
// array, and `p` keeps its values when `all[i]` is assigned. A buffer has only
// values. If a kernel never writes through such a reference, a copy does.
//
// Otherwise `p` is a *resident*: a buffer and an index. Before an assignment
// that may hit its element, its values are saved in its cells, and `Linked`
// says whether it missed. Where that cannot be told (the assignment is to a
// parameter that may be the same array, or is another work-item's), `p` is
// *frozen*: the saved values are right either way, until someone writes that
// field. Any use whose result would hang on the answer is refused.
//
// An object that the kernel made becomes a resident when it is stored. One that
// lay in a buffer before is then in two places, and a change to either would
// have to show in both, so from there on such a change is refused.

#include "lib/import/Translator.h"

namespace mlir::jtg::importer {

using Hold = Object::Hold;

static Refusal staleReference(StringRef use) {
  return {
      "stale-reference",
      "this " + use.str() +
          " an object from a buffer whose element may have been replaced since",
      "index the array again, or copy the values into variables earlier"};
}

static void lose(Object &object, const Shape &part) {
  if (!llvm::is_contained(object.lost, &part))
    object.lost.push_back(&part);
}

static Scalars savedLeaves(const Object &resident, const Shape &part) {
  return llvm::map_to_vector<4>(
      ArrayRef(resident.cells)
          .slice(Object::FirstLeaf + part.firstLeaf - resident.shape->firstLeaf,
                 part.leaves.size()),
      [](const Slot &cell) { return cell.scalar; });
}

const Object *Translator::heapObject(Target target) const {
  return target.id ? &state.heap.at(target.id) : nullptr;
}

const Shape *Translator::elementsOf(const Slot &array) const {
  const Object *object = heapObject(array.targets[0]);
  return object && object->shape && !object->shape->parent ? object->shape
                                                           : nullptr;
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

Slot Translator::loadObject(const Shape &shape, Value root, Scalar index) {
  if (!needsResidents(findings, shape)) {
    Scalars leaves = loadLeaves(root, index, shape);
    return orNull(assemble(shape, leaves, &shape), leaves.back());
  }
  // A bad index faults here, not where a field is used.
  LoadOp::create(emitter, leafArrays(root, shape)[0], emitter.valueOf(index));
  return orNull(
      add(residentOf(shape, root, index, Scalar::of(1), zerosOf(shape))),
      loadTags(root, index, shape).back());
}

void Translator::storeObject(const Shape &shape, const Slot &array,
                             Scalar index, const Slot &value) {
  storePart({shape, memoryOf(array), index}, value, Scalar::of(1));
}

/// Gives the leaves that were stored. `assigned` is 1 where the Java runs.
Scalars Translator::storePart(const Place &place, const Slot &value,
                              Scalar assigned) {
  identify(place.root, place.shape, value, assigned);
  Scalars leaves = flatten(place.shape, value, assigned);
  bool moves = !isAlreadyAt(place, value);
  noteWrite(place, value);
  evict(place, leaves.back());
  storeLeaves(place, leaves);
  if (moves)
    moveIn(place, place.shape, value, place.active);
  return leaves;
}

/// Whether two values are sure to be equal, being computed alike.
static bool areAlike(Value lhs, Value rhs, unsigned depth = 0) {
  constexpr unsigned deepest = 8;
  Operation *left = lhs ? lhs.getDefiningOp() : nullptr;
  Operation *right = rhs ? rhs.getDefiningOp() : nullptr;
  if (lhs == rhs || !left || !right || depth == deepest)
    return lhs == rhs;
  return isPure(left) && !isa<UnrealizedConversionCastOp>(left) &&
         OperationEquivalence::isEquivalentTo(
             left, right,
             [&](Value first, Value second) {
               return success(areAlike(first, second, depth + 1));
             },
             nullptr, OperationEquivalence::IgnoreLocations);
}

/// Whether this is `all[i] = p`, after `p = all[i]`.
bool Translator::isAlreadyAt(const Place &place, const Slot &value) const {
  return llvm::all_of(value.targets, [&](Target target) {
    const Object *object = heapObject(target);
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
void Translator::moveIn(const Place &place, const Shape &part,
                        const Slot &value, Scalar active) {
  for (auto [position, target] : llvm::enumerate(value.targets)) {
    if (target.isNull() ||
        state.typeOf(target) != classfile::classNameOf(part.descriptor))
      continue;
    const Object *before = heapObject(target);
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
            ? flatten(part, target,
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

Scalars Translator::readLeaves(const Object &resident, const Shape &part) {
  return emitter.when(
      resident.cells[Object::Linked].scalar, savedLeaves(resident, part), [&] {
        return loadLeaves(resident.cells[Object::Root].scalar.value,
                          resident.cells[Object::Index].scalar, part);
      });
}

void Translator::checkKnown(const Object &object, const Shape &part) {
  if (llvm::any_of(object.lost, [&](const Shape *lost) {
        return lost->contains(part) || part.contains(*lost);
      }))
    complain(staleReference("reads"));
}

Slot Translator::readField(const Object &resident, size_t cell) {
  const Shape &part = resident.shape->partAt(cell);
  auto tag = [&] {
    return emitter.when(
        resident.cells[Object::Linked].scalar,
        savedLeaves(resident, part).back(), [&] {
          return Scalars{loadTags(resident.cells[Object::Root].scalar.value,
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
    return orNull(add(std::move(inner)), tag());
  }
  checkKnown(resident, part);
  if (part.form == Shape::Form::Primitive)
    return readLeaves(resident, part)[0];

  Target array;
  if (resident.hold == Hold::Attached) {
    Value rows = memberOf(resident.cells[Object::Root].scalar.value, part);
    array = addArray(
        part.descriptor,
        RowOp::create(emitter, rows,
                      emitter.valueOf(resident.cells[Object::Index].scalar)),
        Scalar::of(part.primitiveCount()));
  } else {
    array = assemble(part, readLeaves(resident, part), nullptr).targets[0];
    state.heap.at(array.id).hold = Hold::Frozen;
  }
  Object &row = state.heap.at(array.id);
  row.shape = &part;
  row.cells[Object::Tag] = tag();
  return orNull(array, row.cells[Object::Tag].scalar);
}

/// Runs before every write through `object`, and gives whether it is allowed.
bool Translator::checkHeld(const Object &object) {
  if (object.origin)
    findings.mutated.insert(object.origin);
  if (object.shape && llvm::any_of(state.shared, [&](const Shape *shared) {
        return (object.instanceOf || object.shape->parent) &&
               shared->contains(*object.shape);
      })) {
    complain({"shared-object",
              "this may change an object that an earlier assignment put in a "
              "second place, and a buffer holds a copy in each",
              "store a new object there, or make the change before the "
              "assignment"});
    return false;
  }
  if (object.hold == Hold::Frozen) {
    complain(staleReference("writes"));
    return false;
  }
  if (object.shape && object.shape->form == Shape::Form::FixedArray)
    noteWrite({object.shape->parts.front()});
  if (object.isResident() && object.shape->form == Shape::Form::Vector &&
      object.wasInVariable)
    session.warnings.push_back(
        {emitter.getLoc(),
         {"vector-reference", "this writes to the buffer that holds the vector",
          "assign to the buffer's element to say so, or make a new vector to "
          "change a copy"}});
  return true;
}

void Translator::writeField(ObjectId id, size_t cell, const Slot &value,
                            Scalar active) {
  Object &resident = state.heap.at(id);
  const Shape &part = resident.shape->partAt(cell);
  requireInArray(resident, active);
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
SmallVector<ObjectId> Translator::liveInBuffers() {
  forgetDeadLocals(variables(), call().position + 1);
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
void Translator::detach(Object &object, Scalar missed, Hold hold) {
  if (object.hold == Hold::Frozen || missed == Scalar::of(1))
    return;
  if (!object.isResident())
    return lose(object, *object.shape);
  llvm::copy(readLeaves(object, *object.shape),
             object.cells.begin() + Object::FirstLeaf);
  Slot &linked = object.cells[Object::Linked];
  linked = emitter.both(linked.scalar, missed);
  object.hold = hold;
}

void Translator::noteWrite(const Place &place, const Slot &value) {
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
           llvm::is_contained(function.getArguments(), place.root) &&
           llvm::is_contained(function.getArguments(),
                              object.cells[Object::Root].scalar.value);
  };

  // `all[i] = p` replaces nothing if `p` is there already, and never changes
  // `p`.
  Scalar replaces = place.active;
  const Object *stored =
      value.targets.size() == 1 ? heapObject(value.targets[0]) : nullptr;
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
void Translator::noteBarrier() {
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
