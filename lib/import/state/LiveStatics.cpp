// Reads static state, as constants or through placeholders for parameters.

#include "lib/import/state/LiveStatics.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::jtg::importer {

/// A choice among more live values than this reads an array of them.
static constexpr size_t maxChoices = 4;
static constexpr unsigned maxPlaceDepth = 128;

static bool isArrayOfPrimitives(StringRef type) {
  return type.size() == 2 && type.starts_with("[");
}

/// Whether a JVM can be asked for the fields that the compiler knows it by.
static bool isReadable(const Class &type) {
  return !isLambda(type) &&
         (isBox(type) || !type.file->name.starts_with("java/"));
}

std::string LiveStatics::nameOf(unsigned number) const {
  const Place &place = places[number];
  if (!place.holder)
    return place.field->name.str();
  return nameOf(*place.holder) +
         (place.field ? "." + place.field->name.str()
                      : "[" + std::to_string(place.index) + "]");
}

Slot LiveStatics::refuse(unsigned place, const Twine &why, StringRef remedy) {
  Doubt doubt = places[place].initial.doubt;
  complain(
      {"static-value",
       ("'" + nameOf(place) + "' " +
        (doubt ? "depends on " + *doubt + ", and " : "can change, and ") + why)
           .str(),
       remedy.str(), /*needsJvm=*/true});
  return Slot::refused();
}

bool LiveStatics::checkReachable(unsigned number) {
  unsigned depth = 0;
  for (const Place *step = &places[number]; step->holder;
       step = &places[*step->holder]) {
    if (step->field && !isReadable(program.classOf(*step->field))) {
      refuse(number, "lies in a lambda or an object of the JDK",
             "keep it in a field of a class of your own");
      return false;
    }
    if (++depth > maxPlaceDepth) {
      refuse(number, "is too many references away from its field",
             "make the links final, or use arrays of indices");
      return false;
    }
  }
  return true;
}

LiveStatics::Input &LiveStatics::input(Role role, ArrayRef<unsigned> at,
                                       Type type, bool isArray) {
  Input *&found = known[{role, SmallVector<unsigned, 1>(at), isArray}];
  if (!found) {
    found = &inputs.emplace_back(
        Input{role, SmallVector<unsigned, 1>(at), type, isArray});
    found->placeholder = hidden.placeholder(
        isArray ? ArrayType::get(type, Space::Constant) : type);
    if (!isArray)
      scalars[found->placeholder] = found;
  }
  return *found;
}

Scalar LiveStatics::scalar(Role role, unsigned place, Kind kind) {
  return input(role, place, storedType(emitter.getContext(), char(kind)),
               /*isArray=*/false)
      .placeholder;
}

Slot LiveStatics::read(const Field &field) {
  noteUse(program.classOf(field));
  return read({.field = &field, .initial = statics.read(field)},
              field.descriptor);
}

Slot LiveStatics::read(const StaticObject &object, size_t cell) {
  StaticValue value = object.read(cell);
  // A frozen object needs no place, and may have been reached without one.
  auto home = homes.find(&object);
  if (home == homes.end() || (value.isConstant() && !value.object))
    return slotOf(value);
  if (!object.instanceOf)
    return read({home->second, nullptr, unsigned(cell), value},
                object.type.drop_front());
  const Field *field = object.instanceOf->fields[cell];
  return read({home->second, field, 0, value}, field->descriptor);
}

Slot LiveStatics::read(const Place &wanted, StringRef descriptor) {
  auto [found, isNew] = placeNumbers.try_emplace(
      {wanted.holder, wanted.field, wanted.index}, places.size());
  unsigned number = found->second;
  Place &place = isNew ? places.emplace_back(wanted) : places[number];
  if (place.initial.isConstant()) {
    if (place.initial.object)
      homes.try_emplace(place.initial.object, number);
    return slotOf(place.initial);
  }
  if (place.value)
    return *place.value;

  if (!checkReachable(number))
    return Slot::refused();
  Kind kind = kindOf(descriptor);
  if (kind == Kind::Reference) {
    Slot reference = follow(number, classfile::classNameOf(descriptor));
    if (!reference.isRefused())
      place.value = reference;
    return reference;
  }
  Scalar live = scalar(Role::Values, number, kind);
  if (pinned && kind == Kind::Int && !place.initial.doubt) {
    scalars.at(live.value)->pinned = true;
    live = place.initial.number;
  }
  return *(place.value = live);
}

