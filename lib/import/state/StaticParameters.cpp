// Turns the placeholders for live static state into a kernel's parameters, with
// the values that a host without a JVM uses.

#include "dialects/jtg/Hidden.h"
#include "lib/import/state/LiveStatics.h"

namespace mlir::jtg::importer {

/// Drivers limit the bytes of a kernel's arguments.
static constexpr size_t maxScalars = 32;

static bool isNeeded(Value placeholder, bool pinned) {
  return pinned || !placeholder.use_empty();
}

void LiveStatics::packScalars() {
  std::map<std::pair<Role, const void *>, size_t> numbers;
  SmallVector<SmallVector<Input *>> groups;
  size_t count = 0;
  for (Input &each : inputs) {
    if (each.isArray || each.placeholder.use_empty() || ++count <= maxScalars)
      continue;
    auto [group, isNew] = numbers.try_emplace(
        {each.role, each.type.getAsOpaquePointer()}, groups.size());
    (isNew ? groups.emplace_back() : groups[group->second]).push_back(&each);
  }
  for (ArrayRef<Input *> group : groups) {
    auto at = llvm::map_to_vector(
        group, [](const Input *each) { return each->places[0]; });
    Value array = input(group[0]->role, at, group[0]->type, true).placeholder;
    for (auto [index, each] : llvm::enumerate(group)) {
      OpBuilder builder(each->placeholder.getDefiningOp());
      Location loc = each->placeholder.getLoc();
      each->placeholder.replaceAllUsesWith(LoadOp::create(
          builder, loc, array,
          arith::ConstantIntOp::create(builder, loc, index, 32)));
    }
  }
}

/// By now every class that the kernel uses is initialised, as at a launch.
std::vector<StaticValue> LiveStatics::evaluatePlaces() {
  static const std::string reshaped =
      "an initialiser that puts another kind of object there";
  std::vector<StaticValue> values;
  for (const Place &place : places) {
    StaticValue value =
        place.holder ? values[*place.holder] : statics.read(*place.field);
    if (const StaticObject *holder = place.holder ? value.object : nullptr;
        holder && !value.doubt)
      value = holder->read(place.field
                               ? *holder->instanceOf->positionOf(*place.field)
                               : place.index);
    if (const StaticObject *object = value.doubt ? nullptr : value.object) {
      bool isOfClass =
          place.requiredClass.empty() || object->type == place.requiredClass ||
          (object->instanceOf && object->instanceOf->isEnum() &&
           object->instanceOf->supertypes.contains(place.requiredClass));
      if (!isOfClass ||
          place.requiredLength.value_or(object->length()) != object->length())
        value.doubt = &reshaped;
    }
    values.push_back(value);
  }
  return values;
}

/// Appends what a parameter holds for one place, or gives why it is unknown.
static Doubt appendInitial(Role role, const StaticValue &value, uint64_t &start,
                           std::vector<uint64_t> &bits) {
  const StaticObject *object = value.object;
  if (value.doubt && role != Role::Identities)
    return value.doubt;
  switch (role) {
  case Role::Values:
    bits.push_back(value.number.bits);
    break;
  case Role::Elements:
    if (object && object->doubt && object->length() > 0)
      return object->doubt;
    if (object)
      llvm::append_range(bits, object->bits);
    break;
  case Role::Lengths:
    bits.push_back(object ? object->length() : 0);
    break;
  case Role::Starts:
    bits.push_back(
        std::exchange(start, start + (object ? object->length() : 0)));
    break;
  case Role::Presence:
    bits.push_back(object != nullptr);
    break;
  case Role::Ordinals:
    bits.push_back(object ? ordinalOf(*object) + 1 : 0);
    break;
  default:
    bits.push_back(0);
  }
  return nullptr;
}

/// Lists the places that a launch must read. `numbers` marks those that
/// parameters name with 0, and gets each one's position in the list.
ArrayAttr LiveStatics::describePlaces(std::vector<int32_t> &numbers) {
  for (size_t i = places.size(); i-- > 0;) {
    const Place &place = places[i];
    if (!place.requiredClass.empty() || place.requiredLength)
      numbers[i] = 0;
    if (numbers[i] == 0 && place.holder)
      numbers[*place.holder] = 0;
  }
  SmallVector<Attribute> list;
  if (!llvm::is_contained(numbers, 0))
    return nullptr;
  auto text = [&](StringRef name) {
    return emitter.getStringAttr(llvm::join(llvm::split(name, '/'), "."));
  };
  for (const Class *type : usedClasses)
    if (type->file->findMethod(initializerName, "()V"))
      list.push_back(emitter.getDictionaryAttr(
          NamedAttribute(hidden::owner, text(type->file->name))));
  for (auto [place, number] : llvm::zip_equal(places, numbers)) {
    if (number != 0)
      continue;
    number = list.size();
    NamedAttrList entries;
    if (place.holder)
      entries.set(hidden::holder,
                  emitter.getI32IntegerAttr(numbers[*place.holder]));
    if (place.field) {
      entries.set(hidden::owner, text(place.field->owner->name));
      entries.set(hidden::field, emitter.getStringAttr(place.field->name));
      entries.set(hidden::type, text(place.field->descriptor));
    } else {
      entries.set(hidden::index, emitter.getI32IntegerAttr(place.index));
    }
    if (!place.requiredClass.empty())
      entries.set(hidden::requiredClass, text(place.requiredClass));
    if (place.requiredLength)
      entries.set(hidden::requiredLength,
                  emitter.getI32IntegerAttr(*place.requiredLength));
    list.push_back(entries.getDictionary(emitter.getContext()));
  }
  return emitter.getArrayAttr(list);
}

void LiveStatics::declare(KernelOp kernel) {
  packScalars();
  std::vector<int32_t> numbers(places.size(), -1);
  for (const Input &each : inputs)
    if (isNeeded(each.placeholder, each.pinned))
      for (unsigned place : each.places)
        numbers[place] = 0;
  ArrayAttr described = describePlaces(numbers);
  if (!described)
    return;
  kernel->setDiscardableAttr(hidden::staticPlaces, described);
  for (const Class *type : usedClasses)
    statics.initialize(*type);
  std::vector<StaticValue> values = evaluatePlaces();

  for (Input &each : inputs) {
    if (!isNeeded(each.placeholder, each.pinned))
      continue;
    std::vector<uint64_t> bits;
    uint64_t start = 0;
    Doubt doubt = nullptr;
    for (unsigned place : each.places)
      if (!doubt)
        doubt = appendInitial(each.role, values[place], start, bits);
    NamedAttrList entries;
    entries.set(hidden::places,
                emitter.getDenseI32ArrayAttr(llvm::map_to_vector(
                    each.places, [&](unsigned at) { return numbers[at]; })));
    unsigned width = std::max(8U, each.type.getIntOrFloatBitWidth());
    if (doubt)
      entries.set(hidden::unknownReason, emitter.getStringAttr(*doubt));
    else
      entries.set(
          hidden::initial,
          DenseElementsAttr::get(
              RankedTensorType::get(bits.size(), emitter.getIntegerType(width)),
              llvm::map_to_vector(bits, [&](uint64_t value) {
                return APInt(64, value).trunc(width);
              })));
    if (each.pinned)
      entries.set(hidden::pinned, emitter.getUnitAttr());
    std::string name = nameOf(each.places[0]);
    // A fault names the array, and cannot tell which of several it is.
    if (each.places.size() > 1)
      name = name.substr(0, name.find_first_of(".["));
    if (each.role != Role::Values && each.role != Role::Elements)
      name += "." + std::string(::jtg::enumName(each.role));
    BlockArgument parameter = hidden.add(name, each.placeholder.getType(),
                                         each.role, std::move(entries));
    each.placeholder.replaceAllUsesWith(parameter);
    if (each.holdsChars)
      kernel.setArgAttr(parameter.getArgNumber(), parameter::isUnsigned,
                        emitter.getUnitAttr());
  }
}

} // namespace mlir::jtg::importer
