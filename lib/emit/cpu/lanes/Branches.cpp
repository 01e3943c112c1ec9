// Branches, and the faults that they guard.

#include "lib/emit/cpu/lanes/Body.h"
#include "lib/emit/cpu/lanes/Functions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::jtg::cpu {

bool isPlainExit(Operation *op) {
  auto branch = dyn_cast<scf::IfOp>(op);
  return branch && isa<gpu::GPUFuncOp>(op->getParentOp()) &&
         isa<ExitOp>(branch.thenBlock()->front()) &&
         branch.getElseRegion().empty();
}

/// Whether running it for no lane is harmless, and cheaper than a test.
static bool mayRunForNoLane(Block *arm) {
  constexpr size_t mostOperations = 8;
  return llvm::hasNItemsOrLess(*arm, mostOperations) &&
         llvm::all_of(arm->without_terminator(), [](Operation &op) {
           return op.getNumRegions() == 0 && isPure(&op) &&
                  !isa<arith::DivFOp, arith::DivSIOp, arith::DivUIOp,
                       arith::RemSIOp, arith::RemUIOp>(op);
         });
}

static Odds oddsOf(Block *arm) {
  return arm->getOps<RecordOp>().empty() ? Odds::Even : Odds::Rare;
}

void Body::emitArm(Block *arm, Ir condition, const Variables &results,
                   bool blends) {
  llvm::SaveAndRestore outer(b.mask, b.narrowed(condition));
  auto run = [&] {
    emit(*arm);
    assign(results, arm->getParentOp()->getResults(),
           arm->getTerminator()->getOperands(), blends);
  };
  b.when(mayRunForNoLane(arm) ? b.getTrue() : b.anyActive(), run, oddsOf(arm));
}

void Body::emitIf(scf::IfOp branch) {
  Variables results = declare(branch.getResults());
  Block *then = branch.thenBlock();
  Block *otherwise = branch.elseBlock();
  if (shapes.isUniform(branch.getCondition())) {
    auto run = [&](Block *arm) {
      emit(*arm);
      assign(results, branch.getResults(), arm->getTerminator()->getOperands());
    };
    Ir condition = scalar(branch.getCondition());
    if (otherwise)
      b.choose(
          condition, [&] { run(then); }, [&] { run(otherwise); }, oddsOf(then));
    else
      b.when(condition, [&] { run(then); }, oddsOf(then));
  } else if (isPlainExit(branch)) {
    b.mask = b.narrowed(b.CreateNot(vector(branch.getCondition())));
    b.require(b.anyActive(), place.end);
  } else {
    Ir condition = vector(branch.getCondition());
    emitArm(then, condition, results, /*blends=*/false);
    if (otherwise)
      emitArm(otherwise, b.CreateNot(condition), results, /*blends=*/true);
  }
  define(branch.getResults(), results);
}

void Body::emitRecord(RecordOp record) {
  if (shapes.mayRestartAt(record))
    return b.leaveTo(place.restart);
  Ir lane = b.firstActive();
  Ir site = b.getInt32(record.getSite());
  if (record.getSiteOffset())
    site = b.CreateAdd(site, laneOf(record.getSiteOffset(), lane));
  SmallVector<Ir> arguments{baseOf(record.getRecord()), site};
  for (Value field : {record.getX(), record.getY(), record.getZ(),
                      record.getIndex(), record.getLength()})
    arguments.push_back(laneOf(field, lane));

  auto write = [](LaneBuilder &inside, ArrayRef<Ir> given) {
    Ir outcome = inside.CreateAtomicCmpXchg(
        given[0], inside.getInt32(0), given[1], llvm::Align(sizeof(int32_t)),
        llvm::AtomicOrdering::Monotonic, llvm::AtomicOrdering::Monotonic);
    inside.when(inside.CreateExtractValue(outcome, 1), [&] {
      for (auto [word, field] : llvm::enumerate(given.drop_front(2)))
        inside.store(field,
                     inside.byteOffset(given[0], (word + 1) * sizeof(int32_t)));
    });
    inside.CreateRetVoid();
  };
  LaneBuilder anywhere(b.GetInsertBlock(), InstructionSet::Baseline, 1);
  callShared(anywhere, "record", b.getVoidTy(), arguments, write);
}

} // namespace mlir::jtg::cpu
