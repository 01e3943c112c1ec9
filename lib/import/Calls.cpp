// Calls: finding their targets, inlining them, and builtins.

#include "lib/import/Translator.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

#include "llvm/Support/SaveAndRestore.h"

#include <set>

namespace mlir::jtg::importer {

static constexpr size_t maxCallDepth = 128;
static constexpr size_t maxFootprint = 256;

static bool anyRefused(ArrayRef<Slot> slots) {
  return llvm::any_of(slots, std::mem_fn(&Slot::isRefused));
}

void Translator::invoke(const Instruction &instruction, Operands operands) {
  if (instruction.op == Op::InvokeVirtual ||
      instruction.op == Op::InvokeSpecial) {
    if (operands[0].isRefused())
      return pushRefused();
    if (!requireNonNull(operands[0]))
      return;
  }
  if (isArrayClone(instruction)) {
    if (checkArray(instruction, operands[0]))
      cloneArray(operands[0]);
    return;
  }
  if (instruction.op == Op::InvokeVirtual)
    return invokeVirtual(instruction, operands);
  invoke(program.resolveCall(call().body.method, instruction), operands);
}

/// Whether this is `x.getClass();`, which is how javac 8 checks for null.
static bool isNullCheck(const Instruction &call, const Instruction &next) {
  return call.member.name == "getClass" && call.pops.size() == 1 &&
         next.op == Op::Shuffle && next.pops == "A" && next.order.empty();
}

void Translator::invokeVirtual(const Instruction &instruction,
                               Operands operands) {
  if (isNullCheck(instruction,
                  call().body.code.instructions[call().position + 1]))
    return push(Target());

  Slot receiver = operands[0];
  SmallVector<const Method *> callees;
  std::map<Target, int32_t> choices;
  for (Target target : receiver.targets) {
    Found<Method> callee = program.resolveCall(call().body.method, instruction,
                                               state.typeOf(target));
    if (!callee)
      return invoke(callee, operands);
    if (!llvm::is_contained(callees, &*callee))
      callees.push_back(&*callee);
    choices[target] = llvm::find(callees, &*callee) - callees.begin();
  }
  if (callees.size() == 1)
    return invoke(callees[0], operands);

  // The receiver is one of a few known objects: inline each one's method.
  Scalar choice =
      emitter.map(receiver, [&](Target target) { return choices[target]; });
  auto blocks = llvm::map_to_vector(
      callees, [&](const Method *) { return emitter.newBlock(); });
  auto keys = llvm::to_vector(llvm::seq<int32_t>(1, callees.size()));
  cf::SwitchOp::create(emitter, emitter.valueOf(choice), blocks[0],
                       ValueRange(), keys, ArrayRef(blocks).drop_front(),
                       SmallVector<ValueRange>(keys.size()));
  State all = suspend().state;
  std::vector<Edge> returns;
  for (int32_t i : llvm::seq<int32_t>(callees.size())) {
    resume({{blocks[i], all}});
    operands[0] = emitter.restrict(
        receiver, [&](Target target) { return choices[target] == i; });
    invoke(callees[i], operands);
    if (reachable) {
      forgetDeadLocals(variables(), call().position + 1);
      returns.push_back(suspend());
    }
  }
  resume(std::move(returns));
}

void Translator::invoke(const Found<Method> &callee, Operands arguments) {
  if (!callee)
    return anyRefused(arguments) ? pushRefused() : refuse(callee.why());
  if (anyRefused(arguments) && program.classOf(*callee).isLibrary)
    return pushRefused();
  if (invokePrintf(*callee, arguments) || invokeImage(*callee, arguments))
    return;
  if (invokeRaw(*callee, arguments)) {
    // Raw code may ask for ids itself.
    dimensions = std::max(dimensions, 1);
    return;
  }
  if (const Builtin *builtin = Builtin::find(*callee)) {
    if (builtin->op == BarrierOp::getOperationName())
      noteBarrier();
    return emitBuiltin(*builtin, *callee, arguments);
  }
  if (isMathFunction(*callee))
    if (std::optional<Scalar> call = emitter.callMath(callee->name, arguments))
      return push(*call);
  Found<Body> body = program.bodyOf(*callee);
  if (!body)
    return refuse(body.why());
  if (callee->is(Method::Static))
    live.noteUse(program.classOf(*callee));
  // A view's constructor tests its place before it reads `value`. Unchecked,
  // that load goes away wherever the field is not used.
  llvm::SaveAndRestore tested(
      indicesAreTested, indicesAreTested || (callee->name == constructorName &&
                                             callee->owner->name.starts_with(
                                                 "jtg/api/pointers/")));

  auto recurses = [&](const Call *outer) {
    if (&outer->body != &*body || outer->hidden)
      return false;
    Footprint inner = footprintOf(arguments);
    return inner.classes == outer->footprint.classes &&
           inner.objects >= outer->footprint.objects;
  };
  if (llvm::any_of(calls, recurses))
    return refuse({"recursion", "'" + callee->spell() + "' calls itself",
                   "write it as a loop, with a fixed-size array as its stack "
                   "if it needs one"});
  if (calls.size() == maxCallDepth)
    return refuse(
        {"too-large",
         "calls are nested more than " + std::to_string(maxCallDepth) + " deep",
         "replace some of the calls with a loop"});
  forgetDeadLocals(variables(), call().position + 1);
  inlineCall(*body, arguments);
}

Translator::Footprint Translator::footprintOf(ArrayRef<Slot> arguments) const {
  Footprint footprint;
  llvm::SetVector<Target, SmallVector<Target>, std::set<Target>> reached;
  for (const Slot &argument : arguments)
    for (Target target : argument.targets)
      if (!target.isNull() && reached.insert(target))
        footprint.classes.push_back(state.typeOf(target));
  for (size_t i = 0; i < std::min(reached.size(), maxFootprint); ++i) {
    if (Target target = reached[i]; target.fixed)
      for (const StaticValue &cell : target.fixed->cells)
        reached.insert({cell.object});
    else if (target.id)
      for (const Slot &cell : state.heap.at(target.id).cells)
        reached.insert_range(cell.targets);
  }
  footprint.objects = std::min(reached.size(), maxFootprint);
  return footprint;
}

void Translator::inlineCall(const Body &body, Operands arguments) {
  const Method &method = body.method;
  if (method.is(Method::Synchronized))
    complain({"synchronized", "'" + method.spell() + "' is synchronized",
              "use GPU.atomic_add and its relatives, or a barrier"});
  if (!body.flow.reducible) {
    reachable = false;
    return complain(Refusal::invalid("a loop in '" + method.spell() +
                                     "' has more than one entry"));
  }
  Location site = emitter.getLoc();
  Call inlined{body, calls.empty() ? LocationAttr() : LocationAttr(site),
               !calls.empty() && program.classOf(method).isLibrary,
               footprintOf(arguments)};

  std::vector<Slot> locals(body.code.localCount);
  unsigned local = 0;
  if (!method.is(Method::Static))
    locals[local++] = arguments.consume_front();
  for (auto [type, argument] :
       llvm::zip_equal(method.signature.parameters, arguments)) {
    locals[local] = argument;
    local += widthOf(kindOf(type));
  }
  state.frames.push_back({std::move(locals)});

  calls.push_back(&inlined);
  schedule(0, suspend());
  translateBlocks(nullptr);
  calls.pop_back();
  emitter.setLoc(site);
  resume(std::move(inlined.returns));
}

void Translator::leave(Operands result) {
  const Method &method = call().body.method;
  if (method.name == constructorName && !method.is(Method::Static))
    for (Target target : variables().locals[0].targets)
      if (target.id && state.typeOf(target) == method.owner->name)
        state.heap.at(target.id).constructing = false;
  state.frames.pop_back();
  llvm::append_range(variables().stack, result);
  call().returns.push_back(suspend());
}

Value Translator::emitNamed(StringRef op, ValueRange operands,
                            TypeRange results,
                            ArrayRef<NamedAttribute> attributes) {
  Operation *built = emitter.create(
      OperationState(emitter.getLoc(), op, operands, results, attributes));
  return results.empty() ? Value() : built->getResult(0);
}

void Translator::emitBuiltin(const Builtin &builtin, const Method &method,
                             Operands arguments) {
  SmallVector<Type, 1> results;
  if (method.signature.result != "V")
    results.push_back(
        storedType(emitter.getContext(), method.signature.result.front()));
  auto value = [&](unsigned i) { return emitter.valueOf(arguments[i].scalar); };

  switch (builtin.form) {
  case Builtin::Form::Pure: {
    SmallVector<Number> constants;
    for (const Slot &argument : arguments)
      if (argument.scalar.isConstant())
        constants.push_back(argument.scalar.number);
    if (constants.size() == arguments.size())
      return push(Scalar(builtin.evaluate(constants)));
    auto operands =
        llvm::map_to_vector(llvm::seq<unsigned>(arguments.size()), value);
    return push(Scalar(emitNamed(builtin.op, operands, results)));
  }
  case Builtin::Form::Plain:
    if (Value result = emitNamed(builtin.op, {}, results))
      push(Scalar(result));
    return;
  case Builtin::Form::Grid: {
    Scalar result = Scalar::of(builtin.attribute == "1");
    for (int32_t dimension : {0, 1, 2}) {
      Scalar asked = emitter.equal(arguments[0].scalar, Scalar::of(dimension));
      NamedAttribute which("dimension", emitter.getI32IntegerAttr(dimension));
      if (asked == Scalar::of(0))
        continue;
      result = emitter.choose(
          asked,
          ArrayRef<Scalar>{result, emitNamed(builtin.op, {}, results, which)});
      // Builtins such as the linear ids suit a grid of any dimensions.
      if (builtin.op.ends_with("_id"))
        dimensions = std::max(dimensions, call().hidden ? 1 : dimension + 1);
    }
    return push(result);
  }
  case Builtin::Form::Atomic:
  case Builtin::Form::CompareExchange: {
    if (!checkArray({.op = Op::ArrayStore, .type = method.signature.result},
                    arguments[0]))
      return;
    if (!checkWritable(arguments[0]))
      return pushRefused();
    dimensions = std::max(dimensions, 1);
    Value memory = memoryOf(arguments[0]);
    if (builtin.form == Builtin::Form::Atomic)
      return push(Scalar(AtomicOp::create(
          emitter, results[0], *symbolizeAtomicKind(builtin.attribute),
          value(2), memory, value(1))));
    return push(Scalar(CompareExchangeOp::create(emitter, results[0], value(2),
                                                 value(3), memory, value(1))));
  }
  case Builtin::Form::Shuffle:
    dimensions = std::max(dimensions, 1);
    return push(Scalar(ShuffleOp::create(emitter, results[0],
                                         *symbolizeScope(builtin.attribute),
                                         value(0), value(1))));
  case Builtin::Form::Trap:
    return fault(FaultKind::Trap);
  }
}

} // namespace mlir::jtg::importer
