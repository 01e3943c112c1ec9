#include "lib/import/memory/Objects.h"

#include "lib/import/program/Remedies.h"

namespace mlir::jtg::importer {

void Objects::createObject(const Instruction &instruction) {
  if (program.isThrowable(instruction.type))
    return throwNew(instruction);
  Found<Class> type = program.instantiate(instruction.type);
  if (!type)
    return path.refuse(type.why());
  path.live.noteUse(*type);
  Object object{.type = instruction.type, .instanceOf = &*type};
  object.constructing = true;
  for (const Field *field : type->fields)
    object.cells.push_back(Slot::initial(kindOf(field->descriptor)));
  object.cells.emplace_back(newTag);
  path.push(path.add(std::move(object)));
}

/// As in `throw new ...`, or in a method that makes the exception for one.
static bool isAboutToThrow(ArrayRef<Call *> calls, Program &program) {
  for (const Call *call : llvm::reverse(calls)) {
    if (call->body.flow.mustThrow[call->position])
      return true;
    StringRef result = call->body.method.signature.result;
    if (!result.starts_with("L") ||
        !program.isThrowable(classfile::classNameOf(result)))
      break;
  }
  return false;
}

/// The fault is reported at once, so the exception's arguments may be anything.
void Objects::throwNew(const Instruction &instruction) {
  const Body &body = path.call().body;
  if (!isAboutToThrow(path.calls, program))
    return path.refuse(
        {"exception-object",
         "a kernel can create an exception only to throw it at once",
         "write 'throw new ...'"});
  // `new`, `dup`, a literal and the constructor.
  ArrayRef<Instruction> code =
      ArrayRef(body.code.instructions).drop_front(path.call().position);
  StringRef message;
  if (code.size() > 3 && code[2].op == Op::Text &&
      code[3].op == Op::InvokeSpecial)
    message = code[2].type;

  if (instruction.type == "java/lang/AssertionError")
    return path.fault(FaultKind::Assertion, message);
  if (instruction.type == "java/lang/NullPointerException")
    return path.fault(FaultKind::Null, message);
  path.fault(FaultKind::Exception, spellClass(instruction.type) +
                                       (message.empty() ? "" : ": ") +
                                       message.str());
}

void Objects::accessStatic(const Instruction &instruction, Operands operands) {
  if (Call &current = path.call();
      isAssertionTest(current.body.code, current.position)) {
    if (!current.isInAssertion()) {
      current.assertionStart = current.position;
      current.assertionEnd =
          endOfAssertion(current.body.code, current.position);
      current.beforeAssertion = emitter.newId();
    }
    return path.push(Scalar::of(0));
  }
  if (instruction.member.owner == "java/lang/System")
    return path.refuse(
        {"jdk",
         "a kernel cannot use 'System." + instruction.member.name.str() + "'",
         remedyForJdk("java.lang.System." + instruction.member.name.str())});
  Found<Field> field = program.resolveField(instruction);
  if (!field)
    return path.refuse(field.why());
  std::string what = "'" + field->spell() + "'";
  if (instruction.op == Op::PutStatic && graph.isPresent()) {
    if (path.call().isInAssertion())
      refuseEffectOfAssertion();
    return graph.writeStatic(*field, operands[0]);
  }
  if (instruction.op == Op::PutStatic)
    return path.refuse(
        {"static-write", "a kernel cannot assign to the static field " + what,
         "write the value to an array parameter", /*needsJvm=*/true});
  if (findAnnotation(field->annotations, "GPUExternConstantData"))
    return path.refuse(
        {"static-value",
         what + " is defined outside Java, and a bundle links with nothing",
         "initialise the field, or pass the table as a @GPUConstant "
         "parameter"});
  if (graph.isPresent())
    return path.push(graph.readStatic(*field));
  if (!field->is(Field::Final))
    return path.refuse(
        {"mutable-static",
         "a kernel cannot read " + what + ", which is not final",
         "make the field final, or pass its value as a parameter",
         /*needsJvm=*/true});
  // On the JVM, the kernel's class is initialised first.
  path.session.statics.initialize(
      program.classOf(path.calls.front()->body.method));
  path.push(path.live.read(*field));
}

Slot Objects::readCell(Target target, size_t cell) {
  const Object *object = path.heapObject(target);
  return object && object->isResident() ? buffers.readField(*object, cell)
                                        : storage.cellOf(target, cell);
}

/// A device always evaluates an assertion, and a JVM only with `-ea`.
void Objects::refuseEffectOfAssertion() {
  path.complain(
      {"assert-effect",
       "this changes something inside an 'assert', which a JVM may skip",
       "make the change in a statement of its own"});
}

bool Objects::checkWritable(const Slot &reference) {
  for (Target target : reference.targets) {
    if (state.nodeOf(target)) {
      if (llvm::any_of(path.calls, std::mem_fn(&Call::isInAssertion)))
        refuseEffectOfAssertion();
      continue;
    }
    if (target.fixed) {
      path.complain({"static-write",
                     "a kernel cannot change what the static field '" +
                         target.fixed->name.str() + "' holds",
                     "change a copy, or an array parameter",
                     /*needsJvm=*/true});
      return false;
    }
    if (Type memory = state.heap.at(target.id).memory;
        memory && spaceOf(memory) == Space::Constant) {
      path.complain({"read-only-write",
                     "a kernel cannot write to a constant array",
                     "mark the parameter @GPUGlobal"});
      return false;
    }
    const Object &object = state.heap.at(target.id);
    if (object.isValueParameter) {
      path.complain(
          {"value-parameter",
           "a kernel cannot change a parameter that is not an array",
           "pass an array of one element to get a result back, or change "
           "a copy"});
      return false;
    }
    bool isInBuffer = object.origin || object.shape;
    if (llvm::any_of(path.calls, [&](const Call *outer) {
          return outer->isInAssertion() &&
                 (isInBuffer || target.id < outer->beforeAssertion);
        }))
      refuseEffectOfAssertion();
    if (!buffers.checkHeld(object))
      return false;
  }
  return true;
}

void Objects::writeCell(const Slot &reference, size_t cell, const Slot &value,
                        Scalar condition) {
  for (auto [position, target] : llvm::enumerate(reference.targets)) {
    Scalar isTarget = emitter.equal(reference.scalar, Scalar::of(position));
    Scalar active = emitter.both(isTarget, condition);
    if (state.nodeOf(target)) {
      if (state.classOf(target))
        emitter.when(active, {}, [&] {
          graph.writeField(target, cell, value);
          return Scalars();
        });
      continue;
    }
    if (state.heap.at(target.id).isResident()) {
      buffers.writeField(target.id, cell, value, active);
      continue;
    }
    std::vector<Slot> &cells = state.heap.at(target.id).cells;
    if (cell < cells.size())
      cells[cell] = graph.mergeRows(
          emitter.choose(active, ArrayRef<Slot>{cells[cell], value}));
  }
}

const Field *Objects::checkField(const Instruction &instruction,
                                 Slot &reference) {
  if (reference.isRefused())
    return nullptr;
  Found<Field> field = program.resolveField(instruction);
  if (!field)
    path.refuse(field.why());
  return field && path.requireNonNull(reference) ? &*field : nullptr;
}

void Objects::accessField(const Field &field, Operands operands) {
  Slot &reference = operands[0];
  // A field has the same position in every class that inherits it.
  std::optional<unsigned> cell;
  for (Target target : reference.targets) {
    const Class *type = state.classOf(target);
    if (!type && state.nodeOf(target))
      if (Found<Class> missing = program.findClass(state.typeOf(target));
          !missing)
        return path.refuse(missing.why());
    cell = type ? type->positionOf(field) : std::nullopt;
    if (!cell)
      return path.refuse(Refusal::invalid(
          "'" + field.spell() + "' is used on an object that lacks it"));
  }

  auto isLive = [&](Target target) { return state.nodeOf(target) != nullptr; };
  Slot live = llvm::count_if(reference.targets, isLive) > 1
                  ? emitter.restrict(reference, isLive)
                  : Slot();
  bool isChosen = graph.needsChoiceOfColumns(live, field, operands.size() > 1);
  if (operands.size() == 1) {
    Slot chosen = isChosen ? graph.readChosen(live, field) : Slot();
    auto read = [&](Target target) {
      return isChosen && isLive(target) ? chosen : readCell(target, *cell);
    };
    return path.push(graph.mergeRows(path.live.choose(
        reference.scalar, llvm::map_to_vector(reference.targets, read))));
  }
  if (field.is(Field::Final) && path.call().body.method.name != constructorName)
    return path.refuse(Refusal::invalid("the final field '" + field.spell() +
                                        "' is assigned outside a constructor"));
  if (!checkWritable(reference))
    return;
  if (!isChosen)
    return writeCell(reference, *cell, operands[1]);
  emitter.when(emitter.map(reference, isLive), {}, [&] {
    graph.writeChosen(live, field, operands[1]);
    return Scalars();
  });
  if (!llvm::all_of(reference.targets, isLive))
    writeCell(emitter.restrict(reference, std::not_fn(isLive)), *cell,
              operands[1], emitter.map(reference, std::not_fn(isLive)));
}

void Objects::testType(const Instruction &instruction, Slot &reference) {
  bool isCast = instruction.op == Op::CheckCast;
  std::map<Target, bool> passes;
  for (Target target : reference.targets) {
    std::optional<bool> matches =
        target.isNull()
            ? isCast
            : program.isSubtype(state.typeOf(target), instruction.type);
    if (!matches && state.typeOf(target).starts_with("java/"))
      if (Found<Class> type = program.findClass(state.typeOf(target)); !type)
        return path.refuse(type.why());
    if (!matches)
      return path.refuse({"missing-class",
                          "cannot tell whether '" +
                              spellClass(state.typeOf(target)) + "' is a '" +
                              spellClass(instruction.type) + "'",
                          "test for one of your own types, and put all their "
                          "supertypes on the class path"});
    passes[target] = *matches;
  }
  auto test = [&](Target target) { return passes[target]; };
  if (!isCast)
    path.push(emitter.map(reference, test));
  else if (path.require(reference, test, FaultKind::Exception,
                        "java.lang.ClassCastException"))
    path.push(reference);
}

std::optional<Scalar> Objects::same(const Slot &lhs, const Slot &rhs) {
  auto isParameter = [&](Target target) {
    const Object *object = path.heapObject(target);
    return object &&
           (object->origin || object->shape || object->isValueParameter ||
            (object->memory && spaceOf(object->memory) != Space::Private));
  };
  // The host chooses what a parameter or a proxy is, among all it can reach.
  auto isChosen = [&](Target target) {
    return target.fixed ? path.live.isStandIn(*target.fixed)
                        : isParameter(target);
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
      // A static constant may be among the JVM's objects, as a sentinel is.
      findings.comparesStatics |= !state.nodeOf(left) != !state.nodeOf(right);
      if ((state.nodeOf(left) || state.nodeOf(right)) &&
          !(type && type->isLibrary && type->file->name != objectClass) &&
          state.typeOf(left) != stringClass)
        continue;
      if (left != right && (left.fixed || right.fixed) &&
          ((isChosen(left) && mayBeChosen(right)) ||
           (isChosen(right) && mayBeChosen(left)))) {
        path.complain(
            {"reference-equality",
             "a kernel cannot tell whether a static field holds the same "
             "object as one that the host chose",
             "compare them on the host, and pass the result in"});
        return std::nullopt;
      }
      if (isParameter(left) && isParameter(right) && left != right) {
        path.complain(
            {"reference-equality",
             type ? "a kernel cannot tell whether two objects from "
                    "buffers are the same object"
                  : "a kernel cannot tell whether two array parameters "
                    "are the same array",
             type ? "compare their indices"
                  : "compare them on the host, and pass the result in"});
        return std::nullopt;
      }
      if ((type && type->isLibrary && type->file->name != objectClass) ||
          state.nodeOf(left) || state.nodeOf(right)) {
        path.complain(
            {"reference-equality",
             "whether two boxed values or lambdas are '==' is up to the JVM",
             "compare their values"});
        return std::nullopt;
      }
      if (type && !path.hasIdentity(*type))
        findings.compared.insert(type);
    }
  }
  Scalar sameRow = graph.sameRow(lhs, rhs);
  Scalar sameTarget = emitter.same(lhs, rhs);
  return sameRow == Scalar::of(0)
             ? sameTarget
             : emitter.compute({Op::Or}, sameTarget, sameRow);
}

} // namespace mlir::jtg::importer