Slot LiveStatics::chooseConstant(unsigned place, const Class &type) {
  Slot chosen = Target();
  for (const Field &field : type.file->fields) {
    if (!field.is(Field::Enum))
      continue;
    if (StaticValue constant = statics.read(field);
        !constant.isConstant() || !constant.object ||
        !constant.object->instanceOf || !constant.object->instanceOf->isEnum())
      return refuse(place, "the constants of its enum cannot be evaluated",
                    "pass its ordinal as a parameter");
    chosen.targets.push_back(read(field).targets[0]);
  }
  llvm::sort(llvm::drop_begin(chosen.targets), [](Target lhs, Target rhs) {
    return ordinalOf(*lhs.fixed) < ordinalOf(*rhs.fixed);
  });
  chosen.scalar = scalar(Role::Ordinals, place);
  return chosen;
}

/// The object that a live place holds is taken to be of the class that it has
/// at first; or, where it starts as null, of the declared one.
Slot LiveStatics::follow(unsigned number, StringRef declared) {
  Place &place = places[number];
  const StaticObject *first = place.initial.object;
  StringRef name = first ? first->type : declared;
  bool isArray = name.starts_with("[");
  Found<Class> type =
      isArray ? Found<Class>(nullptr) : program.instantiate(name);
  if (type && type->isEnum() && !type->isLibrary && type->superclass) {
    const Class *constants = &*type;
    if (!type->superclass->isLibrary)
      constants = type->superclass;
    place.requiredClass = constants->file->name;
    return chooseConstant(number, *constants);
  }

  auto isOnTheWay = [&] {
    for (const Place *step = &place; step->holder;) {
      step = &places[*step->holder];
      if (step->requiredClass == name)
        return true;
    }
    return false;
  };
  bool isConcrete = type && !type->file->is(ClassFile::Abstract) &&
                    !type->file->is(ClassFile::Interface) && isReadable(*type);
  if (first && !isArray && !isConcrete)
    return refuse(number, "holds a lambda or an object of the JDK",
                  "make the array or object that holds it private, and only "
                  "read it");
  if (!first && !isArrayOfPrimitives(name) && (!isConcrete || isOnTheWay())) {
    if (place.initial.doubt)
      return refuse(number, "what kind of object it holds is not known",
                    "hold numbers in a flat array, or in a class without "
                    "subclasses");
    place.requiredClass = "null";
    return Target();
  }

  StaticObject &standIn = standIns.emplace_back(
      StaticObject{.type = name, .doubt = place.initial.doubt});
  if (first)
    for (size_t cell = 0; cell < first->cells.size(); ++cell)
      standIn.cells.push_back(first->read(cell));
  place.requiredClass = name;
  if (!isArray) {
    standIn.instanceOf = &*type;
    standIn.assigned.resize(type->fields.size());
    for (const Field *field :
         llvm::drop_begin(type->fields, standIn.cells.size()))
      standIn.cells.push_back({{kindOf(field->descriptor)}});
  } else if (!isArrayOfPrimitives(name)) {
    place.requiredLength = standIn.cells.size();
  }
  for (StaticValue &cell : standIn.cells)
    cell.unsettled = true;
  standIn.name = emitter.getStringAttr(nameOf(number));
  homes[&standIn] = number;
  Slot reference = Target();
  reference.targets.push_back({&standIn});
  reference.scalar = scalar(Role::Presence, number);
  return reference;
}

bool LiveStatics::isStandIn(const StaticObject &object) const {
  auto home = homes.find(&object);
  return home != homes.end() && !places[home->second].initial.isConstant();
}

bool LiveStatics::hasLiveElements(const StaticObject &array) const {
  return isArrayOfPrimitives(array.type) && homes.contains(&array) &&
         (isStandIn(array) || !array.isFrozen());
}

SmallVector<unsigned> LiveStatics::placesOf(Arrays arrays) const {
  return llvm::map_to_vector(
      arrays, [&](const StaticObject *array) { return homes.at(array); });
}

LiveStatics::Input &LiveStatics::elements(Arrays arrays) {
  for (unsigned place : placesOf(arrays))
    checkReachable(place);
  char descriptor = arrays[0]->type[1];
  Input &all = input(Role::Elements, placesOf(arrays),
                     storedType(emitter.getContext(), descriptor),
                     /*isArray=*/true);
  all.holdsChars = descriptor == 'C';
  return all;
}

Value LiveStatics::elementsOf(Arrays arrays) {
  return elements(arrays).placeholder;
}

