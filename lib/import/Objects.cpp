// Objects, their fields, and static fields.

#include "lib/import/Translator.h"

namespace mlir::jtg::importer {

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
  live.noteUse(*type);
  Object object{.type = instruction.type, .instanceOf = &*type};
  object.constructing = true;
  for (const Field *field : type->fields)
    object.cells.push_back(Slot::initial(kindOf(field->descriptor)));
  object.cells.emplace_back(newTag);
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
  if (Call &current = call();
      isAssertionTest(current.body.code, current.position)) {
    if (!current.isInAssertion()) {
      current.assertionStart = current.position;
      current.assertionEnd =
          endOfAssertion(current.body.code, current.position);
      current.beforeAssertion = emitter.newId();
    }
    return push(Scalar::of(0));
  }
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
  push(live.read(*field));
}

Slot Translator::readCell(Target target, size_t cell) {
  if (const Object *object = heapObject(target))
    return object->isResident() ? readField(*object, cell)
                                : object->cells[cell];
  return live.read(*target.fixed, cell);
}

/// A device always evaluates an assertion, and a JVM only with `-ea`.
void Translator::refuseEffectOfAssertion() {
  complain({"assert-effect",
            "this changes something inside an 'assert', which a JVM may skip",
            "make the change in a statement of its own"});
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
    const Object &object = state.heap.at(target.id);
    if (object.isValueParameter) {
      complain({"value-parameter",
                "a kernel cannot change a parameter that is not an array",
                "pass an array of one element to get a result back, or change "
                "a copy"});
      return false;
    }
    bool isInBuffer = object.origin || object.shape;
    if (llvm::any_of(calls, [&](const Call *outer) {
          return outer->isInAssertion() &&
                 (isInBuffer || target.id < outer->beforeAssertion);
        }))
      refuseEffectOfAssertion();
    if (!checkHeld(object))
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
    return push(live.choose(reference.scalar,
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
           (object->origin || object->shape || object->isValueParameter ||
            (object->memory && spaceOf(object->memory) != Space::Private));
  };
  // The host chooses what a parameter or a stand-in is, among all it can reach.
  auto isChosen = [&](Target target) {
    return target.fixed ? live.isStandIn(*target.fixed) : isParameter(target);
  };
  auto mayBeChosen = [&](Target target) {
    return isChosen(target) || (target.fixed && target.fixed->exposure == 0);
  };
  for (Target left : lhs.targets) {
    for (Target right : rhs.targets) {
      if (left.isNull() || right.isNull() ||
          state.typeOf(left) != state.typeOf(right))
        continue;
      const Class *type = state.classOf(left);
      if (left != right && (left.fixed || right.fixed) &&
          ((isChosen(left) && mayBeChosen(right)) ||
           (isChosen(right) && mayBeChosen(left)))) {
        complain({"reference-equality",
                  "a kernel cannot tell whether a static field holds the same "
                  "object as one that the host chose",
                  "compare them on the host, and pass the result in"});
        return std::nullopt;
      }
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
