#include "lib/classfile/Bytecode.h"

#include "lib/classfile/Cursor.h"

#include "llvm/ADT/STLExtras.h"

namespace jtg::classfile {
namespace {

/// What follows an opcode. The comments say what the table's detail is.
enum class Format {
  None,
  Literal,   // the number
  Immediate, // the number's size
  Pooled,    // the index's size
  Local,     // the variable, where the opcode implies one
  Type,      // the descriptor
  Order,     // the words that are pushed back
  Branch,    // the condition
  Jump,      // the distance's size
  Member,    // the bytes to skip after it
  Table,
  Lookup,
  Class,
  PrimitiveArray,
  ObjectArray,
  NestedArray,
  Wide,
  Subroutine,
};

struct Opcode {
  Op op;
  StringRef pops;
  Kind push;
  Format format;
  StringRef detail;

  int number() const {
    int value = 0;
    detail.getAsInteger(10, value);
    return value;
  }
};

constexpr Opcode opcodes[] = {
#define OPCODE(mnemonic, op, pops, push, format, detail)                       \
  {Op::op, pops, Kind::push, Format::format, detail},
#include "lib/classfile/Opcodes.def"
#undef OPCODE
};

Number literal(Kind kind, int value) {
  switch (kind) {
  case Kind::Long:
    return Number::of<int64_t>(value);
  case Kind::Float:
    return Number::of<float>(value);
  case Kind::Double:
    return Number::of<double>(value);
  default:
    return Number::of<int32_t>(value);
  }
}

class Decoder : public Cursor {
public:
  explicit Decoder(const Method &method)
      : Cursor(method.bytecode, *method.owner), method(method) {}

  /// Reads one instruction, whose targets are still bytecode offsets.
  Instruction next() {
    start = offset();
    const Opcode *opcode = &readOpcode();
    wide = opcode->format == Format::Wide;
    if (wide) {
      opcode = &readOpcode();
      if (opcode->format != Format::Local)
        fail("'wide' stands before an opcode that names no variable");
    }
    Instruction instruction{opcode->op, opcode->pops.str(), opcode->push};
    readOperands(*opcode, instruction);
    instruction.offset = start;
    if (auto line = method.lines.upper_bound(start);
        line != method.lines.begin())
      instruction.line = std::prev(line)->second;
    return instruction;
  }

private:
  unsigned offset() const { return method.bytecode.size() - rest.size(); }

  int32_t readSigned(unsigned size) {
    return llvm::SignExtend32(read(size), 8 * size);
  }
  unsigned readTarget(unsigned size) { return start + readSigned(size); }

  const Opcode &readOpcode() {
    unsigned byte = read(1);
    if (byte < std::size(opcodes))
      return opcodes[byte];
    fail("opcode " + llvm::Twine(byte) + " is unknown");
    return opcodes[0];
  }

  void readOperands(const Opcode &opcode, Instruction &instruction) {
    switch (opcode.format) {
    case Format::None:
    case Format::Wide:
      return;
    case Format::Literal:
      instruction.number = literal(opcode.push, opcode.number());
      return;
    case Format::Immediate:
      instruction.number = Number::of<int32_t>(readSigned(opcode.number()));
      return;
    case Format::Pooled:
      return readPooled(read(opcode.number()), instruction);
    case Format::Local:
      instruction.index =
          opcode.detail.empty() ? read(wide ? 2 : 1) : opcode.number();
      if (opcode.op == Op::Increment)
        instruction.number = Number::of<int32_t>(readSigned(wide ? 2 : 1));
      return;
    case Format::Type:
      instruction.type = opcode.detail;
      return;
    case Format::Order:
      for (char word : opcode.detail)
        instruction.order.push_back(word - 'a');
      return;
    case Format::Branch:
      instruction.condition =
          Condition(StringRef("eq ne lt ge gt le").find(opcode.detail) / 3);
      return instruction.targets.push_back(readTarget(2));
    case Format::Jump:
      return instruction.targets.push_back(readTarget(opcode.number()));
    case Format::Member:
      readMember(instruction);
      take(opcode.number());
      return;
    case Format::Table:
    case Format::Lookup:
      return readSwitch(opcode.format, instruction);
    case Format::Class:
      instruction.type = constant(u2(), Constant::Class).text;
      return;
    case Format::PrimitiveArray:
    case Format::ObjectArray:
    case Format::NestedArray:
      return readArrayType(opcode.format, instruction);
    case Format::Subroutine:
      return fail("it uses subroutines, which Java 7 removed");
    }
  }

