#include "lib/import/translate/Translator.h"

#include "dialects/jtg/Hidden.h"
#include "lib/import/translate/Branches.h"
#include "lib/import/translate/Calls.h"
#include "lib/import/translate/Kernels.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::jtg::importer {

static constexpr size_t maxInstructions = 2'000'000;

namespace {

class Translator : Part {
public:
  explicit Translator(Path &path) : Part(path) {}

  void run(const Method &method);
  void completeKernel();

private:
  SmallVector<Slot> receiveAll(const Method &method);
  Slot receive(StringRef type, BlockArgument argument);
  void execute(const Instruction &instruction);
  void dispatch(const Instruction &instruction, Operands operands);

  // Each uses only those before it.
  LiveObjects graph{path};
  Recursion recursion{path, graph};
  Tags tagging{path};
  Memory storage{path, graph};
  Leaves layout{path, storage, tagging};
  Buffers buffers{path, layout, storage, tagging};
  Objects objects{path, buffers, storage, graph};
  Arrays arrays{path, objects, buffers, layout, storage, graph};
  Branches branches{path, objects};
  Intrinsics intrinsics{path, arrays, objects, storage};
  Images images{path, layout, storage};
  RawCode rawCode{path, arrays, objects, buffers, layout, storage};
  Blocks blocks{path, [this](const Instruction &each) { execute(each); }};
  Calls calls{path,   blocks,  intrinsics, images,   rawCode,
              arrays, buffers, storage,    recursion};
};

} // namespace

static bool needsConstant(const Complaint &complaint) {
  return llvm::is_contained({"array-size", "escaping-object", "too-large"},
                            complaint.refusal.rule);
}

