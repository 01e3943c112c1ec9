#include "lib/import/StoredValues.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::jtg::importer {

/// The states of a place. An enum's constant adds its ordinal to the last.
enum : int32_t { Unchanged, HoldsNull, HoldsObject };
/// A record that holds its own class would have no end of columns.
static constexpr unsigned maxStoredDepth = 4;
/// Stands for the class of a link that only null is stored in.
static constexpr StringLiteral onlyNull = "Ljava/lang/Object;";

static const Class &withoutBody(const Class &type) {
  return type.isEnum() && !type.superclass->isLibrary ? *type.superclass : type;
}

static std::string descriptorOf(const Class &type) {
  return ("L" + type.file->name + ";").str();
}

static GraphLeaf partOf(GraphLeaf leaf, const Field &field) {
  leaf.part += "." + field.name.str();
  leaf.type = field.descriptor;
  return leaf;
}

static Refusal notStorable(const Twine &name, const Twine &what) {
  return {"reference-write",
          ("a kernel cannot store " + what + " in '" + name + "'").str(),
          "change the fields or elements of the object that is there; a kernel "
          "can store only null, an enum's constant, or an object of one class "
          "whose fields are all final and hold such values or numbers"};
}

/// Gives null after complaining, or if `value` can only be null.
const Class *StoredValues::classOfStored(const Slot &value, const Twine &name) {
  const Class *found = nullptr;
  for (Target target : llvm::make_filter_range(value.targets, isNotNull)) {
    const Class *type = state.classOf(target);
    if (!type || isLambda(*type) || type->incomplete ||
        type->file->name == objectClass ||
        (!type->isEnum() && !type->isImmutable())) {
      path.complain(notStorable(
          name, type && isLambda(*type)
                    ? "a lambda"
                    : "a '" + spellClass(state.typeOf(target)) + "'"));
      return nullptr;
    }
    if (found && found != &withoutBody(*type)) {
      path.complain(notStorable(name, "objects of several classes"));
      return nullptr;
    }
    found = &withoutBody(*type);
  }
  return found;
}

Slot StoredValues::read(int32_t node, StringRef link, Scalar place,
                        const Slot &original) {
  auto stored = findings.stored.find({node, link.str()});
  if (stored == findings.stored.end())
    return original;
  return load({GraphLeaf::Kind::Stored, node, link.str(), stored->second},
              place, original, 0);
}

Slot StoredValues::load(GraphLeaf leaf, Scalar place, const Slot &original,
                        unsigned depth) {
  Scalar number = parameters.load(leaf, "stored", place);
  if (leaf.type.size() == 1)
    return number;
  Slot object = Target();
  Found<Class> type = program.instantiate(classfile::classNameOf(leaf.type));
  if (type && type->isEnum()) {
    Scalar ordinal =
        emitter.compute({Op::Sub}, number, Scalar::of(HoldsObject));
    object = reader.constant(
        *type, Scalar(arith::MaxSIOp::create(emitter, ordinal.value,
                                             emitter.valueOf(Scalar::of(0)))));
  } else if (type && leaf.type != onlyNull && depth < maxStoredDepth) {
    Object fields{.type = type->file->name, .instanceOf = &*type};
    for (const Field *field : type->fields)
      fields.cells.push_back(
          load(partOf(leaf, *field), place, Target(), depth + 1));
    fields.cells.emplace_back(newTag);
    object = path.add(std::move(fields));
  }
  Scalar which(arith::MinUIOp::create(
      emitter, number.value, emitter.valueOf(Scalar::of(HoldsObject))));
  return emitter.choose(which, ArrayRef<Slot>{original, Target(), object});
}

void StoredValues::write(int32_t node, StringRef link, const Twine &name,
                         Scalar place, const Slot &value) {
  const Class *type = classOfStored(value, name);
  if (!type && llvm::any_of(value.targets, isNotNull))
    return;
  auto [known, isNew] =
      findings.stored.try_emplace({node, link.str()}, onlyNull);
  if (type && known->second == onlyNull) {
    known->second = descriptorOf(*type);
    ++findings.storedClasses;
  }
  store({GraphLeaf::Kind::Stored, node, link.str(), known->second}, name, place,
        value, 0);
}

void StoredValues::store(GraphLeaf leaf, const Twine &name, Scalar place,
                         const Slot &value, unsigned depth) {
  if (value.isRefused())
    return;
  if (leaf.type.size() == 1)
    return parameters.store(leaf, name, place, value.scalar);
  const Class *type = classOfStored(value, name);
  if (type && descriptorOf(*type) != leaf.type)
    return path.complain(notStorable(name, "objects of several classes"));
  if (type && depth == maxStoredDepth)
    return path.complain(notStorable(
        name, "objects nested more than " + Twine(maxStoredDepth) + " deep"));
  Scalar placeState = emitter.map(value, [](Target target) {
    return target.isNull() ? HoldsNull : HoldsObject;
  });
  auto fieldOf = [&](size_t cell) {
    return emitter.choose(
        value.scalar, llvm::map_to_vector(value.targets, [&](Target target) {
          return target.isNull()
                     ? Slot::initial(kindOf(type->fields[cell]->descriptor))
                     : reader.field(target, cell);
        }));
  };
  if (type)
    for (auto [cell, field] : llvm::enumerate(type->fields)) {
      if (!type->isEnum())
        store(partOf(leaf, *field), name, place, fieldOf(cell), depth + 1);
      else if (isOrdinal(*field))
        placeState =
            emitter.compute({Op::Add}, placeState, fieldOf(cell).scalar);
    }
  parameters.store(leaf, name, place, placeState);
}

} // namespace mlir::jtg::importer
