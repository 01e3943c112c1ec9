// Runs the methods of a static initialiser.

#include "lib/import/program/Fold.h"
#include "lib/import/statics/Statics.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SaveAndRestore.h"

#include <set>

namespace mlir::jtg::importer {

static constexpr uint64_t maxSteps = 50'000'000;
static constexpr unsigned maxNestedCalls = 512;
/// Skipping an instruction takes as long as evaluating these many.
static constexpr uint64_t stepsPerSkip = 10;
/// What a sine or the like counts for, so that large tables of them fit.
static constexpr uint64_t stepsPerMathFunction = 20;

/// Whether a JVM's result may differ from the compiler's in its last bits.
static bool isInexact(const MemberName &call) {
  return call.owner == "java/lang/Math" &&
         llvm::is_contained({"sin", "cos", "tan", "asin", "acos", "atan",
                             "atan2", "sinh", "cosh", "tanh", "exp", "expm1",
                             "log", "log10", "log1p", "pow", "cbrt", "hypot"},
                            call.name);
}

/// One call of a method.
class Statics::Interpreter {
public:
  struct Outcome {
    StaticValue value;
    /// Set if it threw or ran into a limit, which ends its callers too.
    Doubt stopped = nullptr;
  };

  Interpreter(Statics &statics, const Body &body,
              ArrayRef<StaticValue> arguments, bool guessing = false)
      : statics(statics), program(statics.program), body(body),
        locals(body.code.localCount), guessing(guessing) {
    unsigned local = 0;
    for (const StaticValue &argument : arguments) {
      locals[local] = argument;
      local += widthOf(argument.number.kind);
    }
  }

  Outcome run() {
    llvm::SaveAndRestore depth(statics.depth, statics.depth + 1);
    llvm::SaveAndRestore outer(statics.assertion);
    while (!outcome) {
      if (!assertion.empty() && !assertion.contains(position)) {
        assertion = {};
        statics.assertion = outer.get();
      }
      current = &body.code.instructions[position];
      next = position + 1;
      operands.assign(stack.end() - current->pops.size(), stack.end());
      stack.pop_back_n(operands.size());
      if (++statics.steps > maxSteps)
        stop("code that takes more than " + Twine(maxSteps) + " steps");
      else if (statics.depth > maxNestedCalls)
        stop("calls nested more than " + Twine(maxNestedCalls) + " deep");
      else
        step();
      position = next;
    }
    return *outcome;
  }

private:
  /// What comes from an unsettled value is unsettled.
  void push(StaticValue value) {
    value.unsettled |= !current->isInvoke() && anyUnsettled(operands);
    if (current->push != Kind::Void)
      stack.push_back(value);
  }
  void push(int32_t value) { push({Number::of<int32_t>(value)}); }
  void pushUnknown(Doubt doubt) { push({{current->push}, nullptr, doubt}); }

  Doubt doubtHere(const Twine &what) {
    if (current->line == 0 || program.classOf(body.method).isLibrary)
      return statics.doubt(what);
    return statics.doubt(what + " (" + body.method.owner->sourceFile + ":" +
                         Twine(current->line) + ")");
  }

  Doubt doubtOf(ArrayRef<StaticValue> values) const {
    for (const StaticValue &value : values)
      if (value.doubt)
        return value.doubt;
    return nullptr;
  }

  static bool anyUnsettled(ArrayRef<StaticValue> values) {
    return llvm::any_of(values, std::mem_fn(&StaticValue::unsettled));
  }

  /// Goes on along a path that a JVM might not take.
  void guess() {
    auto changesAnything = [&](const Instruction &each) {
      return each.op == Op::ArrayStore || each.op == Op::PutField ||
             (each.isInvoke() && !program.classOf(body.method).isLibrary);
    };
    if (!std::exchange(guessing, true) &&
        llvm::any_of(body.code.instructions, changesAnything))
      statics.undecided.insert(statics.running.back()->file.get());
  }

