// Decides which SSA values become C variables, and which of them can share one.

#ifndef JTG_LIB_EMIT_C_VARIABLES_H
#define JTG_LIB_EMIT_C_VARIABLES_H

#include "mlir/IR/Operation.h"

#include <deque>

namespace mlir::jtg::c {

struct Variable {
  std::string name;
  /// The values that it holds at one time or another.
  SmallVector<Value, 1> values;
};

class Variables {
public:
  explicit Variables(Operation *function);

  /// Whether `op` is printed inside its user rather than as a statement.
  bool isInlined(Operation *op) const { return statements.contains(op); }

  /// The variable that holds `value`, or null if it has none yet.
  Variable *find(Value value) const { return bindings.lookup(value); }
  Variable &create(std::string name, Value value);
  void bind(Value value, Variable &variable);

  /// Computes `value` straight into `variable`, if it comes from `block` and
  /// the rest of the block does not read what that replaces. What the variable
  /// held must be dead once the block ends.
  void tryToShare(Value value, Variable &variable, Block &block);

  /// Whether the expression for `value` mentions `variable`.
  bool reads(Value value, const Variable &variable) const;

private:
  void chooseInlined(Block &block);
  Operation *statementOf(Operation *op) const;

  /// For each inlined op, the op whose statement holds its text.
  DenseMap<Operation *, Operation *> statements;
  DenseMap<Value, Variable *> bindings;
  std::deque<Variable> storage;
};

/// What the user called `value`, or a value that flows into it; else "".
StringRef sourceNameOf(Value value);

} // namespace mlir::jtg::c

#endif // JTG_LIB_EMIT_C_VARIABLES_H
