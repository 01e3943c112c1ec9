// Java's arithmetic on constants.

#ifndef JTG_LIB_IMPORT_PROGRAM_FOLD_H
#define JTG_LIB_IMPORT_PROGRAM_FOLD_H

#include "lib/import/program/Program.h"

namespace mlir::jtg::importer {

/// The result of an arithmetic instruction; nothing for a zero divisor.
/// `rhs` is ignored where there is one operand.
std::optional<Number> fold(const Instruction &instruction, Number lhs,
                           Number rhs);

bool holds(Condition condition, int32_t lhs, int32_t rhs);

/// Where a switch goes.
unsigned switchTarget(const Instruction &instruction, int32_t key);

/// Whether `method` is a function of the math library. A call of one is a
/// `jtg.math`, unless its arguments are constants: then its own body folds it.
bool isMathFunction(const Method &method);

/// A builtin that is an op on devices. Builtins.td is the table.
struct Builtin {
  enum class Form {
    /// The op takes the arguments.
    Pure,
    /// It converts from or to the 16-bit float that `attribute` names.
    Half,
    /// The op takes nothing.
    Plain,
    /// The op takes a dimension; `attribute` is its value for other ones.
    Grid,
    /// `attribute` is the kind of update.
    Atomic,
    CompareExchange,
    /// `attribute` is the scope.
    Shuffle,
    Ballot,
    Trap,
  };

  StringRef method;
  Form form;
  StringRef op;
  StringRef attribute;
  /// Null unless the op is pure.
  Number (*evaluate)(ArrayRef<Number> operands);

  static const Builtin *find(const Method &method);
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_PROGRAM_FOLD_H
