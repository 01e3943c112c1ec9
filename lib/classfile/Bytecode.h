// A method's code, decoded from some two hundred opcodes into a few operations
// that say what they pop and push.

#ifndef JTG_LIB_CLASSFILE_BYTECODE_H
#define JTG_LIB_CLASSFILE_BYTECODE_H

#include "lib/classfile/ClassFile.h"

namespace jtg::classfile {

/// The comments name the fields of `Instruction` that each operation uses.
enum class Op : uint8_t {
  Number,    // number
  Null,      //
  Text,      // type: a string literal's characters
  Opaque,    // a class literal, method handle or computed constant (member)
  Load,      // index
  Store,     // index
  Increment, // index, number
  Shuffle,   // order
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  Shl,
  Shr,
  UShr,
  And,
  Or,
  Xor,
  Neg,
  Convert, // type: the result's descriptor
  Compare, // number: the result for a NaN
  If,      // condition, targets; one operand is compared with zero or null
  Goto,    // targets
  Switch,  // keys, targets: the default first
  Return,
  Throw,
  ArrayLoad,  // type: the element's descriptor; B stands for Z too, L for all
  ArrayStore, // type
  ArrayLength,
  GetStatic,     // member
  PutStatic,     // member
  GetField,      // member
  PutField,      // member
  InvokeStatic,  // member
  InvokeSpecial, // member
  InvokeVirtual, // member
  InvokeDynamic, // member, index: the bootstrap
  New,           // type: a class name
  NewArray,      // type: the array's descriptor
  CheckCast,     // type: a class name
  InstanceOf,    // type: a class name
  Monitor,
};

/// A condition's opposite differs in the lowest bit.
enum class Condition : uint8_t { Eq, Ne, Lt, Ge, Gt, Le };

inline Condition opposite(Condition condition) {
  return Condition(unsigned(condition) ^ 1);
}

struct Instruction {
  Op op;
  /// The `Kind` of each operand, deepest first. Until it is verified, a
  /// shuffle has its words instead: "ab" and the order {1, 0} is a swap.
  std::string pops;
  Kind push = Kind::Void;

  Condition condition = Condition::Eq;
  unsigned index = 0;
  Number number;
  StringRef type;
  MemberName member;
  /// Which operands a shuffle pushes back.
  SmallVector<unsigned, 0> order;
  /// Positions in the list of instructions.
  SmallVector<unsigned, 1> targets;
  SmallVector<int32_t, 0> keys;

  unsigned offset = 0;
  /// Zero without a line table.
  unsigned line = 0;

  Kind operandKind(unsigned i = 0) const { return Kind(pops[i]); }
  bool isArithmetic() const { return op >= Op::Add && op <= Op::Compare; }
  bool isInvoke() const {
    return op >= Op::InvokeStatic && op <= Op::InvokeDynamic;
  }
  bool endsBlock() const { return op >= Op::If && op <= Op::Throw; }
  bool fallsThrough() const { return !endsBlock() || op == Op::If; }

  /// A field access or a call, with the operands that `member` implies.
  static Instruction access(Op op, MemberName member);
};

/// A method's instructions. They are verified: on every path each finds
/// operands of its kinds, on the stack and in the locals.
struct Code {
  /// As in `Method`, with positions of instructions for offsets.
  std::vector<Method::Handler> handlers;
  std::vector<Instruction> instructions;
  /// The stack's kinds before each instruction; none where no path arrives.
  std::vector<std::optional<std::string>> stacks;
  unsigned localCount = 0;

  /// The instructions that can run next, short of an exception.
  SmallVector<unsigned, 2> successors(unsigned position) const;

  static llvm::Expected<Code> decode(const Method &method);
  /// Fills in `stacks`, and settles what each shuffle moves.
  llvm::Error verify(const Method &method);

private:
  void removeProbes();
};

} // namespace jtg::classfile

#endif // JTG_LIB_CLASSFILE_BYTECODE_H