  /// Evaluates an `assert`, and gives up on whatever it changes.
  void enterAssertion() {
    if (assertion.empty()) {
      assertion = {position, endOfAssertion(body.code, position)};
      statics.assertion = {doubtHere("an 'assert' with a side effect"),
                           statics.objects.size()};
    }
    push(0);
  }

  /// Leaves the instruction out, with whatever it might do to its operands.
  void omit(Doubt doubt) {
    if (llvm::any_of(body.code.handlers,
                     [&](auto &handler) { return covers(handler, position); }))
      return skipAhead(doubt, /*toEnd=*/false);
    for (const StaticValue &operand : operands)
      statics.escape(operand, doubt);
    pushUnknown(doubt);
  }

  void omit(const Refusal &refusal) {
    const MemberName &member = current->member;
    std::string what = spellClass(current->isInvoke() || !member.owner.empty()
                                      ? member.owner
                                      : current->type);
    if (refusal.rule != "jdk")
      return omit(
          doubtHere("code that cannot be evaluated: " + refusal.message));
    if (!member.name.empty())
      what += "." + member.name.str();
    // Logging a table leaves it as it is.
    if (what == "java.util.Arrays.toString")
      operands.clear();
    omit(doubtHere("'" + what + "', which cannot be evaluated"));
  }

  void omitCall(const Refusal &refusal) {
    if (canRunAnyCode(*current, refusal))
      statics.escapeExposed(doubtHere("'" + spellClass(current->member.owner) +
                                      "." + current->member.name +
                                      "', which can run any code"));
    omit(refusal);
  }

  void stop(const Twine &what) { stop(doubtHere(what)); }
  void stop(Doubt doubt) {
    skipAhead(doubt, /*toEnd=*/true);
    outcome->stopped = doubt;
  }
  void fail() { stop("code that throws an exception"); }

  static bool covers(const Method::Handler &handler, unsigned position) {
    return handler.start <= position && position < handler.end;
  }

  /// Goes on from the first instruction that every path from here must reach,
  /// doubting all that the code in between could change.
  void skipAhead(Doubt doubt, bool toEnd) {
    for (const StaticValue &value : llvm::concat<StaticValue>(operands, stack))
      statics.escape(value, doubt);
    std::set<unsigned> seen;
    std::set<unsigned> pending = {position};
    auto reach = [&](unsigned target) {
      if (!seen.contains(target))
        pending.insert(target);
    };
    do {
      unsigned skipped = pending.extract(pending.begin()).value();
      seen.insert(skipped);
      statics.steps += stepsPerSkip;
      skip(body.code.instructions[skipped], doubt);
      toEnd |= body.code.instructions[skipped].op == Op::Return;
      llvm::for_each(body.code.successors(skipped), reach);
      for (const Method::Handler &handler : body.code.handlers)
        if (covers(handler, skipped))
          reach(handler.target);
    } while (!pending.empty() && (toEnd || pending.size() > 1 ||
                                  *pending.begin() < *seen.rbegin()));
    if (pending.empty()) {
      outcome = {{{kindOf(body.method.signature.result)}, nullptr, doubt}};
      return;
    }
    next = *pending.begin();
    stack.clear();
    for (char kind : *body.code.stacks[next])
      stack.push_back({{Kind(kind)}, nullptr, doubt});
  }

  void skip(const Instruction &instruction, Doubt doubt) {
    statics.escape(body.method, instruction, doubt);
    Op op = instruction.op;
    if (op != Op::Load && op != Op::Store && op != Op::Increment)
      return;
    StaticValue &local = locals[instruction.index];
    statics.escape(local, doubt);
    if (op == Op::Store)
      local = {{instruction.operandKind()}};
    if (op != Op::Load)
      local.doubt = doubt;
  }

