// Arrays. One of primitives is a run of memory. One of references is an object
// with a cell for each element, so indexing it chooses among the cells.

#include "lib/import/Translator.h"

namespace mlir::jtg::importer {

/// The most elements, and the most references, that one `new` may make.
static constexpr int64_t maxElements = 1 << 20;
static constexpr int64_t maxReferences = 1024;

static bool holdsPrimitives(StringRef arrayType) {
  return arrayType.size() == 2;
}

Target Translator::addArray(StringRef type, Value root, Scalar length) {
  return add({.type = type,
              .cells = {Scalar(root), Scalar::of(0), length, newTag},
              .memory = root.getType()});
}

/// Lays the innermost arrays one after another in `root`.
Target Translator::addNested(StringRef type, ArrayRef<int32_t> lengths,
                             Value root, int32_t &offset) {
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
  return add(std::move(array));
}

void Translator::createArray(StringRef type, ArrayRef<Slot> operands) {
  SmallVector<int32_t> lengths;
  for (const Slot &length : operands) {
    if (!length.scalar.isConstant())
      return refuse({"array-size",
                     "the length of a new array must be known when compiling",
                     "make it as long as it can ever need to be, or pass a "
                     "scratch array as a parameter"});
    lengths.push_back(length.scalar.asInt());
    if (lengths.back() < 0)
      return fault(FaultKind::Exception,
                   "java.lang.NegativeArraySizeException");
  }
  int64_t count = 1;
  for (auto [depth, length] : llvm::enumerate(lengths)) {
    count *= length;
    bool primitive = holdsPrimitives(type.drop_front(depth));
    if (int64_t limit = primitive ? maxElements : maxReferences; count > limit)
      return refuse({"too-large",
                     "a kernel can make an array of at most " +
                         std::to_string(limit) +
                         (primitive ? " numbers" : " objects or rows") +
                         ", not " + std::to_string(count),
                     "pass a scratch array as a parameter"});
  }
  Value root;
  if (StringRef row = type.drop_front(lengths.size() - 1); holdsPrimitives(row))
    root =
        AllocOp::create(emitter,
                        ArrayType::get(storedType(emitter.getContext(), row[1]),
                                       Space::Private),
                        count);
  int32_t offset = 0;
  push(addNested(type, lengths, root, offset));
}

/// Gives whether the instruction can go ahead. If not, it has been dealt with.
bool Translator::checkArray(const Instruction &instruction, Slot &array) {
  if (!requireNonNull(array))
    return false;
  StringRef first = state.typeOf(array.targets[0]);
  for (Target target : array.targets) {
    StringRef type = state.typeOf(target);
    if (!isArrayFor(type, instruction) ||
        (type != first && (holdsPrimitives(type) || holdsPrimitives(first)))) {
      refuse(Refusal::invalid("a '" + spellClass(type) +
                              "' is used as an array of another type"));
      return false;
    }
    const Object *object = heapObject(target);
    const Shape *elements = elementsOf(target);
    if (instruction.op != Op::ArrayLength &&
        (elements != elementsOf(array) ||
         (elements &&
          object->memory != heapObject(array.targets[0])->memory))) {
      refuse({"address-space",
              "this may be any of several arrays of objects that lie in "
              "different kinds of memory",
              "index each array in its own branch"});
      return false;
    }
    if (object && object->shape && instruction.op != Op::ArrayLength)
      checkKnown(*object, *object->shape);
  }
  return true;
}

size_t Translator::cellCount(Target array) const {
  return array.fixed ? array.fixed->length()
                     : state.heap.at(array.id).cells.size();
}

Scalar Translator::lengthOf(const Slot &array) {
  auto length = [&](Target target) -> Slot {
    if (target.fixed)
      return live.lengthOf(*target.fixed, array.targets.size() == 1);
    return state.heap.at(target.id).memory ? readCell(target, Object::Length)
                                           : Scalar::of(cellCount(target));
  };
  return live.choose(array.scalar, llvm::map_to_vector(array.targets, length))
      .scalar;
}

Value Translator::memoryOf(const Slot &array) {
  // Constant arrays lie end to end in one table, and live ones in one
  // parameter.
  SmallVector<Target> tables;
  SmallVector<const StaticObject *> pooled;
  auto isLive = [&](Target target) {
    return target.fixed && live.hasLiveElements(*target.fixed);
  };
  for (Target target : array.targets) {
    if (isLive(target))
      pooled.push_back(target.fixed);
    else if (target.fixed)
      tables.push_back(target);
  }
  SmallVector<Scalar> roots;
  SmallVector<Scalar> offsets;
  bool needsSlice = tables.size() > 1 || pooled.size() > 1;
  Value table =
      tables.empty() ? Value() : emitter.arrayOf(session.tables.get(tables));
  Value pool = pooled.empty() ? Value() : live.elementsOf(pooled);
  Scalar poolOffset;
  if (pool)
    poolOffset = live.startOf(pooled, emitter.restrict(array, isLive).scalar);
  size_t tableOffset = 0;
  for (Target target : array.targets) {
    if (isLive(target)) {
      roots.push_back(pool);
      offsets.push_back(poolOffset);
    } else if (target.fixed) {
      roots.push_back(table);
      offsets.push_back(Scalar::of(tableOffset));
      tableOffset += target.fixed->length();
    } else {
      roots.push_back(readCell(target, Object::Root).scalar);
      offsets.push_back(readCell(target, Object::Offset).scalar);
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
  return SliceOp::create(emitter, root, offset,
                         emitter.valueOf(lengthOf(array)));
}

/// An array of references has no memory, so a load from a table of its length
/// stands in for it. That way a fault has the index and the length.
void Translator::checkIndex(const Slot &array, Scalar index) {
  auto lengths = llvm::map_to_vector(
      array.targets, [&](Target target) { return cellCount(target); });
  if (index.isConstant() && index.number.bits < *llvm::min_element(lengths))
    return;
  std::vector<uint64_t> zeros(*llvm::max_element(lengths));
  Value standIn =
      emitter.arrayOf(session.tables.get("bounds", emitter.getI8Type(), zeros));
  if (!llvm::all_equal(lengths))
    standIn = SliceOp::create(emitter, standIn, emitter.valueOf(Scalar::of(0)),
                              emitter.valueOf(lengthOf(array)));
  LoadOp::create(emitter, standIn, emitter.valueOf(index));
}

void Translator::loadElement(const Slot &array, Scalar index) {
  Target first = array.targets[0];
  if (StringRef type = state.typeOf(first); holdsPrimitives(type)) {
    if (array.targets.size() == 1 && first.fixed && index.isConstant())
      if (auto known = live.knownElement(*first.fixed, index.number.bits))
        return push(*known);
    Value memory = memoryOf(array);
    Value element = LoadOp::create(emitter, memory, emitter.valueOf(index),
                                   indicesAreTested);
    return push(Scalar(emitter.widen(element, type[1])));
  }

  if (const Shape *shape = elementsOf(array))
    return push(loadObject(*shape, memoryOf(array), index));

  checkIndex(array, index);
  auto element = [&](Target target) {
    size_t count = cellCount(target);
    if (index.isConstant() || count == 0)
      return index.number.bits < count ? readCell(target, index.number.bits)
                                       : Slot(Target());
    return live.choose(index,
                       llvm::map_to_vector(llvm::seq(count), [&](size_t cell) {
                         return readCell(target, cell);
                       }));
  };
  push(emitter.choose(array.scalar,
                      llvm::map_to_vector(array.targets, element)));
}

void Translator::storeElement(const Slot &array, Scalar index,
                              const Slot &value) {
  StringRef type = state.typeOf(array.targets[0]);
  if (const Shape *shape = elementsOf(array))
    return storeObject(*shape, array, index, value);
  if (!holdsPrimitives(type))
    return storeReference(array, index, value);
  Value memory = memoryOf(array);
  Value element = emitter.narrow(value.scalar, type[1]);
  StoreOp::create(emitter, element, memory, emitter.valueOf(index));
}

void Translator::storeReference(const Slot &array, Scalar index,
                                const Slot &value) {
  size_t count = 0;
  for (Target target : array.targets) {
    count = std::max(count, cellCount(target));
    StringRef element =
        classfile::classNameOf(state.typeOf(target).drop_front());
    for (Target stored : value.targets)
      if (!stored.isNull() &&
          program.isSubtype(state.typeOf(stored), element) != true)
        return refuse({"array-store",
                       "a '" + spellClass(state.typeOf(stored)) +
                           "' may be stored in an array of '" +
                           spellClass(element) + "'",
                       "create the array with an element type that fits"});
  }
  checkIndex(array, index);
  if (index.isConstant())
    return writeCell(array, index.number.bits, value);
  for (size_t cell = 0; cell < count; ++cell)
    writeCell(array, cell, value, emitter.equal(index, Scalar::of(cell)));
}

void Translator::cloneArray(const Slot &array) {
  StringRef type = state.typeOf(array.targets[0]);
  if (holdsPrimitives(type)) {
    std::string descriptor = ("(" + type + "I)" + type).str();
    Found<Class> arrays = program.findClass("java/util/Arrays");
    if (!arrays)
      return refuse(arrays.why());
    Slot arguments[] = {array, lengthOf(array)};
    return invoke(arrays->file->findMethod("copyOf", descriptor), arguments);
  }
  if (elementsOf(array))
    return createArray(type, {lengthOf(array)});
  auto copy = [&](Target target) {
    Object object{state.typeOf(target)};
    for (size_t cell = 0; cell < cellCount(target); ++cell)
      object.cells.push_back(readCell(target, cell));
    return add(std::move(object));
  };
  Slot copies = array;
  llvm::transform(array.targets, copies.targets.begin(), copy);
  push(copies);
}

} // namespace mlir::jtg::importer
