#include "lib/import/translate/Calls.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::jtg::importer {

static bool anyRefused(ArrayRef<Slot> slots) {
  return llvm::any_of(slots, std::mem_fn(&Slot::isRefused));
}

/// Whether this is `x.getClass();`, which is how javac 8 checks for null.
static bool isNullCheck(const Instruction &call, const Instruction &next) {
  return call.member.name == "getClass" && call.pops.size() == 1 &&
         next.op == Op::Shuffle && next.pops == "A" && next.order.empty();
}

void Calls::invoke(const Instruction &instruction, Operands operands) {
  if (instruction.op == Op::InvokeVirtual ||
      instruction.op == Op::InvokeSpecial) {
    if (operands[0].isRefused())
      return path.pushRefused();
    if (!path.requireNonNull(operands[0]))
      return;
  }
  if (isArrayClone(instruction)) {
    if (arrays.checkArray(instruction, operands[0]))
      cloneArray(operands[0]);
    return;
  }
  if (instruction.op == Op::InvokeVirtual)
    return invokeVirtual(instruction, operands);
  invoke(program.resolveCall(path.call().body.method, instruction), operands);
}

static bool isPointer(const Method &method) {
  return method.owner->name.starts_with("jtg/api/pointers/");
}

/// A view's constructor tests its place before it reads `value`. Unchecked,
/// that load goes away wherever the field is not used. The code of streams
/// vouches for its own indices, but not for those of the lambdas that it calls.
static bool testsItsIndices(const Method &method) {
  return (isPointer(method) && method.name == constructorName) ||
         (method.owner->name.starts_with("jtg/internal/device/") &&
          findAnnotation(method.annotations, "GPUUnchecked"));
}

/// Scala's collections call it before other threads may see a new object, which
/// no other work-item ever does.
static bool isPublicationFence(const Method &method) {
  return method.owner->name == "scala/runtime/Statics" &&
         method.name == "releaseFence";
}

void Calls::invoke(const Found<Method> &callee, Operands arguments) {
  if (!callee)
    return anyRefused(arguments) ? path.pushRefused()
                                 : path.refuse(callee.why());
  if (anyRefused(arguments) && program.classOf(*callee).isLibrary &&
      !isLambda(program.classOf(*callee)))
    return path.pushRefused();
  if (isPublicationFence(*callee) ||
      intrinsics.invokePrintf(*callee, arguments) ||
      images.invokeImage(*callee, arguments))
    return;
  if (Found<Method> other = RawCode::supported(*callee);
      !other || &*other != &*callee)
    return invoke(other, arguments);
  if (rawCode.invokeRaw(*callee, arguments)) {
    // Raw code may ask for ids itself.
    path.dimensions = std::max(path.dimensions, 1);
    return;
  }
  if (const Builtin *builtin = Builtin::find(*callee)) {
    if (builtin->op == BarrierOp::getOperationName())
      buffers.noteBarrier();
    return intrinsics.emitBuiltin(*builtin, *callee, arguments);
  }
  if (isMathFunction(*callee))
    if (std::optional<Scalar> call = emitter.callMath(callee->name, arguments))
      return path.push(*call);
  Found<Body> body = program.bodyOf(*callee);
  if (!body)
    return path.refuse(body.why());
  if (callee->is(Method::Static))
    path.live.noteUse(program.classOf(*callee));
  llvm::SaveAndRestore tested(
      path.indicesAreTested,
      testsItsIndices(*callee) ||
          (path.indicesAreTested && isPointer(path.call().body.method)));

  Footprint footprint = recursion.footprintOf(arguments);
  if (!recursion.allows(*body, footprint))
    return;
  path.forgetDeadLocals(path.variables(), path.call().position + 1);
  inlineCall(*body, arguments, std::move(footprint));
}

