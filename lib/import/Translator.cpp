// The translator's entry, and its instructions that need no more than a case.

#include "lib/import/Translator.h"

#include "dialects/jtg/Hidden.h"
#include "dialects/jtg/Source.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::jtg::importer {

static constexpr size_t maxInstructions = 2'000'000;
static constexpr unsigned maxNameDepth = 2;

Translator::Translator(Session &session, Findings &findings,
                       FunctionOpInterface function)
    : session(session), findings(findings), program(session.program),
      function(function),
      emitter(function.front(), function.getLoc(), session.tables),
      hidden(function),
      live(program, session.statics, emitter, hidden, findings.pinsStatics,
           [this](Refusal refusal) { complain(std::move(refusal)); }) {}

static bool needsConstant(const Complaint &complaint) {
  return llvm::is_contained({"array-size", "escaping-object", "too-large"},
                            complaint.refusal.rule);
}

void Translator::translate(Session &session, const Method &method,
                           FunctionOpInterface function) {
  size_t complaints = session.complaints.size();
  for (Findings findings;;) {
    size_t known = findings.size();
    Translator translator(session, findings, function);
    translator.run(method);
    auto own = ArrayRef(session.complaints).drop_front(complaints);
    findings.pinsStatics |=
        translator.live.isUsed() && llvm::any_of(own, needsConstant);
    if (findings.size() == known) {
      if (session.complaints.empty() && isa<KernelOp>(function))
        translator.completeKernel();
      return;
    }
    session.complaints.erase(session.complaints.begin() + complaints,
                             session.complaints.end());
    Region &body = function.getFunctionBody();
    body.dropAllReferences();
    body.getBlocks().erase(std::next(body.begin()), body.end());
    body.front().clear();
  }
}

void Translator::completeKernel() {
  live.declare(cast<KernelOp>(*function));
  hidden.finish();
  function->setDiscardableAttr(hidden::dimensions,
                               emitter.getI32IntegerAttr(dimensions));
}

Slot Translator::receive(StringRef type, BlockArgument argument) {
  if (isa<ImageType, SamplerType>(argument.getType()))
    return receiveImage(type, argument);
  bool isArray = type.starts_with("[");
  StringRef element = type.drop_front(isArray);
  const Shape *shape = nullptr;
  if (kindOf(element) == Kind::Reference)
    shape = &*session.shapes.of(
        element, isArray && spaceOf(argument.getType()) == Space::Local);
  if (isArray) {
    Target array =
        addArray(type, argument, {LengthOp::create(emitter, argument)});
    state.heap.at(array.id).shape = shape;
    return array;
  }
  if (!shape)
    return Scalar(emitter.widen(argument, type.front()));
  ObjectId before = emitter.newId();
  Scalars leaves;
  if (shape->form != Shape::Form::Alias) {
    leaves = loadLeaves(argument, Scalar::of(0), *shape);
  } else {
    leaves = {emitter.widen(argument, shape->leaves[0])};
    leaves.append(loadTags(argument, Scalar::of(0), *shape));
  }
  Slot value = assemble(*shape, leaves, nullptr);
  for (auto &[id, object] : state.heap)
    object.isValueParameter |= id > before;
  return value;
}

void Translator::run(const Method &method) {
  Found<Body> body = program.bodyOf(method);
  if (!body)
    return complain(body.why());
  SmallVector<Slot> arguments;
  for (auto [type, argument] :
       llvm::zip_equal(method.signature.parameters, function.getArguments()))
    arguments.push_back(receive(type, argument));
  // The outermost frame only receives the result.
  state.frames.emplace_back();
  live.noteUse(program.classOf(method));
  inlineCall(*body, arguments);

  if (exhausted)
    return complain({"too-large",
                     "with its helpers inlined, '" + method.spell() +
                         "' is more than " + std::to_string(maxInstructions) +
                         " instructions",
                     "call large helpers from a loop, or split the kernel"});
  if (!reachable || !session.complaints.empty())
    return;
  if (isa<KernelOp>(function)) {
    ReturnOp::create(emitter);
    return;
  }
  SmallVector<Value, 1> results;
  for (const Slot &result : variables().stack)
    results.push_back(
        emitter.narrow(result.scalar, method.signature.result.front()));
  func::ReturnOp::create(emitter, results);
}

void Translator::complain(Refusal refusal) {
  session.complaints.push_back({emitter.getLoc(), std::move(refusal)});
}

void Translator::refuse(Refusal refusal) {
  complain(std::move(refusal));
  pushRefused();
}

void Translator::pushRefused() {
  if (call().instruction().push != Kind::Void)
    push(Slot::refused());
}

void Translator::moveTo(unsigned position) {
  Call &current = call();
  current.position = position;
  if (current.hidden)
    return emitter.setLoc(current.site);
  Location frame = locationOf(emitter.getContext(), current.body.method,
                              &current.instruction());
  emitter.setLoc(current.site ? CallSiteLoc::get(frame, current.site) : frame);
}