  void step() {
    const Instruction &instruction = *current;
    switch (instruction.op) {
    case Op::Number:
      return push({instruction.number});
    case Op::Null:
      return push(StaticValue::of(nullptr));
    case Op::Text:
      return push(StaticValue::of(statics.intern(instruction.type)));
    case Op::Opaque:
      return pushUnknown(doubtHere("a class literal"));
    case Op::Load:
      // A skipped store may have left another kind behind.
      locals[instruction.index].number.kind = instruction.push;
      return push(locals[instruction.index]);
    case Op::Store:
      return assign(operands[0]);
    case Op::Increment: {
      StaticValue sum = locals[instruction.index];
      sum.number =
          Number::of<int32_t>(sum.number.bits + instruction.number.bits);
      return assign(sum);
    }
    case Op::Shuffle:
      for (unsigned operand : instruction.order)
        stack.push_back(operands[operand]);
      return;
    case Op::Goto:
      next = instruction.targets[0];
      return;
    case Op::If:
    case Op::Switch:
      return branch();
    case Op::Return:
      outcome = {operands.empty() ? StaticValue() : operands[0]};
      outcome->value.unsettled |= guessing;
      return;
    case Op::Throw:
      return fail();
    case Op::Monitor:
      return;
    case Op::ArrayLoad:
    case Op::ArrayStore:
    case Op::ArrayLength:
      return accessArray();
    case Op::GetStatic:
    case Op::PutStatic:
    case Op::GetField:
    case Op::PutField:
      return accessField();
    case Op::New:
      return createObject();
    case Op::NewArray:
      return createArray();
    case Op::CheckCast:
    case Op::InstanceOf:
      return testType();
    default:
      return instruction.isInvoke() ? invoke() : compute();
    }
  }

  void assign(StaticValue value) {
    StaticValue &local = locals[current->index];
    // Only a variable that outlives the `assert` shows whether it ran.
    if (!assertion.empty() &&
        body.flow.live[body.code.instructions[assertion.start + 1].targets[0]]
                      [current->index]) {
      statics.escape(local, statics.assertion.doubt);
      statics.escape(value, statics.assertion.doubt);
      value.doubt = statics.assertion.doubt;
    }
    local = value;
  }

  void compute() {
    if (Doubt doubt = doubtOf(operands))
      return omit(doubt);
    if (auto result =
            fold(*current, operands[0].number, operands.back().number))
      return push({*result});
    fail();
  }

  void branch() {
    if (Doubt doubt = doubtOf(operands))
      return skipAhead(doubt, /*toEnd=*/false);
    if (anyUnsettled(operands))
      guess();
    StaticValue lhs = operands[0];
    StaticValue rhs = operands.size() == 2 ? operands[1] : StaticValue();
    // The JDK caches some boxes, which the models do not.
    if (lhs.object != rhs.object && lhs.object && rhs.object &&
        lhs.object->type == rhs.object->type && lhs.object->instanceOf &&
        lhs.object->instanceOf->isLibrary)
      return skipAhead(doubtHere("'==' on boxed values"), /*toEnd=*/false);
    if (current->op == Op::Switch)
      next = switchTarget(*current, lhs.number.as<int32_t>());
    else if (current->operandKind() == Kind::Reference
                 ? holds(current->condition, lhs.object != rhs.object, 0)
                 : holds(current->condition, lhs.number.as<int32_t>(),
                         rhs.number.as<int32_t>()))
      next = current->targets[0];
  }

  void store(StaticObject &object, size_t cell, StaticValue value) {
    if (const Assertion &optional = statics.assertion;
        optional.doubt && object.serial < optional.firstObject)
      statics.escape(StaticValue::of(&object), optional.doubt);
    if (anyUnsettled(ArrayRef(operands).drop_back()))
      statics.undecided.insert(statics.running.back()->file.get());
    value.unsettled |= guessing || anyUnsettled(operands);
    if (value.unsettled && !object.bits.empty())
      object.exposure = 0;
    if (object.doubt)
      statics.escape(value, object.doubt);
    if (!object.name.empty())
      nameAfter(object.name, value.object);
    if (object.bits.empty())
      object.cells[cell] = value;
    else if (value.doubt)
      statics.escape(StaticValue::of(&object), value.doubt);
    else
      object.bits[cell] = narrowTo(object.type[1], value.number).bits;
  }