std::optional<Scalar> LiveStatics::knownElement(const StaticObject &array,
                                                size_t index) {
  const StaticObject *first = &array;
  if (hasLiveElements(array)) {
    const StaticValue &initial = places[homes.at(&array)].initial;
    first = initial.object;
    if (!pinned || kindOf(array.type.drop_front()) != Kind::Int || !first ||
        initial.doubt || first->doubt || index >= first->length())
      return std::nullopt;
    elements(&array).pinned = true;
  }
  if (index >= first->length())
    return std::nullopt;
  return first->read(index).number;
}

Scalar LiveStatics::lengthOf(const StaticObject &array, bool alone) {
  if (!isArrayOfPrimitives(array.type) || !isStandIn(array))
    return Scalar::of(array.length());
  unsigned place = homes.at(&array);
  if (const StaticValue &initial = places[place].initial;
      pinned && initial.object && !initial.doubt)
    return Scalar::of(
        *(places[place].requiredLength = initial.object->length()));
  if (alone)
    return Scalar(LengthOp::create(emitter, elementsOf(&array)));
  return scalar(Role::Lengths, place);
}

Scalar LiveStatics::startOf(Arrays arrays, Scalar position) {
  if (arrays.size() > 1 && llvm::any_of(arrays, [&](const StaticObject *array) {
        return isStandIn(*array);
      }))
    return Scalar(LoadOp::create(
        emitter,
        input(Role::Starts, placesOf(arrays), emitter.getI32Type(), true)
            .placeholder,
        emitter.valueOf(position)));
  SmallVector<Scalar> starts;
  size_t start = 0;
  for (const StaticObject *array : arrays)
    starts.push_back(Scalar::of(std::exchange(start, start + array->length())));
  return emitter.choose(position, starts);
}

Scalar LiveStatics::tagOf(const StaticObject &object) {
  if (!homes.contains(&object) || (!isStandIn(object) && object.isFrozen()))
    return Scalar::of(0);
  checkReachable(homes.at(&object));
  return scalar(Role::Identities, homes.at(&object));
}

void LiveStatics::noteUse(const Class &type) {
  if (!type.isLibrary)
    usedClasses.insert(&type);
}

Scalar LiveStatics::gather(Scalar position, ArrayRef<Scalar> options) {
  auto inputOf = [&](Scalar option) { return scalars.lookup(option.value); };
  const Scalar *first = llvm::find_if(options, inputOf);
  if (first == options.end())
    return emitter.choose(position, options);
  const Input &sample = *inputOf(*first);
  auto isAlike = [&](Scalar option) {
    return inputOf(option) && inputOf(option)->role == sample.role;
  };
  if (size_t(llvm::count_if(options, isAlike)) <= maxChoices)
    return emitter.choose(position, options);

  SmallVector<unsigned> at;
  SmallVector<Scalar> flags;
  SmallVector<Scalar> others;
  Scalar zero = Number{Kind(sample.type.isF32()         ? 'F'
                            : sample.type.isF64()       ? 'D'
                            : sample.type.isInteger(64) ? 'J'
                                                        : 'I')};
  for (Scalar option : options) {
    at.push_back((isAlike(option) ? *inputOf(option) : sample).places[0]);
    flags.push_back(Scalar::of(isAlike(option)));
    others.push_back(isAlike(option) ? zero : option);
  }
  Value index =
      arith::MinUIOp::create(emitter, emitter.valueOf(position),
                             emitter.valueOf(Scalar::of(at.size() - 1)));
  Value array = input(sample.role, at, sample.type, true).placeholder;
  Scalar gathered(LoadOp::create(emitter, array, index));
  return emitter.choose(emitter.choose(position, flags),
                        ArrayRef<Scalar>{gather(position, others), gathered});
}

Slot LiveStatics::choose(Scalar position, ArrayRef<Slot> options) {
  auto isLive = [&](const Slot &option) {
    return scalars.contains(option.scalar.value);
  };
  if (position.isConstant() ||
      size_t(llvm::count_if(options, isLive)) <= maxChoices ||
      llvm::any_of(options, std::mem_fn(&Slot::isRefused)))
    return emitter.choose(position, options);
  Scalar inner =
      gather(position, llvm::map_to_vector(options, [](const Slot &each) {
               return each.scalar;
             }));
  if (options[0].form == Slot::Form::Primitive)
    return inner;
  // Each option's targets stand in a row, and its scalar picks among them.
  SmallVector<Scalar> starts;
  SmallVector<Slot> targets;
  for (const Slot &option : options) {
    starts.push_back(Scalar::of(targets.size()));
    llvm::append_range(targets, option.targets);
  }
  return emitter.choose(
      emitter.compute({Op::Add}, emitter.choose(position, starts), inner),
      targets);
}

} // namespace mlir::jtg::importer