void Translator::name(const Slot &slot, const Twine &variable, unsigned depth) {
  if (Value value = slot.scalar.value;
      value && variableNameOf(value.getLoc()).empty())
    value.setLoc(NameLoc::get(emitter.getStringAttr(variable), value.getLoc()));
  for (Target target : slot.targets) {
    if (!target.id || depth == maxNameDepth)
      continue;
    const Object &object = state.heap.at(target.id);
    if (object.memory)
      name(object.cells[Object::Root], variable);
    else if (object.instanceOf)
      for (auto [cell, field] :
           llvm::zip(object.cells, object.instanceOf->fields))
        name(cell, variable + "_" + field->name, depth + 1);
    else if (!object.cells.empty())
      name(object.cells[0], variable, depth + 1);
  }
}

void Translator::nameLocals() {
  if (call().hidden)
    return;
  unsigned offset = call().instruction().offset;
  for (const Method::Variable &variable : call().body.method.variables)
    if (variable.start <= offset && offset < variable.end &&
        variable.local < variables().locals.size() && variable.name != "this")
      name(variables().locals[variable.local], variable.name);
}

void Translator::execute(const Instruction &instruction) {
  if (++executed > maxInstructions) {
    exhausted = true;
    reachable = false;
    return;
  }
  std::vector<Slot> &stack = variables().stack;
  SmallVector<Slot, 3> operands(stack.end() - instruction.pops.size(),
                                stack.end());
  stack.resize(stack.size() - operands.size());

  bool onlyMoves =
      instruction.op == Op::Store || instruction.op == Op::Shuffle ||
      instruction.op == Op::PutField || instruction.op == Op::PutStatic ||
      instruction.op == Op::Monitor || instruction.isInvoke();
  if (!onlyMoves && !instruction.endsBlock() &&
      llvm::any_of(operands, std::mem_fn(&Slot::isRefused)))
    return pushRefused();

  // A comparison and the branch on its result are one test.
  unsigned next = call().position + 1;
  if (instruction.op == Op::Compare && !call().body.flow.startsBlock[next]) {
    const Instruction &user = call().body.code.instructions[next];
    if (user.op == Op::If && user.pops.size() == 1) {
      moveTo(next);
      return branch(user, operands, instruction.number.as<int32_t>());
    }
  }
  dispatch(instruction, operands);
}

void Translator::dispatch(const Instruction &instruction, Operands operands) {
  auto store = [&](Slot value) {
    const Body &body = call().body;
    if (call().isInAssertion() &&
        body.flow.live[body.code.instructions[call().assertionStart + 1]
                           .targets[0]][instruction.index])
      refuseEffectOfAssertion();
    // A variable's scope starts after its first store.
    StringRef variable = body.method.variableName(
        instruction.index, body.code.instructions[call().position + 1].offset);
    if (variable.empty())
      variable =
          body.method.variableName(instruction.index, instruction.offset);
    if (!variable.empty() && !call().hidden)
      name(value, variable);
    for (Target target : value.targets)
      if (target.id)
        state.heap.at(target.id).wasInVariable = true;
    variables().locals[instruction.index] = std::move(value);
  };
  switch (instruction.op) {
  case Op::Number:
    return push(Scalar(instruction.number));
  case Op::Null:
    return push(Target());
  case Op::Text:
    return push(Target{session.statics.intern(instruction.type)});
  case Op::Opaque:
    return refuse({"reflection", "a kernel cannot use a class as a value",
                   "test a type with 'instanceof'"});
  case Op::Load:
    return push(variables().locals[instruction.index]);
  case Op::Store:
    return store(operands[0]);
  case Op::Increment:
    if (Slot old = variables().locals[instruction.index]; !old.isRefused())
      store(emitter.compute({Op::Add}, old.scalar, instruction.number));
    return;
  case Op::Shuffle:
    for (unsigned operand : instruction.order)
      push(operands[operand]);
    return;
  case Op::Goto:
    return schedule(instruction.targets[0], suspend());
  case Op::If:
    return branch(instruction, operands);
  case Op::Switch:
    return translateSwitch(instruction, operands[0]);
  case Op::Return:
    return leave(operands);
  case Op::Throw:
    // `throw new` has ended the path already, and nothing else makes
    // exceptions.
    return fault(FaultKind::Null);
  case Op::Monitor:
    return refuse({"synchronized", "a kernel cannot use 'synchronized'",
                   "use GPU.atomic_add and its relatives, or a barrier"});
  case Op::ArrayLength:
    if (checkArray(instruction, operands[0]))
      push(lengthOf(operands[0]));
    return;
  case Op::ArrayLoad:
    if (checkArray(instruction, operands[0]))
      loadElement(operands[0], operands[1].scalar);
    return;
  case Op::ArrayStore:
    if (checkArray(instruction, operands[0]) && checkWritable(operands[0]))
      storeElement(operands[0], operands[1].scalar, operands[2]);
    return;
  case Op::GetStatic:
  case Op::PutStatic:
    return accessStatic(instruction);
  case Op::GetField:
  case Op::PutField:
    return accessField(instruction, operands);
  case Op::New:
    return createObject(instruction);
  case Op::NewArray:
    return createArray(instruction.type, operands);
  case Op::CheckCast:
  case Op::InstanceOf:
    return testType(instruction, operands[0]);
  default:
    if (instruction.isInvoke())
      return invoke(instruction, operands);
    push(emitter.compute(instruction, operands[0].scalar,
                         operands.back().scalar));
  }
}

} // namespace mlir::jtg::importer
