#include "lib/import/memory/Arrays.h"

#include "lib/import/state/Equalities.h"

namespace mlir::jtg::importer {

/// The most elements, and the most references, that one `new` may make.
static constexpr int64_t maxElements = 1 << 20;
static constexpr int64_t maxReferences = 1024;

void Arrays::createArray(StringRef type, ArrayRef<Slot> operands) {
  SmallVector<int32_t> lengths;
  for (const Slot &operand : operands) {
    Scalar length = cancelTerms(operand.scalar);
    if (graph.requestConstant(length))
      return path.pushRefused();
    if (!length.isConstant())
      return path.refuse(
          {"array-size",
           "the length of a new array must be known when compiling",
           "make it as long as it can ever need to be, or give each work-item "
           "its own part of an array that the host has made"});
    lengths.push_back(length.asInt());
    if (lengths.back() < 0)
      return path.fault(FaultKind::Exception,
                        "java.lang.NegativeArraySizeException");
  }
  int64_t count = 1;
  for (auto [depth, length] : llvm::enumerate(lengths)) {
    count *= length;
    bool primitive = holdsPrimitives(type.drop_front(depth));
    if (int64_t limit = primitive ? maxElements : maxReferences; count > limit)
      return path.refuse({"too-large",
                          "a kernel can make an array of at most " +
                              std::to_string(limit) +
                              (primitive ? " numbers" : " objects or rows") +
                              ", not " + std::to_string(count),
                          "give each work-item its own part of an array that "
                          "the host has made"});
  }
  Value root;
  if (StringRef row = type.drop_front(lengths.size() - 1); holdsPrimitives(row))
    root =
        AllocOp::create(emitter,
                        ArrayType::get(storedType(emitter.getContext(), row[1]),
                                       Space::Private),
                        count);
  int32_t offset = 0;
  path.push(storage.addNested(type, lengths, root, offset));
}

/// Gives whether the instruction can go ahead. If not, it has been dealt with.
bool Arrays::checkArray(const Instruction &instruction, Slot &array) {
  if (!path.requireNonNull(array))
    return false;
  StringRef first = state.typeOf(array.targets[0]);
  for (Target target : array.targets) {
    StringRef type = state.typeOf(target);
    if (!isArrayFor(type, instruction) ||
        (type != first && (holdsPrimitives(type) || holdsPrimitives(first)))) {
      path.refuse(Refusal::invalid("a '" + spellClass(type) +
                                   "' is used as an array of another type"));
      return false;
    }
    const Object *object = path.heapObject(target);
    const Shape *elements = storage.elementsOf(target);
    if (instruction.op != Op::ArrayLength &&
        (elements != storage.elementsOf(array) ||
         (elements &&
          object->memory != path.heapObject(array.targets[0])->memory))) {
      path.refuse({"address-space",
                   "this may be any of several arrays of objects that lie in "
                   "different kinds of memory",
                   "index each array in its own branch"});
      return false;
    }
    if (object && object->shape && instruction.op != Op::ArrayLength)
      layout.checkKnown(*object, *object->shape);
  }
  return true;
}

void Arrays::loadElement(const Slot &array, Scalar index) {
  Target first = array.targets[0];
  if (StringRef type = state.typeOf(first); holdsPrimitives(type)) {
    if (array.targets.size() == 1 && first.fixed && !first.fixed->node &&
        index.isConstant())
      if (auto known = path.live.knownElement(*first.fixed, index.number.bits))
        return path.push(*known);
    auto [memory, at, isChecked] = storage.elementOf(array, index);
    Value element =
        LoadOp::create(emitter, memory, at, isChecked || path.indicesAreTested);
    return path.push(Scalar(emitter.widen(element, type[1])));
  }

  if (const Shape *shape = storage.elementsOf(array))
    return path.push(
        buffers.loadObject(*shape, storage.memoryOf(array), index));

  storage.checkIndex(array, index);
  auto element = [&](Target target) {
    // The index is checked only for the array that the reference chooses.
    if (state.nodeOf(target))
      return graph.readElement(
          target, emitter.choose(emitter.same(array, target),
                                 ArrayRef<Scalar>{Scalar::of(0), index}));
    size_t count = storage.cellCount(target);
    if (index.isConstant() || count == 0)
      return index.number.bits < count
                 ? objects.readCell(target, index.number.bits)
                 : Slot(Target());
    return path.live.choose(
        index, llvm::map_to_vector(llvm::seq(count), [&](size_t cell) {
          return objects.readCell(target, cell);
        }));
  };
  path.push(graph.mergeRows(emitter.choose(
      array.scalar, llvm::map_to_vector(array.targets, element))));
}

void Arrays::storeElement(const Slot &array, Scalar index, const Slot &value) {
  StringRef type = state.typeOf(array.targets[0]);
  if (const Shape *shape = storage.elementsOf(array))
    return buffers.storeObject(*shape, array, index, value);
  if (!holdsPrimitives(type))
    return storeReference(array, index, value);
  auto [memory, at, isChecked] = storage.elementOf(array, index);
  Value element = emitter.narrow(value.scalar, type[1]);
  StoreOp::create(emitter, element, memory, at,
                  isChecked || path.indicesAreTested);
}

void Arrays::storeReference(const Slot &array, Scalar index,
                            const Slot &value) {
  size_t count = 0;
  for (Target target : array.targets) {
    count = std::max(count, storage.cellCount(target));
    StringRef element =
        classfile::classNameOf(state.typeOf(target).drop_front());
    for (Target stored : value.targets)
      if (!stored.isNull() &&
          program.isSubtype(state.typeOf(stored), element) != true)
        return path.refuse({"array-store",
                            "a '" + spellClass(state.typeOf(stored)) +
                                "' may be stored in an array of '" +
                                spellClass(element) + "'",
                            "create the array with an element type that fits"});
  }
  storage.checkIndex(array, index);
  for (Target target : array.targets)
    if (state.nodeOf(target))
      emitter.when(emitter.same(array, target), {}, [&] {
        graph.writeElement(target, index, value);
        return Scalars();
      });
  if (index.isConstant())
    return objects.writeCell(array, index.number.bits, value);
  for (size_t cell = 0; cell < count; ++cell)
    objects.writeCell(array, cell, value,
                      emitter.equal(index, Scalar::of(cell)));
}

void Arrays::cloneArray(const Slot &array) {
  StringRef type = state.typeOf(array.targets[0]);
  auto isOfUnknownLength = [&](Target target) {
    return state.nodeOf(target) && state.nodeOf(target)->length < 0;
  };
  if (storage.elementsOf(array) ||
      llvm::any_of(array.targets, isOfUnknownLength))
    return createArray(type, {storage.lengthOf(array)});
  auto copy = [&](Target target) {
    Object object{state.typeOf(target)};
    for (size_t cell = 0; cell < storage.cellCount(target); ++cell)
      object.cells.push_back(objects.readCell(target, cell));
    return path.add(std::move(object));
  };
  Slot copies = array;
  llvm::transform(array.targets, copies.targets.begin(), copy);
  path.push(copies);
}

} // namespace mlir::jtg::importer
