// Objects, their fields, and static fields.

#include "lib/import/Translator.h"

namespace mlir::jtg::importer {

static Refusal unknownStatic(const std::string &what, Doubt doubt) {
  return {"static-value",
          what + " is not known when compiling: it depends on " + *doubt,
          "compute it in plain Java, or pass it to the kernel as a parameter"};
}

Target Translator::add(Object object) {
  ObjectId id = emitter.newId();
  state.heap[id] = std::move(object);
  return {.id = id};
}

void Translator::createObject(const Instruction &instruction) {
  if (program.isThrowable(instruction.type))
    return throwNew(instruction);
  Found<Class> type = program.instantiate(instruction.type);
  if (!type)
    return refuse(type.why());
  Object object{.type = instruction.type, .instanceOf = &*type};
  object.constructing = true;
  for (const Field *field : type->fields)
    object.cells.push_back(Slot::initial(kindOf(field->descriptor)));
  push(add(std::move(object)));
}

/// The fault is reported at once, so the exception's arguments may be anything.
void Translator::throwNew(const Instruction &instruction) {
  const Body &body = call().body;
  if (!body.flow.mustThrow[call().position])
    return refuse({"exception-object",
                   "a kernel can create an exception only to throw it at once",
                   "write 'throw new ...'"});
  // `new`, `dup`, a literal and the constructor.
  ArrayRef<Instruction> code =
      ArrayRef(body.code.instructions).drop_front(call().position);
  StringRef message;
  if (code.size() > 3 && code[2].op == Op::Text &&
      code[3].op == Op::InvokeSpecial)
    message = code[2].type;

  if (instruction.type == "java/lang/AssertionError")
    return fault(FaultKind::Assertion, message);
  if (instruction.type == "java/lang/NullPointerException")
    return fault(FaultKind::Null, message);
  fault(FaultKind::Exception, spellClass(instruction.type) +
                                  (message.empty() ? "" : ": ") +
                                  message.str());
}

void Translator::accessStatic(const Instruction &instruction) {
  if (instruction.member.owner == "java/lang/System")
    return refuse(
        {"jdk",
         "a kernel cannot use 'System." + instruction.member.name.str() + "'",
         "write the values to an array, and print them on the host"});
  Found<Field> field = program.resolveField(instruction);
  if (!field)
    return refuse(field.why());
  std::string what = "'" + field->spell() + "'";
  if (instruction.op == Op::PutStatic)
    return refuse({"static-write",
                   "a kernel cannot assign to the static field " + what,
                   "write the value to an array parameter"});
  if (findAnnotation(field->annotations, "GPUExternConstantData"))
    return refuse(
        {"static-value",
         what + " is defined outside Java, and a bundle links with nothing",
         "initialise the field, or pass the table as a @GPUConstant "
         "parameter"});
  if (!field->is(Field::Final))
    return refuse({"mutable-static",
                   "a kernel cannot read " + what + ", which is not final",
                   "make the field final, or pass its value as a parameter"});
  // On the JVM, the kernel's class is initialised first.
  session.statics.initialize(program.classOf(calls.front()->body.method));
  StaticValue value = session.statics.read(*field);
  if (value.doubt)
    return refuse(unknownStatic(what, value.doubt));
  push(slotOf(value));
}

Slot Translator::readCell(Target target, size_t cell) {
  if (const Object *object = heapObject(target))
    return object->isResident() ? readField(*object, cell)
                                : object->cells[cell];
  StaticValue value = target.fixed->read(cell);
  if (!value.doubt)
    return slotOf(value);
  complain(unknownStatic("what '" + target.fixed->name.str() + "' holds",
                         value.doubt));
  return Slot::refused();
}

bool Translator::checkWritable(const Slot &reference) {
  for (Target target : reference.targets) {
    if (target.fixed) {
      complain({"static-write",
                "a kernel cannot change what the static field '" +
                    target.fixed->name.str() + "' holds",
                "change a copy, or an array parameter"});
      return false;
    }
    if (Type memory = state.heap.at(target.id).memory;
        memory && spaceOf(memory) == Space::Constant) {
      complain({"read-only-write", "a kernel cannot write to a constant array",
                "mark the parameter @GPUGlobal"});
      return false;
    }
    if (!checkHeld(state.heap.at(target.id)))
      return false;
  }
  return true;
}

void Translator::writeCell(const Slot &reference, size_t cell,
                           const Slot &value, Scalar condition) {
  for (auto [position, target] : llvm::enumerate(reference.targets)) {
    Scalar isTarget = emitter.equal(reference.scalar, Scalar::of(position));
    Scalar active = emitter.both(isTarget, condition);
    if (state.heap.at(target.id).isResident()) {
      writeField(target.id, cell, value, active);
      continue;
    }
    std::vector<Slot> &cells = state.heap.at(target.id).cells;
    if (cell < cells.size())
      cells[cell] = emitter.choose(active, ArrayRef<Slot>{cells[cell], value});
  }
}

void Translator::accessField(const Instruction &instruction,
                             Operands operands) {
  Slot &reference = operands[0];
  if (reference.isRefused())
    return;
  Found<Field> field = program.resolveField(instruction);
  if (!field)
    return refuse(field.why());
  if (!requireNonNull(reference) || accessView(*field, operands))
    return;
  // A field has the same position in every class that inherits it.
  std::optional<unsigned> cell;
  for (Target target : reference.targets) {
    const Class *type = state.classOf(target);
    cell = type ? type->positionOf(*field) : std::nullopt;
    if (!cell)
      return refuse(Refusal::invalid("'" + field->spell() +
                                     "' is used on an object that lacks it"));
  }

  if (instruction.op == Op::GetField) {
    auto read = [&](Target target) { return readCell(target, *cell); };
    return push(emitter.choose(reference.scalar,
                               llvm::map_to_vector(reference.targets, read)));
  }
  if (field->is(Field::Final) && call().body.method.name != constructorName)
    return refuse(Refusal::invalid("the final field '" + field->spell() +
                                   "' is assigned outside a constructor"));
  if (checkWritable(reference))
    writeCell(reference, *cell, operands[1]);
}

void Translator::testType(const Instruction &instruction, Slot &reference) {
  bool isCast = instruction.op == Op::CheckCast;
  std::map<Target, bool> passes;
  for (Target target : reference.targets) {
    std::optional<bool> matches =
        target.isNull()
            ? isCast
            : program.isSubtype(state.typeOf(target), instruction.type);
    if (!matches)
      return refuse({"missing-class",
                     "cannot tell whether '" +
                         spellClass(state.typeOf(target)) + "' is a '" +
                         spellClass(instruction.type) + "'",
                     "test for one of your own types, and put all their "
                     "supertypes on the class path"});
    passes[target] = *matches;
  }
  auto test = [&](Target target) { return passes[target]; };
  if (!isCast)
    push(emitter.map(reference, test));
  else if (require(reference, test, FaultKind::Exception,
                   "java.lang.ClassCastException"))
    push(reference);
}

std::optional<Scalar> Translator::same(const Slot &lhs, const Slot &rhs) {
  auto isParameter = [&](Target target) {
    const Object *object = heapObject(target);
    return object &&
           (object->origin || object->shape ||
            (object->memory && spaceOf(object->memory) != Space::Private));
  };
  for (Target left : lhs.targets) {
    for (Target right : rhs.targets) {
      if (left.isNull() || right.isNull() ||
          state.typeOf(left) != state.typeOf(right))
        continue;
      const Class *type = state.classOf(left);
      if (isParameter(left) && isParameter(right) && left != right) {
        complain({"reference-equality",
                  type ? "a kernel cannot tell whether two objects from "
                         "buffers are the same object"
                       : "a kernel cannot tell whether two array parameters "
                         "are the same array",
                  type ? "compare their indices"
                       : "compare them on the host, and pass the result in"});
        return std::nullopt;
      }
      if (type && type->isLibrary && type->file->name != objectClass) {
        complain(
            {"reference-equality",
             "whether two boxed values or lambdas are '==' is up to the JVM",
             "compare their values"});
        return std::nullopt;
      }
      if (type && !hasIdentity(*type))
        findings.compared.insert(type);
    }
  }
  return emitter.same(lhs, rhs);
}

} // namespace mlir::jtg::importer
