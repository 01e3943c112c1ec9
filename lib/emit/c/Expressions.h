// Spells the ops of the device form that are expressions in C.

#ifndef JTG_LIB_EMIT_C_EXPRESSIONS_H
#define JTG_LIB_EMIT_C_EXPRESSIONS_H

#include "lib/emit/c/Language.h"
#include "lib/emit/c/Variables.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::jtg::c {

class Expressions {
public:
  Expressions(Language &language, const Variables &variables,
              const llvm::StringMap<std::string> &globalNames,
              bool aliasesAnyType)
      : language(language), variables(variables), globalNames(globalNames),
        aliasesAnyType(aliasesAnyType) {}

  /// What `value` is at a use: its variable, or its inlined op.
  Expr of(Value value);
  Expr negationOf(Value condition);
  /// What `op` computes or does.
  Expr evaluate(Operation *op);

  /// `name`, after the type of `value`.
  std::string declarator(Value value, StringRef name);

  /// The first op met that has no spelling, or null.
  Operation *unsupported() const { return firstUnsupported; }

private:
  // These may give an integer as unsigned; `toSigned` undoes that.
  Expr eitherSignOf(Value value);
  Expr spell(Operation *op);
  Expr spellBoolean(Operation *op);
  Expr spellInteger(Operation *op);
  Expr spellFloat(Operation *op);
  Expr spellConversion(Operation *op);
  Expr spellMemory(Operation *op);
  Expr spellTexel(Operation *op);

  Expr toSigned(const Expr &expr, Type type);
  Expr unsignedOf(Value value);
  Expr besideUnsigned(Value value);
  Expr integerOf(Value value, bool isUnsigned);
  /// Gives `expr`, which C computed in at least 32 bits, the type of `op`.
  Expr result(Operation *op, Expr expr, bool isUnsigned);

  Expr wrapping(Operation *op, StringRef symbol);
  Expr bitwise(Operation *op, StringRef symbol);
  Expr division(Operation *op, StringRef symbol, bool isUnsigned);
  Expr shift(Operation *op, StringRef symbol, bool isUnsigned);
  Expr extreme(Operation *op, StringRef function, bool isUnsigned);
  Expr countBits(Operation *op, bool leadingZeros);
  Expr compare(arith::CmpIOp op, arith::CmpIPredicate predicate);
  Expr compare(arith::CmpFOp op, arith::CmpFPredicate predicate);
  Expr floatArithmetic(Operation *op, StringRef symbol);
  Expr callHelper(Operation *op, StringRef name, StringRef pattern);
  Expr saturate(SaturateOp op);
  Expr place(AccessOpInterface access);
  Expr callRaw(RawOp op);
  Expr recordFault(RecordOp op);

  /// The op that defines `value`, if it is an inlined `Op`.
  template <typename Op>
  Op inlined(Value value) const {
    Op op = value.getDefiningOp<Op>();
    return op && variables.isInlined(op) ? op : nullptr;
  }

  Language &language;
  const Variables &variables;
  const llvm::StringMap<std::string> &globalNames;
  bool aliasesAnyType;
  Operation *firstUnsupported = nullptr;
};

/// Whether the variable for `pointer` points to `const`.
bool pointsToConst(Value pointer);

} // namespace mlir::jtg::c

#endif // JTG_LIB_EMIT_C_EXPRESSIONS_H
