// Builds the IR for scalars and slots, folding what is known when compiling.

#ifndef JTG_LIB_IMPORT_STATE_EMITTER_H
#define JTG_LIB_IMPORT_STATE_EMITTER_H

#include "dialects/jtg/Dialect.h"
#include "lib/import/state/State.h"

#include "mlir/IR/Builders.h"

namespace mlir::jtg::importer {

/// The module's tables, one for each content.
class Tables {
public:
  explicit Tables(ModuleOp module) : symbols(module) {}

  TableOp get(StringRef name, Type element, ArrayRef<uint64_t> bits);
  /// The table that holds `arrays` end to end.
  TableOp get(ArrayRef<Target> arrays);
  void eraseUnused();

private:
  SymbolTable symbols;
  llvm::MapVector<Attribute, TableOp> byContent;
  std::map<std::vector<Target>, TableOp> byArrays;
};

class Emitter : public ImplicitLocOpBuilder {
public:
  Emitter(Block &entry, Location loc, Tables &tables)
      : ImplicitLocOpBuilder(loc, &entry, entry.end()), tables(tables),
        entry(entry) {}

  Type typeOf(Scalar scalar);
  Value valueOf(Scalar scalar);
  /// Zero, or an array without elements.
  Value placeholder(Type type);
  Value arrayOf(TableOp table);
  /// Whether the scalar can be used in every block.
  bool isEverywhere(Scalar scalar) const;

  /// Converts between an element as stored and as Java computes with it.
  Value widen(Value stored, char descriptor);
  Value narrow(Scalar scalar, char descriptor);

  Scalar compute(const Instruction &instruction, Scalar lhs, Scalar rhs);
  /// A call of the math library; nothing if all the arguments are constants.
  std::optional<Scalar> callMath(StringRef function, ArrayRef<Slot> arguments);
  /// An `i1`. A NaN counts as `unordered`: -1 for less, 1 for greater.
  Value compare(Condition condition, Scalar lhs, Scalar rhs, int unordered = 0);
  /// 1 or 0.
  Scalar equal(Scalar lhs, Scalar rhs);
  Scalar flag(Condition condition, Scalar lhs, Scalar rhs);
  /// An `i1`: whether `holds` is true of what a reference refers to.
  Value test(const Slot &reference, function_ref<bool(Target)> holds);

  /// `options[position]`; some option if the position is out of range.
  Scalar choose(Scalar position, ArrayRef<Scalar> options);
  Slot choose(Scalar position, ArrayRef<Slot> options);
  /// A function of what a reference refers to.
  Scalar map(const Slot &reference, function_ref<int32_t(Target)> function);
  /// 1 if two references refer to the same, or else 0.
  Scalar same(const Slot &lhs, const Slot &rhs);
  /// A reference without the targets that it is known not to have.
  Slot restrict(const Slot &reference, function_ref<bool(Target)> keep);

  /// 1 if both are 1, and 0 if either is 0.
  Scalar both(Scalar lhs, Scalar rhs);
  /// The results of `build`, which runs only where `condition` is not zero.
  Scalars when(Scalar condition, ArrayRef<Scalar> otherwise,
               function_ref<Scalars()> build);

  /// Appends an empty block, and stays where it was.
  Block *newBlock();
  /// Ids rise, so that they also tell which of two things came first.
  ObjectId newId() { return ++lastId; }

  Tables &tables;

private:
  template <typename Build>
  Value atEntry(Attribute key, Build build);
  Value convert(Value value, const Instruction &instruction);
  Value computeInteger(Op op, Value lhs, Scalar right);
  Value computeFloat(Op op, Value lhs, Value rhs);
  std::optional<Scalar> chooseConstant(Value position,
                                       ArrayRef<Scalar> options);

  Block &entry;
  DenseMap<Attribute, Value> constants;
  Operation *lastConstant = nullptr;
  ObjectId lastId = 0;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_STATE_EMITTER_H