void Calls::invokeVirtual(const Instruction &instruction, Operands operands) {
  if (isNullCheck(instruction,
                  path.call().body.code.instructions[path.call().position + 1]))
    return path.push(Target());

  Slot receiver = operands[0];
  SmallVector<const Method *> callees;
  std::map<Target, int32_t> choices;
  for (Target target : receiver.targets) {
    Found<Method> callee = program.resolveCall(
        path.call().body.method, instruction, state.typeOf(target));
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
  State all = path.suspend().state;
  std::vector<Edge> returns;
  for (int32_t i : llvm::seq<int32_t>(callees.size())) {
    path.resume({{blocks[i], all}});
    operands[0] = emitter.restrict(
        receiver, [&](Target target) { return choices[target] == i; });
    invoke(callees[i], operands);
    if (path.reachable) {
      path.forgetDeadLocals(path.variables(), path.call().position + 1);
      returns.push_back(path.suspend());
    }
  }
  path.resume(std::move(returns));
}

void Calls::cloneArray(const Slot &array) {
  StringRef type = state.typeOf(array.targets[0]);
  if (!holdsPrimitives(type))
    return arrays.cloneArray(array);
  std::string descriptor = ("(" + type + "I)" + type).str();
  Found<Class> helpers = program.findClass("java/util/Arrays");
  if (!helpers)
    return path.refuse(helpers.why());
  Slot arguments[] = {array, storage.lengthOf(array)};
  invoke(helpers->file->findMethod("copyOf", descriptor), arguments);
}

void Calls::inlineCall(const Body &body, Operands arguments,
                       Footprint footprint) {
  const Method &method = body.method;
  if (method.is(Method::Synchronized))
    path.complain(
        {"synchronized", "'" + method.spell() + "' is synchronized",
         "drop the lock; jtg makes an update such as 'count[0]++' atomic, and "
         "GPU.atomic_add and its relatives give the old value"});
  if (!body.flow.reducible) {
    path.reachable = false;
    return path.complain(Refusal::invalid("a loop in '" + method.spell() +
                                          "' has more than one entry"));
  }
  Location site = emitter.getLoc();
  Call inlined{body,
               path.calls.empty() ? LocationAttr()
               : program.classOf(method).isLibrary
                   ? LocationAttr(site)
                   : LocationAttr(path.locationOfCall()),
               !path.calls.empty() && program.classOf(method).isLibrary,
               std::move(footprint)};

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

  path.calls.push_back(&inlined);
  path.schedule(0, path.suspend());
  blocks.translateBlocks(nullptr);
  path.calls.pop_back();
  emitter.setLoc(site);
  path.resume(std::move(inlined.returns));
}

void Calls::leave(Operands result) {
  const Method &method = path.call().body.method;
  if (method.name == constructorName && !method.is(Method::Static))
    for (Target target : path.variables().locals[0].targets)
      if (target.id && state.typeOf(target) == method.owner->name)
        state.heap.at(target.id).constructing = false;
  state.frames.pop_back();
  llvm::append_range(path.variables().stack, result);
  path.call().returns.push_back(path.suspend());
}

bool Calls::accessView(const Field &field, Operands operands) {
  if (field.name != "value" || field.owner == path.call().body.method.owner ||
      !pointerTypeOf(*field.owner, /*isPrivate=*/false))
    return false;
  if (operands.size() == 2) {
    path.refuse({"view-value",
                 "assigning to a view's 'value' stores nothing in its array",
                 "call set(value)"});
    return true;
  }
  // The field is as old as the view, but outside the array it is a fault.
  std::string descriptor = "()" + field.descriptor.str();
  Found<Method> getter =
      program.findMethod({field.owner->name, "get", descriptor});
  if (!getter || getter->is(Method::Static))
    return false;
  path.push(operands[0]);
  invoke(getter, operands);
  if (!path.reachable)
    return true;
  path.variables().stack.pop_back();
  operands[0] = path.variables().stack.back();
  path.variables().stack.pop_back();
  return false;
}

} // namespace mlir::jtg::importer
