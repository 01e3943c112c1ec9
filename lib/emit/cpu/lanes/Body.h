// Translates a function of the device form to code for one vector of
// work-items. A value with a stride is the first lane's scalar, and a branch on
// which lanes differ runs each side under a mask.

#ifndef JTG_LIB_EMIT_CPU_LANES_BODY_H
#define JTG_LIB_EMIT_CPU_LANES_BODY_H

#include "lib/emit/cpu/builders/LaneBuilder.h"
#include "lib/emit/cpu/builders/ThreadState.h"
#include "lib/emit/cpu/lanes/Rows.h"
#include "lib/emit/cpu/lanes/Shapes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::jtg::cpu {

/// Where a vector of a kernel's work-items runs.
struct Place {
  ThreadState *thread = nullptr;
  /// Of the first lane, within its group.
  std::array<Ir, 3> id{};
  llvm::BasicBlock *end = nullptr;
  /// Where it starts again if a speculation fails.
  llvm::BasicBlock *restart = nullptr;
};

class Body {
public:
  Body(LaneBuilder &b, const Shapes &shapes, const Place &place = {})
      : b(b), shapes(shapes), place(place) {}

  /// Gives the block that follows each barrier.
  SmallVector<llvm::BasicBlock *> emitKernel(gpu::GPUFuncOp kernel);
  /// Takes and gives vectors.
  SmallVector<Ir> emitFunction(func::FuncOp function, ArrayRef<Ir> arguments);

private:
  using Variables = SmallVector<Variable>;

  // Body.cpp
  void emit(Block &block);
  void emit(Operation *op);
  void emitCall(func::CallOp call);
  llvm::Type *scalarTypeOf(Value value);
  /// A scalar if `value` has a stride, and else a vector.
  llvm::Type *typeOf(Value value);
  Ir scalar(Value value) const { return values.lookup(value); }
  Ir vector(Value value);
  Ir laneOf(Value value, Ir lane);
  /// Variables in the shapes of `like`, which the next two take too.
  Variables declare(ValueRange like);
  /// With `blends`, inactive lanes keep what they had.
  void assign(const Variables &variables, ValueRange like, ValueRange sources,
              bool blends = false);
  void define(ValueRange like, const Variables &variables);

  // Branches.cpp
  void emitIf(scf::IfOp branch);
  void emitArm(Block *arm, Ir condition, const Variables &results, bool blends);
  void emitRecord(RecordOp record);

  // Loops.cpp
  void emitUniformFor(scf::ForOp loop);
  void emitDivergentFor(scf::ForOp loop);
  void emitWhile(scf::WhileOp loop);
  void spendOnIteration(Operation *loop);
  void moveRows(const StagedRows &rows, Ir buffer, scf::ForOp loop, Ir first,
                Ir count, bool stores);
  Ir indexAt(Value index, scf::ForOp loop, Ir counter);

  // RowSums.cpp
  bool isRowSum(scf::ForOp loop) const;
  /// Adds the first iterations to `totals`, and gives the counter after them.
  Ir sumWholeVectors(scf::ForOp loop, const Variables &totals, Ir from, Ir to);
  SmallVector<Ir> sumInLane(scf::ForOp loop, Ir lane, unsigned lanes, Ir from,
                            Ir to);

  // Arithmetic.cpp
  Ir emitArithmetic(Operation *op);
  Ir emitDivision(Operation *op, Ir dividend, Ir divisor);

  // Speculation.cpp
  Ir emitSpeculative(Operation *op);
  Ir lastLaneOf(Value value, bool isSigned);
  Ir speculateOnDivision(Operation *op);

  // Accesses.cpp
  void emitAlloc(AllocOp alloc);
  Ir emitLoad(LoadOp load);
  void emitStore(StoreOp store);
  Ir baseOf(Value memory);
  Ir addressAt(AccessOpInterface access, Ir lane);
  Ir privateIndices(Value index);
  void prefetchAhead(AccessOpInterface access, int32_t stride);

  // Atomics.cpp
  Ir emitAtomic(AtomicOp atomic);
  Ir emitCompareExchange(CompareExchangeOp exchange);
  void addToTotals(AtomicOp atomic, const ThreadState::Totals &totals);

  LaneBuilder &b;
  const Shapes &shapes;
  Place place;
  DenseMap<Value, Ir> values;
  /// The addresses of `jtg.alloc`s and tables.
  DenseMap<Value, Ir> addresses;
  /// The private arrays whose indices are all constants.
  DenseMap<Value, DenseMap<int64_t, Variable>> elements;
  /// The address of the vector that stands in for an access along rows.
  DenseMap<Operation *, Ir> staged;
  /// The arrays that an access already prefetches.
  DenseSet<Value> prefetched;
  SmallVector<llvm::BasicBlock *> afterBarriers;
};

llvm::CmpInst::Predicate convertPredicate(arith::CmpIPredicate predicate);

/// Whether `op` is `if (...) exit`, as for the surplus threads of a grid.
bool isPlainExit(Operation *op);

/// Whether `Body` can translate `op` itself.
bool isSupported(Operation *op);

} // namespace mlir::jtg::cpu

#endif // JTG_LIB_EMIT_CPU_LANES_BODY_H