  void accessArray() {
    if (Doubt doubt = doubtOf(ArrayRef(operands).take_front(2))) {
      if (current->op == Op::ArrayLoad && current->push != Kind::Reference)
        operands.clear();
      return omit(doubt);
    }
    StaticObject *array = operands[0].object;
    if (!array || !isArrayFor(array->type, *current))
      return fail();
    if (current->op == Op::ArrayLength)
      return push(array->length());
    auto index = operands[1].number.as<uint32_t>();
    if (index >= array->length())
      return fail();
    if (current->op == Op::ArrayLoad)
      return push(array->read(index));
    store(*array, index, operands[2]);
  }

  void accessField() {
    if (isAssertionTest(body.code, position))
      return enterAssertion();
    Found<Field> field = program.resolveField(*current);
    if (!field)
      return omit(field.why());
    if (current->op == Op::GetStatic)
      return push(statics.read(*field));
    if (current->op == Op::PutStatic) {
      operands[0].unsettled |= guessing;
      return statics.write(*field, operands[0]);
    }
    if (operands[0].doubt)
      return omit(operands[0].doubt);
    StaticObject *object = operands[0].object;
    std::optional<unsigned> cell;
    if (object && object->instanceOf)
      cell = object->instanceOf->positionOf(*field);
    if (!cell)
      return fail();
    if (current->op == Op::GetField)
      return push(object->read(*cell));
    object->assigned.set(*cell);
    store(*object, *cell, operands[1]);
  }

  void pushNew(StaticObject *object) {
    if (!object)
      return omit(doubtHere("more than " + Twine(maxCells) +
                            " elements of static data"));
    push(StaticValue::of(object));
  }

  void createObject() {
    Found<Class> type = program.instantiate(current->type);
    if (!type) {
      statics.escape(body.method, *current, doubtHere(type.why().message));
      return omit(type.why());
    }
    statics.initialize(*type);
    StaticObject *object = statics.allocate(current->type, type->fields.size());
    if (object) {
      object->instanceOf = &*type;
      object->assigned.resize(type->fields.size());
      for (auto [cell, field] : llvm::zip(object->cells, type->fields))
        cell = {{kindOf(field->descriptor)}};
    }
    pushNew(object);
  }

  StaticObject *allocateNested(StringRef type, ArrayRef<StaticValue> lengths) {
    StaticObject *array = statics.allocate(type, lengths[0].number.bits);
    if (array && lengths.size() > 1)
      for (StaticValue &row : array->cells)
        if (row.object =
                allocateNested(type.drop_front(), lengths.drop_front());
            !row.object)
          return nullptr;
    return array;
  }

  void createArray() {
    if (Doubt doubt = doubtOf(operands))
      return omit(doubt);
    for (const StaticValue &length : operands)
      if (length.number.as<int32_t>() < 0)
        return fail();
    pushNew(allocateNested(current->type, operands));
  }

  void cloneArray(const StaticObject &array) {
    StaticObject *copy = statics.allocate(array.type, array.length());
    if (!copy)
      return pushNew(copy);
    size_t serial = copy->serial;
    *copy = array;
    copy->serial = serial;
    push({{Kind::Reference}, copy, nullptr, operands[0].unsettled});
  }

  /// Tables are often spelled as strings. Gives whether the call reads one.
  bool readString(const StaticObject &string) {
    auto [known, isNew] = statics.characters.try_emplace(&string);
    // The class file's reader puts this in place of half a surrogate pair.
    if (isNew && !string.name.contains("\uFFFD")) {
      SmallVector<llvm::UTF16> converted;
      llvm::convertUTF8ToUTF16String(string.name, converted);
      known->second.emplace(converted.begin(), converted.end());
    }
    if (!known->second)
      return false;
    ArrayRef<uint16_t> characters = *known->second;
    std::string method =
        (current->member.name + current->member.descriptor).str();
    if (method == "length()I") {
      push(characters.size());
    } else if (method == "charAt(I)C") {
      uint64_t index = operands[1].number.bits;
      if (operands[1].doubt || index >= characters.size())
        return false;
      push(characters[index]);
    } else if (method == "toCharArray()[C") {
      StaticObject *array = statics.allocate("[C", characters.size());
      if (array)
        llvm::copy(characters, array->bits.begin());
      pushNew(array);
    } else {
      return false;
    }
    return true;
  }

