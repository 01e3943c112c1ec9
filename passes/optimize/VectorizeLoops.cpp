#include "passes/Passes.h"
#include "passes/analysis/Induction.h"
#include "passes/analysis/ValueFlow.h"
#include "passes/optimize/Unroll.h"
#include "passes/peephole/Families.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_VECTORIZELOOPSPASS
#include "passes/Passes.h.inc"

static constexpr unsigned turns = 4;
static constexpr size_t maxVectorizedOperations = 48;

static unsigned lanesOf(LoadOp load) {
  return std::min(turns, 16 / byteSizeOf(load.getType()));
}

/// Whether the launch alone fixes `value`.
static bool isUniform(Value value, unsigned depth = 6) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return asParameter(value) != nullptr;
  return isa<GlobalSizeOp, LengthOp>(op)
             ? llvm::all_of(op->getOperands(), asParameter)
             : depth > 0 && isa<arith::ArithDialect>(op->getDialect()) &&
                   llvm::all_of(op->getOperands(), [&](Value operand) {
                     return isUniform(operand, depth - 1);
                   });
}

static Value testMultiple(CodeBuilder &b, Value value, unsigned lanes) {
  return b.compare(b.both(value, b.i32(lanes - 1)), Predicate::eq, b.i32(0));
}

/// A condition, the same for every work-item, under which `value` is a multiple
/// of `lanes`; or null. Work-items that went both ways would run both loops.
static Value testMultipleForAll(CodeBuilder &b, Value value, unsigned lanes,
                                unsigned depth = 6) {
  if (isUniform(value)) {
    Value test = testMultiple(b, value, lanes);
    return matchPattern(test, m_Zero()) ? Value() : test;
  }
  Operation *op = value.getDefiningOp();
  if (depth == 0 || !isa_and_present<arith::AddIOp, arith::SubIOp,
                                     arith::MulIOp, arith::ShLIOp>(op))
    return {};
  Value lhs = testMultipleForAll(b, op->getOperand(0), lanes, depth - 1);
  if (isa<arith::ShLIOp>(op))
    return getConstantIntValue(op->getOperand(1)) >= llvm::Log2_32(lanes)
               ? b.boolean(true)
               : lhs;
  Value rhs = testMultipleForAll(b, op->getOperand(1), lanes, depth - 1);
  if (isa<arith::MulIOp>(op))
    return rhs ? rhs : lhs;
  return lhs && rhs ? b.both(lhs, rhs) : Value();
}

namespace {

class LoopVectorizer {
public:
  LoopVectorizer(scf::ForOp loop, bool isPreferred)
      : loop(loop), isPreferred(isPreferred), b(loop) {}

  /// Whether any load is worth making wide.
  bool plan() {
    std::optional<APInt> count = loop.getStaticTripCount();
    Block &body = *loop.getBody();
    if (!countsByOnes(loop) || (count && count->ult(turns)) ||
        findCheck(loop) ||
        body.getOperations().size() > maxVectorizedOperations ||
        llvm::any_of(body, [](Operation &op) {
          return op.getNumRegions() > 0 || isa<AllocOp>(op) ||
                 needsWholeGroup(&op);
        }))
      return false;
    // A load that all work-items share costs little as it is.
    bool pays = isPreferred;
    isAligned = b.boolean(true);
    for (LoadOp load : loop.getOps<LoadOp>())
      if (Value start = admit(load))
        pays |= !isUniform(start);
    return pays && !wide.empty();
  }

  void rewrite() {
    auto copyOfLoop = [&] { return cast<scf::ForOp>(b.clone(*loop)); };
    scf::IfOp choice = b.choose(
        loop.getResultTypes(), isAligned,
        [&] { return SmallVector<Value>(loop.getResults()); },
        [&] { return SmallVector<Value>(copyOfLoop().getResults()); });
    loop->moveBefore(choice.thenYield());
    loop->replaceUsesWithIf(choice.getResults(), [&](OpOperand &use) {
      return use.getOwner() != choice.thenYield();
    });
    unroll(loop, turns,
           [&](CodeBuilder &inner, Operation &op, unsigned turn,
               IRMapping &mapping) { copy(inner, op, turn, mapping); });
  }

private:
  /// Gives the first index of a load that can be wide, or else null.
  Value admit(LoadOp load) {
    std::optional<Progression> index = progressionOf(load.getIndex(), loop);
    if (!index || index->stride != 1 || !isUnchanging(load))
      return {};
    unsigned lanes = lanesOf(load);
    Value start = indexInTurn(b, load.getIndex(), loop, loop.getLowerBound());
    Value isMultiple = testMultipleForAll(b, start, lanes);
    if (!isMultiple && !isPreferred)
      return {};
    Value startsAligned = LaunchValueOp::create(
        b, ExprAttr::get(b.getContext(), ExprKind::Aligned,
                         asParameter(load.getMemory()).getArgNumber(),
                         lanes * byteSizeOf(load.getType())));
    isAligned =
        b.both(b.compare(startsAligned, Predicate::ne, b.i32(0)), isAligned);
    isAligned = b.both(isAligned,
                       isMultiple ? isMultiple : testMultiple(b, start, lanes));
    wide[load] = {};
    return start;
  }

  void copy(CodeBuilder &inner, Operation &op, unsigned turn,
            IRMapping &mapping) {
    auto found = wide.find(&op);
    if (found == wide.end()) {
      inner.clone(op, mapping);
      return;
    }
    auto load = cast<LoadOp>(op);
    unsigned lanes = lanesOf(load);
    if (turn % lanes == 0)
      found->second = LoadOp::create(
          inner, VectorType::get(lanes, load.getType()), load.getMemory(),
          mapping.lookup(load.getIndex()), /*unchecked=*/true);
    mapping.map(load.getResult(),
                vector::ExtractOp::create(inner, found->second, turn % lanes)
                    .getResult());
  }

  scf::ForOp loop;
  bool isPreferred;
  CodeBuilder b;
  Value isAligned;
  /// The loads, each with its latest vector.
  DenseMap<Operation *, Value> wide;
};

struct VectorizeLoops : impl::VectorizeLoopsPassBase<VectorizeLoops> {
  void runOnOperation() override {
    KernelOp entry = getOperation();
    if (entry.getItems() || entry.getVectorization() == "avoid" ||
        !allows(entry, "loop-vectorization"))
      return;
    SmallVector<scf::ForOp> loops;
    entry.walk([&](scf::ForOp loop) { loops.push_back(loop); });
    for (scf::ForOp loop : loops) {
      LoopVectorizer vectorizer(loop, entry.getVectorization() == "prefer");
      if (!vectorizer.plan())
        continue;
      vectorizer.rewrite();
      emitRemark(loop.getLoc()) << "the loop loads " << turns
                                << " elements at a time [loop-vectorization]";
    }
  }
};

} // namespace
} // namespace mlir::jtg
