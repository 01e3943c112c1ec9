// Each `i32` of a kernel as a sum of coefficient x axis.
//
// An axis is something that a kernel runs along: a grid id, the iteration count
// of a loop, or a part that division cuts out of another. A coefficient is a
// polynomial of what the launch fixes. Whatever else a value is made of, such
// as a load, is an opaque symbol.
//
//   Java                              form
//   a[(y + 1) * width + x]            (width) * id1 + id0 + (width)
//   for (k = i; k < n; k += size)     id0 + (global_size(0)) * t0
//   a[i % w * h + i / w]              quot(id0, w) + (h) * rem(id0, w)
//   a[(key & ~3) + 8]                 4 * quot(key, 4) + 8
//
// A stride is then a coefficient, and divisibility is a common factor. A kernel
// that observes its group has `local_size * group + local` for a global id.
//
// The arithmetic is that of the integers, so a form equals its value modulo
// 2^32. A client that needs more has range analysis prove that nothing wraps.

#ifndef JTG_PASSES_ANALYSIS_INTEGERS_INDEXANALYSIS_H
#define JTG_PASSES_ANALYSIS_INTEGERS_INDEXANALYSIS_H

#include "passes/analysis/integers/LaunchAlgebra.h"
#include "passes/analysis/integers/Polynomial.h"
#include "passes/analysis/integers/ValueNumbering.h"

#include <deque>
#include <map>

namespace mlir::jtg {

struct Symbol {
  enum Kind : uint8_t {
    Launch,
    GlobalId,
    LocalId,
    GroupId,
    /// How many times `loop`, or else the variable `value`, has advanced.
    Iteration,
    /// These four are of the two `operands`.
    Quotient,
    Remainder,
    Minimum,
    Maximum,
    Opaque,
  };
  Kind kind;
  /// Set where the launch alone fixes it, whatever its kind.
  ExprAttr launch;
  unsigned dimension = 0;
  Operation *loop = nullptr;
  Value value;
  SmallVector<Polynomial, 2> operands;

  bool neverNegative = false;
  /// Polynomials that are never negative, wherever the symbol exists.
  SmallVector<Polynomial, 2> bounds;

  bool isId() const {
    return kind == GlobalId || kind == LocalId || kind == GroupId;
  }
};

/// What the branches and loops around a block say.
struct BlockFacts {
  SmallVector<Polynomial> notNegative;
  SmallVector<Polynomial> notZero;
};

enum class Wrapping : uint8_t {
  /// A quotient is simplified as if its dividend were exact.
  Unlikely,
  /// Equal forms are equal values, whatever wraps.
  Possible,
};

class IndexAnalysis {
public:
  explicit IndexAnalysis(KernelOp kernel,
                         Wrapping wrapping = Wrapping::Unlikely);

  Polynomial formOf(Value value);
  const BlockFacts &factsOf(Block *block);
  const Symbol &operator[](SymbolId id) const { return symbols[id]; }

  /// The ids that tell a work-item from the others of `dimension`, outermost
  /// first: the global id, or the group and the local id.
  SmallVector<SymbolId, 2> idsOf(unsigned dimension);
  SymbolId iterationOf(Operation *loop);
  /// How many values an id takes.
  Polynomial extentOf(SymbolId id);

  /// How much `form` grows between neighbouring work-items of a group, or
  /// between iterations. Nothing unless that is the same everywhere.
  std::optional<Polynomial> strideAlong(const Polynomial &form,
                                        unsigned dimension);
  std::optional<Polynomial> strideAlong(const Polynomial &form,
                                        Operation *loop);

  bool isNeverNegative(const Polynomial &form) const;
  bool isFixedAtLaunch(const Polynomial &form) const;
  /// These two convert between forms and launch expressions. The first gives
  /// null unless `isFixedAtLaunch`.
  ExprAttr toLaunchExpr(const Polynomial &form);
  Polynomial fromLaunchExpr(ExprAttr expr);
  /// Java's quotient. It has no value unless the divisor is positive.
  ExprAttr truncatedQuotient(ExprAttr dividend, ExprAttr divisor);

  void print(raw_ostream &stream, const Polynomial &form);

  KernelOp getKernel() const { return kernel; }
  LaunchAlgebra &getAlgebra() { return algebra; }
  ValueNumbering &getNumbering() { return numbering; }

private:
  SymbolId add(Symbol symbol);
  SymbolId idSymbol(Symbol::Kind kind, unsigned dimension);
  Polynomial opaque(Value value);
  std::optional<Polynomial> strideAlong(const Polynomial &form, SymbolId axis,
                                        function_ref<bool(Value)> varies);
  void print(raw_ostream &stream, SymbolId id);

  std::optional<Polynomial> fromDefinition(Value value);
  std::optional<Polynomial> ofLong(Value value);
  Polynomial ofDifference(const Polynomial &difference);
  std::pair<Polynomial, Polynomial> ofDivision(Operation *op);
  Polynomial ofGridQuery(Operation *op);
  std::optional<Polynomial> ofBitwise(Operation *op);
  std::pair<Polynomial, Polynomial> ofDivision(const Polynomial &dividend,
                                               const Polynomial &divisor,
                                               bool floors);
  ExprAttr exactLaunchExpr(const Polynomial &form);
  Polynomial ofExtremum(Operation *op);
  std::optional<Polynomial> ofChoice(Value value);
  std::optional<Polynomial> ofCarried(BlockArgument carried);

  KernelOp kernel;
  bool observesGroup;
  bool mayWrap;
  LaunchAlgebra algebra;
  ValueNumbering numbering;

  std::deque<Symbol> symbols;
  DenseMap<Value, Polynomial> forms;
  std::map<Block *, BlockFacts> facts;
  DenseMap<ExprAttr, SymbolId> launchSymbols;
  DenseMap<Operation *, SymbolId> iterations;
  DenseMap<std::pair<unsigned, unsigned>, SymbolId> ids;
  /// The quotient of each division; its remainder is the next symbol.
  std::map<std::tuple<Polynomial, Polynomial, bool>, SymbolId> quotients;
  std::map<std::tuple<Polynomial, Polynomial, bool>, SymbolId> extrema;
  unsigned depth = 0;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_INTEGERS_INDEXANALYSIS_H