  void testType() {
    StaticValue value = operands[0];
    if (value.doubt)
      return pushUnknown(value.doubt);
    if (!value.object)
      return push({{current->push}});
    std::optional<bool> matches =
        program.isSubtype(value.object->type, current->type);
    if (!matches)
      return omit(doubtHere("the supertypes of a missing class"));
    if (current->op == Op::InstanceOf)
      return push(*matches);
    return *matches ? push(value) : fail();
  }

  void invoke() {
    StringRef receiver;
    if (current->op == Op::InvokeVirtual || current->op == Op::InvokeSpecial) {
      const auto &[number, object, doubt, unsettled] = operands[0];
      if (doubt) {
        statics.escape(body.method, *current, doubt);
        return omit(doubt);
      }
      if (!object)
        return fail();
      receiver = object->type;
      if (isArrayClone(*current) && isArrayFor(receiver, *current))
        return cloneArray(*object);
      if (receiver == stringClass && readString(*object)) {
        stack.back().unsettled = anyUnsettled(operands);
        return;
      }
    }
    Found<Method> callee = program.resolveCall(body.method, *current, receiver);
    if (!callee)
      return omitCall(callee.why());
    if (const Builtin *builtin = Builtin::find(*callee))
      return evaluate(*builtin, *callee);
    Found<Body> code = program.bodyOf(*callee);
    if (!code)
      return omitCall(code.why());
    if (callee->is(Method::Static))
      statics.initialize(program.classOf(*callee));

    uint64_t stepsBefore = statics.steps;
    Outcome result =
        Interpreter(statics, *code, operands,
                    guessing || (!receiver.empty() && operands[0].unsettled))
            .run();
    if (isMathFunction(*callee) && !result.stopped)
      statics.steps = stepsBefore + stepsPerMathFunction;
    if (result.stopped)
      return stop(result.stopped);

    if (result.value.doubt && !body.code.handlers.empty())
      return omit(result.value.doubt);
    result.value.unsettled |= isInexact(current->member);
    push(result.value);
  }

  void evaluate(const Builtin &builtin, const Method &method) {
    if (Doubt doubt = doubtOf(operands))
      return omit(doubt);
    if (!builtin.evaluate)
      return omit(doubtHere("'" + method.spell() + "', which needs a launch"));
    Number result = builtin.evaluate(llvm::map_to_vector<3>(
        operands, [](const StaticValue &value) { return value.number; }));
    push({.number = result, .unsettled = anyUnsettled(operands)});
  }

  Statics &statics;
  Program &program;
  const Body &body;
  SmallVector<StaticValue, 8> locals;
  SmallVector<StaticValue, 8> stack;
  SmallVector<StaticValue, 4> operands;
  const Instruction *current = nullptr;
  unsigned position = 0;
  unsigned next = 0;
  std::optional<Outcome> outcome;
  /// Whether an unsettled value has chosen the path.
  bool guessing;
  /// The positions of the `assert` that this call is in, if any.
  struct {
    unsigned start = 0, end = 0;
    bool empty() const { return start == end; }
    bool contains(unsigned at) const { return start <= at && at < end; }
  } assertion;
};

void Statics::initialize(const Class &type) {
  if (!started.insert(&type).second)
    return;
  if (type.superclass)
    initialize(*type.superclass);
  const Method *method = type.file->findMethod(initializerName, "()V");
  if (!method)
    return;
  Found<Body> body = program.bodyOf(*method);
  if (!body) {
    for (const Field &field : type.file->fields)
      variable(field).written =
          doubt("code that cannot be evaluated: " + body.why().message);
    return;
  }
  llvm::SaveAndRestore budget(steps, uint64_t(0));
  llvm::SaveAndRestore outside(assertion, Assertion());
  running.push_back(&type);
  Interpreter(*this, *body, {}).run();
  running.pop_back();
  if (!type.isLibrary)
    markExposed(/*ofRunningClasses=*/false);
}

} // namespace mlir::jtg::importer