void translate(Session &session, const Method &method,
               FunctionOpInterface function) {
  size_t complaints = session.complaints.size();
  for (Findings findings;;) {
    size_t known = findings.size();
    Path path(session, findings, function);
    Translator translator(path);
    translator.run(method);
    if (!session.answer.requests.empty())
      return;
    auto own = ArrayRef(session.complaints).drop_front(complaints);
    findings.pinsStatics |=
        path.live.isUsed() && llvm::any_of(own, needsConstant);
    for (const Complaint &complaint : own)
      if (complaint.refusal.rule == unrollRule)
        findings.indexedFreely.insert(complaint.refusal.message);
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
  if (graph.isPresent())
    graph.declareParameters();
  path.session.answer.dimensions = path.dimensions;
  path.live.declare(cast<KernelOp>(*path.function));
  path.hidden.finish();
  path.function->setDiscardableAttr(hidden::dimensions,
                                    emitter.getI32IntegerAttr(path.dimensions));
}

Slot Translator::receive(StringRef type, BlockArgument argument) {
  if (isa<ImageType, SamplerType>(argument.getType()))
    return images.receiveImage(type, argument);
  bool isArray = type.starts_with("[");
  StringRef element = type.drop_front(isArray);
  const Shape *shape = nullptr;
  if (kindOf(element) == Kind::Reference)
    shape = &*path.session.shapes.of(
        element, isArray && spaceOf(argument.getType()) == Space::Local);
  if (isArray) {
    Target array =
        storage.addArray(type, argument, {LengthOp::create(emitter, argument)});
    state.heap.at(array.id).shape = shape;
    return array;
  }
  if (!shape)
    return Scalar(emitter.widen(argument, type.front()));
  ObjectId before = emitter.newId();
  Scalars leaves;
  if (shape->form != Shape::Form::Alias) {
    leaves = layout.loadLeaves(argument, Scalar::of(0), *shape);
  } else {
    leaves = {emitter.widen(argument, shape->leaves[0])};
    leaves.append(tagging.loadTags(argument, Scalar::of(0), *shape));
  }
  Slot value = layout.assemble(*shape, leaves, nullptr);
  for (auto &[id, object] : state.heap)
    object.isValueParameter |= id > before;
  return value;
}

SmallVector<Slot> Translator::receiveAll(const Method &method) {
  SmallVector<Slot> arguments;
  if (!method.is(Method::Static) && graph.isPresent()) {
    arguments.push_back(graph.argument(0, "Ljava/lang/Object;", "this"));
  } else if (!method.is(Method::Static)) {
    Slot &self =
        arguments.emplace_back(path.live.read(*soleInstanceOf(*method.owner)));
    if (!self.isRefused())
      self = emitter.restrict(self, isNotNull);
  }
  ArrayRef<BlockArgument> declared = path.function.getArguments();
  for (auto [position, type] : llvm::enumerate(method.signature.parameters))
    arguments.push_back(
        graph.isPresent() && isInGraph(emitter.getContext(), method, position)
            ? graph.argument(arguments.size(), type,
                             nameOfParameter(method, position))
            : receive(type, declared.consume_front()));
  return arguments;
}

void Translator::run(const Method &method) {
  Found<Body> body = program.bodyOf(method);
  if (!body)
    return path.complain(body.why());
  SmallVector<Slot> arguments = receiveAll(method);
  // The outermost frame only receives the result.
  state.frames.emplace_back();
  path.live.noteUse(program.classOf(method));
  calls.inlineCall(*body, arguments, recursion.footprintOf(arguments));

  if (path.exhausted)
    return path.complain(
        {"too-large",
         "with its helpers inlined, '" + method.spell() + "' is more than " +
             std::to_string(maxInstructions) + " instructions",
         "call large helpers from a loop, or split the kernel"});
  if (!path.reachable || !path.session.complaints.empty())
    return;
  if (isa<KernelOp>(path.function)) {
    ReturnOp::create(emitter);
    return;
  }
  SmallVector<Value, 1> results;
  for (const Slot &result : path.variables().stack)
    results.push_back(
        emitter.narrow(result.scalar, method.signature.result.front()));
  func::ReturnOp::create(emitter, results);
}

void Translator::execute(const Instruction &instruction) {
  if (++path.executed > maxInstructions) {
    path.exhausted = true;
    path.reachable = false;
    return;
  }
  std::vector<Slot> &stack = path.variables().stack;
  SmallVector<Slot, 3> operands(stack.end() - instruction.pops.size(),
                                stack.end());
  stack.resize(stack.size() - operands.size());

  bool onlyMoves =
      instruction.op == Op::Store || instruction.op == Op::Shuffle ||
      instruction.op == Op::PutField || instruction.op == Op::PutStatic ||
      instruction.op == Op::Monitor || instruction.isInvoke();
  if (!onlyMoves && !instruction.endsBlock() &&
      llvm::any_of(operands, std::mem_fn(&Slot::isRefused)))
    return path.pushRefused();

  // A comparison and the branch on its result are one test.
  unsigned next = path.call().position + 1;
  if (instruction.op == Op::Compare &&
      !path.call().body.flow.startsBlock[next]) {
    const Instruction &user = path.call().body.code.instructions[next];
    if (user.op == Op::If && user.pops.size() == 1) {
      path.moveTo(next);
      return branches.branch(user, operands, instruction.number.as<int32_t>());
    }
  }
  dispatch(instruction, operands);
}

void Translator::dispatch(const Instruction &instruction, Operands operands) {
  auto store = [&](Slot value) {
    const Body &body = path.call().body;
    if (path.call().isInAssertion() &&
        body.flow.live[body.code.instructions[path.call().assertionStart + 1]
                           .targets[0]][instruction.index])
      objects.refuseEffectOfAssertion();
    // A variable's scope starts after its first store.
    StringRef variable = body.method.variableName(
        instruction.index,
        body.code.instructions[path.call().position + 1].offset);
    if (variable.empty())
      variable =
          body.method.variableName(instruction.index, instruction.offset);
    if (!variable.empty() && !path.call().hidden)
      path.name(value, variable);
    for (Target target : value.targets)
      if (target.id)
        state.heap.at(target.id).wasInVariable = true;
    path.variables().locals[instruction.index] = std::move(value);
  };
  switch (instruction.op) {
  case Op::Number:
    return path.push(Scalar(instruction.number));
  case Op::Null:
    return path.push(Target());
  case Op::Text:
    return path.push(Target{path.session.statics.intern(instruction.type)});
  case Op::Opaque:
    return path.refuse({"reflection", "a kernel cannot use a class as a value",
                        "test a type with 'instanceof'"});
  case Op::Load:
    return path.push(path.variables().locals[instruction.index]);
  case Op::Store:
    return store(operands[0]);
  case Op::Increment:
    if (Slot old = path.variables().locals[instruction.index]; !old.isRefused())
      store(emitter.compute({Op::Add}, old.scalar, instruction.number));
    return;
  case Op::Shuffle:
    for (unsigned operand : instruction.order)
      path.push(operands[operand]);
    return;
  case Op::Goto:
    return path.schedule(instruction.targets[0], path.suspend());
  case Op::If:
    return branches.branch(instruction, operands);
  case Op::Switch:
    return branches.translateSwitch(instruction, operands[0]);
  case Op::Return:
    return calls.leave(operands);
  case Op::Throw:
    // `throw new` has ended the path already, and nothing else makes
    // exceptions.
    return path.fault(FaultKind::Null);
  case Op::Monitor:
    return path.refuse(
        {"synchronized", "a kernel cannot use 'synchronized'",
         "drop the lock; jtg makes an update such as 'count[0]++' atomic, and "
         "GPU.atomic_add and its relatives give the old value"});
  case Op::ArrayLength:
    if (arrays.checkArray(instruction, operands[0]))
      path.push(storage.lengthOf(operands[0]));
    return;
  case Op::ArrayLoad:
    if (arrays.checkArray(instruction, operands[0]))
      arrays.loadElement(operands[0], operands[1].scalar);
    return;
  case Op::ArrayStore:
    if (arrays.checkArray(instruction, operands[0]) &&
        objects.checkWritable(operands[0]))
      arrays.storeElement(operands[0], operands[1].scalar, operands[2]);
    return;
  case Op::GetStatic:
  case Op::PutStatic:
    return objects.accessStatic(instruction, operands);
  case Op::GetField:
  case Op::PutField:
    if (const Field *field = objects.checkField(instruction, operands[0]);
        field && !calls.accessView(*field, operands))
      objects.accessField(*field, operands);
    return;
  case Op::New:
    return objects.createObject(instruction);
  case Op::NewArray:
    return arrays.createArray(instruction.type, operands);
  case Op::CheckCast:
  case Op::InstanceOf:
    return objects.testType(instruction, operands[0]);
  default:
    if (instruction.isInvoke())
      return calls.invoke(instruction, operands);
    path.push(emitter.compute(instruction, operands[0].scalar,
                              operands.back().scalar));
  }
}

} // namespace mlir::jtg::importer
