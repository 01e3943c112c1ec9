// Checks the kinds of values in a method by data flow (JVMS 4.10.2), so that an
// interpreter can trust them. Classes are not checked here.

#include "lib/classfile/Bytecode.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

namespace jtg::classfile {
namespace {

constexpr char unusable = '?';
/// Bounds the memory for the kinds of every local at every instruction.
constexpr size_t maxCells = size_t(1) << 27;

struct Kinds {
  std::string locals;
  std::string stack;
};

/// Restates a shuffle of words as a shuffle of the values on `stack`.
std::optional<Instruction> shuffleValues(const Instruction &words,
                                         StringRef stack) {
  Instruction values = words;
  size_t count = 0;
  size_t width = 0;
  while (width < words.pops.size() && count < stack.size())
    width += widthOf(Kind(stack[stack.size() - ++count]));
  if (width != words.pops.size())
    return std::nullopt;
  values.pops = stack.take_back(count);

  SmallVector<unsigned> owners;
  for (auto [value, kind] : llvm::enumerate(values.pops))
    owners.append(widthOf(Kind(kind)), value);
  values.order.clear();
  for (ArrayRef<unsigned> rest = words.order; !rest.empty();) {
    unsigned value = owners[rest.front()];
    unsigned size = widthOf(Kind(values.pops[value]));
    if (size > rest.size() || owners[rest[size - 1]] != value)
      return std::nullopt;
    values.order.push_back(value);
    rest = rest.drop_front(size);
  }
  return values;
}

class Verifier {
public:
  Verifier(Code &code, const Method &method)
      : code(code), method(method), before(code.instructions.size()) {}

  bool run() {
    Kinds entry;
    if (!method.is(Method::Static))
      entry.locals += char(Kind::Reference);
    for (StringRef type : method.signature.parameters) {
      entry.locals += char(kindOf(type));
      entry.locals.append(widthOf(kindOf(type)) - 1, unusable);
    }
    if (entry.locals.size() > code.localCount)
      return false;
    entry.locals.resize(code.localCount, unusable);
    if (!flowTo(0, entry))
      return false;
    while (!pending.empty()) {
      position = pending.extract(pending.begin()).value();
      if (!visit())
        return false;
    }
    for (auto [instruction, kinds] : llvm::zip(code.instructions, before)) {
      code.stacks.push_back(kinds ? std::optional(kinds->stack) : std::nullopt);
      if (kinds && instruction.op == Op::Shuffle)
        instruction = *shuffleValues(instruction, kinds->stack);
    }
    return true;
  }

  unsigned position = 0;

private:
  bool flowTo(unsigned target, const Kinds &kinds) {
    if (target >= before.size())
      return false;
    std::optional<Kinds> &known = before[target];
    if (!known) {
      known = kinds;
      pending.insert(target);
    }
    for (auto [have, other] : llvm::zip(known->locals, kinds.locals))
      if (have != other && std::exchange(have, unusable) != unusable)
        pending.insert(target);
    return known->stack == kinds.stack;
  }

  bool visit() {
    Kinds kinds = *before[position];
    for (const Method::Handler &handler : code.handlers)
      if (handler.start <= position && position < handler.end &&
          !flowTo(handler.target, {kinds.locals, {char(Kind::Reference)}}))
        return false;
    std::optional<Instruction> instruction = code.instructions[position];
    if (instruction->op == Op::Shuffle)
      instruction = shuffleValues(*instruction, kinds.stack);
    return instruction && apply(*instruction, kinds) &&
           llvm::all_of(code.successors(position),
                        [&](unsigned next) { return flowTo(next, kinds); });
  }

  bool apply(const Instruction &instruction, Kinds &kinds) const {
    if (!kinds.stack.ends_with(instruction.pops))
      return false;
    kinds.stack.resize(kinds.stack.size() - instruction.pops.size());
    if (instruction.push != Kind::Void)
      kinds.stack += char(instruction.push);
    for (unsigned operand : instruction.order)
      kinds.stack += instruction.pops[operand];

    bool isLocal = instruction.index < kinds.locals.size();
    switch (instruction.op) {
    case Op::Load:
      return isLocal &&
             Kind(kinds.locals[instruction.index]) == instruction.push;
    case Op::Increment:
      return isLocal && Kind(kinds.locals[instruction.index]) == Kind::Int;
    case Op::Store:
      if (isLocal)
        kinds.locals[instruction.index] = instruction.pops[0];
      return isLocal;
    case Op::Return:
      return kindOf(method.signature.result) ==
             (instruction.pops.empty() ? Kind::Void
                                       : instruction.operandKind());
    default:
      return true;
    }
  }

  Code &code;
  const Method &method;
  std::vector<std::optional<Kinds>> before;
  std::set<unsigned> pending;
};

} // namespace

llvm::Error Code::verify(const Method &method) {
  if (instructions.empty())
    return llvm::createStringError("it has no code");
  if (instructions.size() * localCount > maxCells)
    return llvm::createStringError("it has too many variables");
  Verifier verifier(*this, method);
  if (verifier.run())
    return llvm::Error::success();
  return llvm::createStringError(
      "the instruction at offset %u lacks its operands or a successor",
      instructions[verifier.position].offset);
}

} // namespace jtg::classfile
