// The static fields and their objects, and how doubt spreads among them.

#include "lib/import/statics/Statics.h"

#include "lib/import/program/Fold.h"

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

uint64_t ordinalOf(const StaticObject &constant) {
  const auto &fields = constant.instanceOf->fields;
  auto ordinal = llvm::find_if(
      fields, [](const Field *field) { return isOrdinal(*field); });
  return constant.cells[ordinal - fields.begin()].number.bits;
}

bool isAssertionTest(const Code &code, unsigned position) {
  const Instruction &read = code.instructions[position];
  return read.op == Op::GetStatic && read.member.name == assertionsDisabled &&
         read.member.descriptor == "Z" &&
         code.instructions[position + 1].op == Op::If;
}

unsigned endOfAssertion(const Code &code, unsigned position) {
  unsigned open = 0;
  bool throws = false;
  for (auto [at, each] :
       llvm::drop_begin(llvm::enumerate(code.instructions), position)) {
    open += isAssertionTest(code, at);
    throws |= each.op == Op::New && each.type == "java/lang/AssertionError";
    if (each.op == Op::Throw && std::exchange(throws, false) && --open == 0)
      return at + 1;
  }
  return position;
}

bool canRunAnyCode(const Instruction &call, const Refusal &whyNot) {
  StringRef owner = call.member.owner;
  return whyNot.rule == "missing-class" || whyNot.rule == "native-method" ||
         (owner == "java/lang/Class" && call.member.name == "forName") ||
         (owner == "java/lang/Class" && call.member.name == "newInstance") ||
         owner == "java/util/ServiceLoader" || owner == "sun/misc/Unsafe" ||
         owner.starts_with("java/lang/reflect/") ||
         owner.starts_with("java/lang/invoke/");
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
  bool isFinal = instanceOf && instanceOf->fields[position]->is(Field::Final);
  if (doubt && !(isFinal && assigned[position]))
    value.doubt = doubt;
  value.unsettled |= exposure == 0 && !isFinal;
  return value;
}

bool StaticObject::isFrozen() const {
  if (node)
    return false;
  llvm::SmallSetVector<const StaticObject *, 8> reached;
  reached.insert(this);
  for (size_t done = 0; done < reached.size();) {
    const StaticObject &object = *reached[done++];
    if (!object.bits.empty() && !object.read(0).isConstant())
      return false;
    for (auto [position, cell] : llvm::enumerate(object.cells)) {
      if (!object.read(position).isConstant())
        return false;
      if (cell.object)
        reached.insert(cell.object);
    }
  }
  return true;
}

StaticObject *Statics::allocate(StringRef type, size_t length) {
  constexpr size_t cellsPerObject = sizeof(StaticObject) / sizeof(uint64_t);
  if (allocated + length + cellsPerObject > maxCells)
    return nullptr;
  allocated += length + cellsPerObject;
  StaticObject &object = objects.emplace_back(
      StaticObject{.type = type, .serial = objects.size()});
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
  if (assertion.doubt) {
    escape(known.value, assertion.doubt);
    value.doubt = assertion.doubt;
  }
  // An enum's constants are the same objects however they were computed.
  value.unsettled &= !field.is(Field::Enum) && !field.is(Field::Synthetic);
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

/// Code that is left out may be the first to use a class. What its initialiser
/// does to classes that were initialised before is then unknown.
void Statics::escapeInitializer(const Class &type, Doubt doubt) {
  const Method *method = type.file->findMethod(initializerName, "()V");
  if (!method || type.isLibrary || started.contains(&type) ||
      !escapedMethods.insert(method).second)
    return;
  if (Found<Body> body = program.bodyOf(*method))
    for (const Instruction &instruction : body->code.instructions)
      if (!instruction.member.owner.empty() &&
          instruction.member.owner != type.file->name)
        escapeEffects(*method, instruction, doubt);
}

void Statics::escapeEffects(const Method &method,
                            const Instruction &instruction, Doubt doubt) {
  if (instruction.op == Op::GetStatic || instruction.op == Op::PutStatic) {
    if (Found<Field> field = program.resolveField(instruction)) {
      Variable &known = variable(*field);
      (instruction.op == Op::GetStatic ? known.read : known.written) = doubt;
      objectsToEscape.push_back(known.value.object);
      escapeInitializer(program.classOf(*field), doubt);
    }
  } else if (instruction.op == Op::New) {
    if (Found<Class> type = program.findClass(instruction.type)) {
      escapeInstances(*type);
      escapeInitializer(*type, doubt);
    }
  } else if (instruction.isInvoke()) {
    if (Found<Method> callee = program.resolveCall(method, instruction)) {
      methodsToEscape.push_back(&*callee);
      escapeInitializer(program.classOf(*callee), doubt);
    } else {
      mayRunAnything |= canRunAnyCode(instruction, callee.why());
    }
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
  if (std::exchange(mayRunAnything, false))
    escapeExposed(doubt);
}

void Statics::markExposed(bool ofRunningClasses) {
  struct Visit {
    StaticObject *object;
    Depth depth;
    /// Whether even its private fields may have been changed.
    bool isUndecided;
  };
  SmallVector<Visit> pending;
  for (auto &[field, known] : variables)
    if (StaticObject *object = known.value.object;
        object && object->type != stringClass &&
        (ofRunningClasses ||
         !llvm::is_contained(running, &program.classOf(*field))))
      pending.push_back(undecided.contains(field->owner)
                            ? Visit{object, 0, true}
                            : Visit{object, exposure.depthOf(*field), false});
  DenseMap<const StaticObject *, std::pair<Depth, bool>> visited;
  while (!pending.empty()) {
    auto [object, depth, isUndecided] = pending.pop_back_val();
    auto [least, isNew] =
        visited.try_emplace(object, std::pair(depth, !isUndecided));
    if (!isNew && least->second <= std::pair(depth, !isUndecided))
      continue;
    least->second = {depth, !isUndecided};
    object->exposure = std::min(object->exposure, depth);
    for (auto [position, cell] : llvm::enumerate(object->cells)) {
      if (!cell.object || cell.object->type == stringClass)
        continue;
      Depth inner = depth - (depth != 0 && depth != beyondReach);
      // Whoever has an object reaches its private fields only through its code.
      if (depth == 0 && object->instanceOf && !isUndecided)
        inner = exposure.depthOf(*object->instanceOf->fields[position]);
      pending.push_back({cell.object, inner, isUndecided});
    }
  }
}

void Statics::escapeExposed(Doubt doubt) {
  markExposed(/*ofRunningClasses=*/true);
  for (StaticObject &object : objects)
    if (object.exposure == 0 && !object.doubt &&
        !(object.instanceOf && object.instanceOf->isImmutable()))
      object.doubt = doubt;
  for (auto &[field, known] : variables)
    if (exposure.isAssignedLater(*field))
      known.written = doubt;
}

} // namespace mlir::jtg::importer
