// The static fields and their objects, and how doubt spreads among them.

#include "lib/import/Statics.h"

#include "lib/import/Fold.h"

namespace mlir::jtg::importer {

/// Failing to evaluate an instruction takes as long as evaluating these many.
static constexpr uint64_t stepsPerDoubt = 50;

bool isArrayFor(StringRef type, const Instruction &instruction) {
  if (!type.consume_front("["))
    return false;
  char element = type.front() == '[' ? 'L' : type == "Z" ? 'B' : type.front();
  return instruction.op == Op::ArrayLength || instruction.isInvoke() ||
         element == instruction.type.front();
}

bool isArrayClone(const Instruction &call) {
  return call.op == Op::InvokeVirtual && call.member.owner.starts_with("[") &&
         call.member.name == "clone" &&
         call.member.descriptor == "()Ljava/lang/Object;";
}

Number narrowTo(char elementType, Number value) {
  if (elementType == 'Z')
    return {Kind::Int, value.bits & 1};
  if (!StringRef("BCS").contains(elementType))
    return value;
  return *fold({.op = Op::Convert, .type = StringRef(&elementType, 1)}, value,
               {});
}

StaticValue StaticObject::read(size_t position) const {
  StaticValue value =
      bits.empty() ? cells[position]
                   : StaticValue{{kindOf(type.drop_front()), bits[position]}};
  if (doubt && !(instanceOf && assigned[position] &&
                 instanceOf->fields[position]->is(Field::Final)))
    value.doubt = doubt;
  return value;
}

StaticObject *Statics::allocate(StringRef type, size_t length) {
  constexpr size_t cellsPerObject = sizeof(StaticObject) / sizeof(uint64_t);
  if (allocated + length + cellsPerObject > maxCells)
    return nullptr;
  allocated += length + cellsPerObject;
  StaticObject &object = objects.emplace_back(StaticObject{type});
  if (type.starts_with("[") && type.size() == 2)
    object.bits.resize(length);
  else
    object.cells.resize(length, StaticValue::of(nullptr));
  return &object;
}

StaticObject *Statics::intern(StringRef text) {
  StaticObject *&literal = literals[{text.data(), text.size()}];
  if (literal)
    return literal;
  StaticObject *&object = strings[text];
  if (!object)
    object =
        &objects.emplace_back(StaticObject{.type = stringClass, .name = text});
  return literal = object;
}

Doubt Statics::doubt(const Twine &why) {
  steps += stepsPerDoubt;
  return &*doubts.insert(why.str()).first;
}

Statics::Variable &Statics::variable(const Field &field) {
  auto [entry, isNew] = variables.try_emplace(&field);
  if (isNew) {
    const auto &initial = field.initialValue;
    entry->second.value = !initial ? StaticValue{{kindOf(field.descriptor)}}
                          : initial->isNumber()
                              ? StaticValue{initial->number}
                              : StaticValue::of(intern(initial->text));
  }
  return entry->second;
}

StaticValue Statics::read(const Field &field) {
  if (field.name == assertionsDisabled && field.descriptor == "Z")
    return {};
  const Class &owner = program.classOf(field);
  initialize(owner);
  const Variable &known = variable(field);
  StaticValue value = known.value;
  if (known.written)
    value.doubt = known.written;
  if (!field.is(Field::Final) && !llvm::is_contained(running, &owner)) {
    Doubt changes = doubt("'" + field.spell() + "', which is not final");
    escape(value, changes);
    value.doubt = changes;
  }
  return value;
}

void nameAfter(StringRef field, StaticObject *root) {
  for (SmallVector<StaticObject *> pending = {root}; !pending.empty();) {
    StaticObject *object = pending.pop_back_val();
    if (!object || !object->name.empty() || object->type == stringClass)
      continue;
    object->name = field;
    for (const StaticValue &cell : object->cells)
      pending.push_back(cell.object);
  }
}

void Statics::write(const Field &field, StaticValue value) {
  initialize(program.classOf(field));
  Variable &known = variable(field);
  known.value = value;
  nameAfter(field.name, value.object);
  if (Doubt doubt = known.read ? known.read : known.written)
    escape(value, doubt);
}

void Statics::escape(StaticValue value, Doubt doubt) {
  objectsToEscape.push_back(value.object);
  spread(doubt);
}

void Statics::escape(const Method &method, const Instruction &instruction,
                     Doubt doubt) {
  escapeEffects(method, instruction, doubt);
  spread(doubt);
}

/// Whoever has an object can call its methods.
void Statics::escapeInstances(const Class &type) {
  for (StringRef name : type.supertypes)
    if (Found<Class> owner = program.findClass(name))
      for (const Method &method : owner->file->methods)
        if (!method.is(Method::Static) && method.name != constructorName)
          methodsToEscape.push_back(&method);
}

void Statics::escapeEffects(const Method &method,
                            const Instruction &instruction, Doubt doubt) {
  if (instruction.op == Op::GetStatic || instruction.op == Op::PutStatic) {
    if (Found<Field> field = program.resolveField(instruction)) {
      Variable &known = variable(*field);
      (instruction.op == Op::GetStatic ? known.read : known.written) = doubt;
      objectsToEscape.push_back(known.value.object);
    }
  } else if (instruction.op == Op::New) {
    if (Found<Class> type = program.findClass(instruction.type))
      escapeInstances(*type);
  } else if (instruction.isInvoke()) {
    if (Found<Method> callee = program.resolveCall(method, instruction))
      methodsToEscape.push_back(&*callee);
  }
}

void Statics::spread(Doubt doubt) {
  while (!objectsToEscape.empty() || !methodsToEscape.empty()) {
    if (!methodsToEscape.empty()) {
      const Method &method = *methodsToEscape.pop_back_val();
      if (!escapedMethods.insert(&method).second)
        continue;
      if (Found<Body> body = program.bodyOf(method))
        for (const Instruction &instruction : body->code.instructions)
          escapeEffects(method, instruction, doubt);
    } else if (StaticObject *object = objectsToEscape.pop_back_val();
               object && !object->doubt) {
      object->doubt = doubt;
      for (const StaticValue &cell : object->cells)
        objectsToEscape.push_back(cell.object);
      if (object->instanceOf)
        escapeInstances(*object->instanceOf);
    }
  }
}

} // namespace mlir::jtg::importer
