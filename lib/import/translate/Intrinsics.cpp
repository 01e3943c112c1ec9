#include "lib/import/translate/Intrinsics.h"

namespace mlir::jtg::importer {

Value Intrinsics::emitNamed(StringRef op, ValueRange operands,
                            TypeRange results,
                            ArrayRef<NamedAttribute> attributes) {
  Operation *built = emitter.create(
      OperationState(emitter.getLoc(), op, operands, results, attributes));
  return results.empty() ? Value() : built->getResult(0);
}

/// Whether the result depends on how the work is laid out over the device.
static bool observesGrid(const Builtin &builtin) {
  using enum Builtin::Form;
  return llvm::is_contained({Grid, Shuffle, Ballot}, builtin.form) ||
         (builtin.form == Plain && builtin.op != FenceOp::getOperationName());
}

/// Whether the user's code is running within a kernel of jtg's own, which
/// chooses its grid by the device.
static bool isInCallback(const Path &path) {
  auto isOurs = [](const Call *call) {
    StringRef owner = call->body.method.owner->name;
    return owner.starts_with("jtg/") || owner.starts_with("java/");
  };
  return isOurs(path.calls.front()) && !llvm::all_of(path.calls, isOurs);
}

void Intrinsics::emitBuiltin(const Builtin &builtin, const Method &method,
                             Operands arguments) {
  if (observesGrid(builtin) && isInCallback(path))
    return path.refuse(
        {"grid-in-stream",
         "a stream's lambda cannot use ids, barriers or subgroups, since jtg "
         "chooses its grid",
         "use the lambda's parameter as the index, or write a @GPU kernel"});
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
      return path.push(Scalar(builtin.evaluate(constants)));
    auto operands =
        llvm::map_to_vector(llvm::seq<unsigned>(arguments.size()), value);
    return path.push(Scalar(emitNamed(builtin.op, operands, results)));
  }
  case Builtin::Form::Half: {
    Scalar given = arguments[0].scalar;
    HalfFormat format = *symbolizeHalfFormat(builtin.attribute);
    if (given.isConstant())
      return path.push(Scalar(builtin.evaluate(given.number)));
    return path.push(Scalar(
        results[0].isF32()
            ? WidenOp::create(emitter, format, emitter.narrow(given, 'S'))
            : emitter.widen(NarrowOp::create(emitter, format, value(0)), 'S')));
  }
  case Builtin::Form::Plain:
    if (Value result = emitNamed(builtin.op, {}, results))
      path.push(Scalar(result));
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
        path.dimensions =
            std::max(path.dimensions, path.call().hidden ? 1 : dimension + 1);
    }
    return path.push(result);
  }
  case Builtin::Form::Atomic:
  case Builtin::Form::CompareExchange: {
    if (!arrays.checkArray(
            {.op = Op::ArrayStore, .type = method.signature.result},
            arguments[0]))
      return;
    if (!objects.checkWritable(arguments[0]))
      return path.pushRefused();
    path.dimensions = std::max(path.dimensions, 1);
    Value memory = storage.memoryOf(arguments[0]);
    if (builtin.form == Builtin::Form::Atomic)
      return path.push(Scalar(AtomicOp::create(
          emitter, results[0], *symbolizeAtomicKind(builtin.attribute),
          value(2), memory, value(1), path.indicesAreTested)));
    return path.push(Scalar(CompareExchangeOp::create(
        emitter, results[0], value(2), value(3), memory, value(1))));
  }
  case Builtin::Form::Shuffle:
    path.dimensions = std::max(path.dimensions, 1);
    return path.push(Scalar(ShuffleOp::create(
        emitter, results[0], *symbolizeScope(builtin.attribute), value(0),
        value(1))));
  case Builtin::Form::Ballot:
    path.dimensions = std::max(path.dimensions, 1);
    return path.push(Scalar(BallotOp::create(
        emitter, results[0],
        emitter.compare(Condition::Ne, arguments[0].scalar, Scalar::of(0)))));
  case Builtin::Form::Trap:
    return path.fault(FaultKind::Trap);
  }
}

bool Intrinsics::invokePrintf(const Method &method, Operands arguments) {
  if (method.owner->name != "jtg/api/GPU" || method.name != "printf" ||
      arguments.size() != 2)
    return false;
  auto fail = [&](StringRef message) {
    path.complain(
        {"printf", message.str(), "call GPU.printf(\"literal\", numbers...)"});
    return true;
  };
  Target format = arguments[0].targets[0];
  Target list = arguments[1].targets[0];
  if (arguments[0].targets.size() != 1 || !format.fixed ||
      format.fixed->type != stringClass)
    return fail("the format must be known when compiling");
  if (arguments[1].targets.size() != 1 || list.isNull() || state.nodeOf(list) ||
      storage.elementsOf(list) || !state.typeOf(list).starts_with("[L"))
    return fail("the number of values must be known when compiling");

  SmallVector<Value> values;
  for (size_t i = 0; i < storage.cellCount(list); ++i) {
    Slot box = objects.readCell(list, i);
    if (box.isRefused())
      return true;
    const Class *type =
        box.targets[0].isNull() ? nullptr : state.classOf(box.targets[0]);
    auto isSameBox = [&](Target target) {
      return !target.isNull() && state.classOf(target) == type;
    };
    if (!type || !type->file->name.starts_with("java/lang/") ||
        type->fields.size() != 1 || !llvm::all_of(box.targets, isSameBox))
      return fail("each value must be a primitive");
    auto unbox = [&](Target target) { return objects.readCell(target, 0); };
    Scalar value =
        emitter.choose(box.scalar, llvm::map_to_vector(box.targets, unbox))
            .scalar;
    // An `i16` would be a short.
    char descriptor = type->fields[0]->descriptor.front();
    values.push_back(
        emitter.narrow(value, descriptor == 'C' ? 'I' : descriptor));
  }
  PrintfOp::create(emitter, format.fixed->name, values);
  return true;
}

} // namespace mlir::jtg::importer