  void readPooled(unsigned index, Instruction &instruction) {
    const Constant &entry =
        constant(index, Constant::Integer, Constant::Dynamic);
    instruction.type = entry.text;
    instruction.number = entry.number;
    if (entry.isNumber()) {
      instruction.op = Op::Number;
      instruction.push = entry.number.kind;
    } else if (entry.tag == Constant::String) {
      instruction.op = Op::Text;
    } else if (entry.tag == Constant::Dynamic) {
      instruction.member = entry.member;
      instruction.push = kindOf(entry.member.descriptor);
    }
  }

  void readMember(Instruction &instruction) {
    bool dynamic = instruction.op == Op::InvokeDynamic;
    const Constant &entry =
        dynamic ? constant(u2(), Constant::InvokeDynamic)
        : instruction.isInvoke()
            ? constant(u2(), Constant::MethodRef, Constant::InterfaceMethodRef)
            : constant(u2(), Constant::FieldRef);
    if (dynamic && entry.index >= method.owner->bootstraps.size())
      fail("a dynamic call has no bootstrap method");
    if (!ok())
      return;
    instruction = Instruction::access(instruction.op, entry.member);
    instruction.index = entry.index;
  }

  void readSwitch(Format format, Instruction &instruction) {
    take(-offset() % 4);
    instruction.targets.push_back(readTarget(4));
    auto addCase = [&](int32_t key) {
      if (!instruction.keys.empty() && key <= instruction.keys.back())
        fail("the cases of a switch are out of order");
      instruction.keys.push_back(key);
      instruction.targets.push_back(readTarget(4));
    };
    if (format == Format::Lookup)
      return repeat([&] { addCase(readSigned(4)); }, 4);
    int64_t key = readSigned(4);
    for (int64_t last = readSigned(4); key <= last && ok(); ++key)
      addCase(key);
  }

  void readArrayType(Format format, Instruction &instruction) {
    if (format == Format::PrimitiveArray) {
      constexpr unsigned firstCode = 4;
      instruction.type =
          StringRef("[Z[C[F[D[B[S[I[J").substr(2 * (read(1) - firstCode), 2);
    } else {
      instruction.type = constant(u2(), Constant::Class).text;
    }
    if (format == Format::ObjectArray)
      instruction.type =
          method.owner->keep(instruction.type.starts_with("[")
                                 ? "[" + instruction.type.str()
                                 : "[L" + instruction.type.str() + ";");
    if (format == Format::NestedArray)
      instruction.pops.assign(read(1), char(Kind::Int));
    if (!isFieldDescriptor(instruction.type) || instruction.pops.empty() ||
        instruction.pops.size() > instruction.type.find_first_not_of('['))
      fail("an array is made with an invalid type");
  }

  const Method &method;
  unsigned start = 0;
  bool wide = false;
};

} // namespace

Instruction Instruction::access(Op op, MemberName member) {
  Instruction instruction{.op = op, .member = member};
  if (op == Op::GetField || op == Op::PutField || op == Op::InvokeSpecial ||
      op == Op::InvokeVirtual)
    instruction.pops += char(Kind::Reference);
  if (instruction.isInvoke()) {
    Signature signature = *parseSignature(member.descriptor);
    for (StringRef parameter : signature.parameters)
      instruction.pops += char(kindOf(parameter));
    instruction.push = kindOf(signature.result);
  } else if (op == Op::GetField || op == Op::GetStatic) {
    instruction.push = kindOf(member.descriptor);
  } else {
    instruction.pops += char(kindOf(member.descriptor));
  }
  return instruction;
}

SmallVector<unsigned, 2> Code::successors(unsigned position) const {
  const Instruction &instruction = instructions[position];
  SmallVector<unsigned, 2> next(instruction.targets.begin(),
                                instruction.targets.end());
  if (instruction.fallsThrough())
    next.push_back(position + 1);
  return next;
}

llvm::Expected<Code> Code::decode(const Method &method) {
  Code code{.handlers = method.handlers, .localCount = method.localCount};
  Decoder decoder(method);
  std::map<unsigned, unsigned> positions;
  while (!decoder.rest.empty()) {
    code.instructions.push_back(decoder.next());
    positions[code.instructions.back().offset] = code.instructions.size() - 1;
  }
  positions[method.bytecode.size()] = code.instructions.size();

  auto toPosition = [&](unsigned &offset) {
    if (auto found = positions.find(offset); found != positions.end())
      offset = found->second;
    else
      decoder.fail("no instruction starts at offset " + llvm::Twine(offset));
  };
  for (Instruction &instruction : code.instructions)
    llvm::for_each(instruction.targets, toPosition);
  for (Method::Handler &handler : code.handlers)
    for (unsigned *offset : {&handler.start, &handler.end, &handler.target})
      toPosition(*offset);

  if (!decoder.ok())
    return llvm::createStringError(decoder.problem);
  code.removeProbes();
  if (llvm::Error error = code.verify(method))
    return error;
  return code;
}

} // namespace jtg::classfile
