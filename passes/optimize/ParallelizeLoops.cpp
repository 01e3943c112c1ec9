#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/accesses/Sharing.h"
#include "passes/utils/Entries.h"
#include "passes/utils/Stages.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_PARALLELIZELOOPSPASS
#include "passes/Passes.h.inc"

/// A proof costs the square of the accesses.
static constexpr size_t mostStageAccesses = 200;
/// A constant number of iterations below this is not worth a dispatch.
static constexpr int64_t fewestIterations = 64;

static bool runsAsOneMethod(KernelOp fast) {
  return !fast.observesGroup() &&
         !contains<GlobalIdOp, GlobalSizeOp, WorkDimOp, LaunchValueOp, AtomicOp,
                   CompareExchangeOp, FenceOp, RawOp, PrintfOp, FetchTexelOp,
                   StoreTexelOp>(fast);
}

/// Whether a stage may compute it again for itself.
static bool isRepeatable(Operation *op) {
  auto load = dyn_cast<LoadOp>(op);
  return load ? load.getUnchecked() && isUnchanging(load)
              : !isa<AllocOp>(op) && !contains<LoopLikeOpInterface>(op) &&
                    isMemoryEffectFree(op);
}

static bool writesMemory(Operation *op) { return contains<StoreOp>(op); }

/// The one loop in the body of `loop`, if nothing else there writes or comes
/// after it.
static scf::ForOp soleInnerLoop(scf::ForOp loop) {
  auto inner = dyn_cast_if_present<scf::ForOp>(
      loop.getBody()->getTerminator()->getPrevNode());
  for (Operation &op : loop.getBody()->without_terminator())
    if (&op != inner &&
        (writesMemory(&op) || contains<AllocOp, LoopLikeOpInterface>(&op)))
      return nullptr;
  return inner;
}

namespace {

class Parallelizer {
public:
  explicit Parallelizer(KernelOp fast)
      : fast(fast), ranges(fast), algebra(ranges.getAlgebra()) {}

  void run() {
    for (Operation &op : fast.getBody().front().without_terminator()) {
      SetVector<Value> used = valuesFromOutside(&op);
      if (isRepeatable(&op) &&
          llvm::all_of(used, [&](Value value) { return isEverywhere(value); }))
        repeatable.insert(&op);
      else
        effects.push_back(&op);
    }
    SmallVector<Operation *> serial;
    bool isAnyParallel = false;
    for (Operation *op : effects) {
      auto loop = dyn_cast<scf::ForOp>(op);
      OwningOpRef<KernelOp> stage =
          loop && writesMemory(loop) ? parallelize(loop, serial) : nullptr;
      if (!stage) {
        serial.push_back(op);
        continue;
      }
      isAnyParallel = true;
      addSerial(std::exchange(serial, {}));
      stages.push_back(std::move(stage));
    }
    if (!isAnyParallel)
      return;
    addSerial(serial);
    for (OwningOpRef<KernelOp> &stage : stages) {
      KernelOp kernel = stage.release();
      OpBuilder(fast).insert(kernel);
      nameAsEntry(kernel, "parallel");
      if (stages.size() > 1 || findCheck(kernel))
        kernel->setAttr(stage::chained, UnitAttr::get(fast.getContext()));
    }
  }

private:
  static SetVector<Value> valuesFromOutside(Operation *op) {
    SetVector<Value> used(op->operand_begin(), op->operand_end());
    getUsedValuesDefinedAbove(op->getRegions(), used);
    return used;
  }

  bool isEverywhere(Value value) const {
    return !value.getDefiningOp() || repeatable.contains(value.getDefiningOp());
  }

  /// A kernel with these ops, after all that is repeatable.
  OwningOpRef<KernelOp> newStage(ArrayRef<Operation *> ops,
                                 IRMapping &mapping) {
    OwningOpRef<KernelOp> stage = cast<KernelOp>(fast->cloneWithoutRegions());
    OpBuilder builder(fast.getContext());
    Block *body = builder.createBlock(
        &stage->getBody(), {}, fast.getArgumentTypes(),
        llvm::map_to_vector(fast.getArguments(),
                            [](Value each) { return each.getLoc(); }));
    mapping.map(fast.getArguments(), body->getArguments());
    for (Operation *op :
         llvm::concat<Operation *const>(repeatable.getArrayRef(), ops))
      builder.clone(*op, mapping);
    ReturnOp::create(builder, fast.getLoc());
    // The caller's grid will be one work-item, and is not the stage's.
    if (ArrayAttr guard = fast.getGuardAttr())
      stage->setGuardAttr(cast<ArrayAttr>(withGlobalSizes(
          guard, SmallVector<ExprAttr, 3>(3, algebra.constant(1)))));
    setExtents(*stage, {});
    return stage;
  }

  void setExtents(KernelOp stage, ArrayRef<ExprAttr> given) {
    SmallVector<Attribute> extents(given);
    extents.resize(3, algebra.constant(1));
    stage->setAttr(stage::extents, ArrayAttr::get(fast.getContext(), extents));
  }

  void addSerial(ArrayRef<Operation *> ops) {
    IRMapping mapping;
    if (!ops.empty())
      stages.push_back(newStage(ops, mapping));
  }

  /// How often it runs, if the launch fixes that and where it starts.
  ExprAttr countOf(scf::ForOp loop, Assumptions &assumptions) {
    std::optional<int64_t> step = getConstantIntValue(loop.getStep());
    if (loop.getNumResults() != 0 || !step || *step < 1 ||
        !loop.getStep().getType().isInteger(32))
      return {};
    Range from = ranges.rangeOf(loop.getLowerBound(), &fast.getBody().front());
    Range to = ranges.rangeOf(loop.getUpperBound(), &fast.getBody().front());
    if (!from.isPoint() || !to.isPoint())
      return {};
    addAssumptions(assumptions, from.assumptions);
    addAssumptions(assumptions, to.assumptions);
    return algebra.floorDiv(
        algebra.add(algebra.sub(to.low, from.low), *step - 1),
        algebra.constant(*step));
  }

  /// `before` are the ops since the last parallel loop.
  OwningOpRef<KernelOp> parallelize(scf::ForOp loop,
                                    ArrayRef<Operation *> before) {
    StringRef obstacle =
        "it takes a value from the code before it, or is in the way of one";
    bool isApart =
        llvm::all_of(valuesFromOutside(loop),
                     [&](Value value) { return isEverywhere(value); }) &&
        llvm::all_of(before, [&](Operation *op) {
          return llvm::all_of(op->getUsers(), [&](Operation *user) {
            return loop->getBlock()
                ->findAncestorOpInBlock(*user)
                ->isBeforeInBlock(loop);
          });
        });
    SmallVector<scf::ForOp, 3> nest{loop};
    while (nest.size() < 3 && soleInnerLoop(nest.back()))
      nest.push_back(soleInnerLoop(nest.back()));
    for (; isApart && !nest.empty(); nest.pop_back())
      if (OwningOpRef<KernelOp> stage = parallelize(nest, obstacle)) {
        emitRemark(loop.getLoc())
            << (nest.size() == 1 ? "the loop runs" : "the loops run")
            << " in parallel [parallel-loop]";
        return stage;
      }
    emitRemark(loop.getLoc())
        << "the loop runs in one work-item: " << obstacle << " [serial-loop]";
    return nullptr;
  }

  /// The innermost loop gets the first dimension.
  OwningOpRef<KernelOp> parallelize(ArrayRef<scf::ForOp> nest,
                                    StringRef &obstacle) {
    Assumptions assumptions;
    SmallVector<ExprAttr, 3> extents;
    ExprAttr total = algebra.constant(1);
    for (scf::ForOp loop : llvm::reverse(nest)) {
      extents.push_back(countOf(loop, assumptions));
      total = algebra.mul(total, extents.back());
    }
    if (!total) {
      obstacle = nest.front()->getNumResults() != 0
                     ? "it carries a value from one iteration to the next"
                     : "the launch does not fix its ends";
      return nullptr;
    }
    if (LaunchAlgebra::constantOf(total).value_or(fewestIterations) <
        fewestIterations) {
      obstacle = "it is short";
      return nullptr;
    }

    IRMapping mapping;
    OwningOpRef<KernelOp> stage = newStage({nest.front()}, mapping);
    setExtents(*stage, extents);
    auto copies = llvm::map_to_vector(nest, [&](scf::ForOp loop) {
      return cast<scf::ForOp>(mapping.lookup(loop.getOperation()));
    });
    for (auto [dimension, loop] : llvm::enumerate(llvm::reverse(copies))) {
      CodeBuilder b(loop);
      Value counter =
          b.add(loop.getLowerBound(),
                b.mul(GlobalIdOp::create(b, dimension), loop.getStep()));
      loop.getBody()->getTerminator()->erase();
      IRRewriter(loop).inlineBlockBefore(loop.getBody(), loop, counter);
      loop.erase();
    }
    obstacle = findDependence(*stage, assumptions);
    if (!obstacle.empty())
      return nullptr;
    for (ExprAttr extent : extents)
      assumptions.push_back(algebra.lessEqual(algebra.constant(1), extent));
    assumptions.push_back(
        algebra.lessEqual(total, algebra.constant(INT32_MAX)));
    for (ExprAttr condition : assumptions)
      stage->addGuard(condition);
    return stage;
  }

  static StringRef findDependence(KernelOp stage, Assumptions &assumptions) {
    IndexAnalysis indices(stage);
    Sharing sharing(indices);
    ArrayRef<SharedAccess> accesses = sharing.getAccesses();
    if (accesses.size() > mostStageAccesses)
      return "it is too long";
    std::optional<Assumptions> proof = sharing.proveAllApart();
    if (!proof)
      return "one iteration may write what another uses";
    addAssumptions(assumptions, *proof);
    DenseSet<Value> written;
    for (const SharedAccess &access : accesses)
      if (access.writes())
        written.insert_range(access.element.roots);
    // The first iteration that faults is run again to report it, and must fault
    // again.
    auto readsWritten = [&](Operation *op) {
      auto load = dyn_cast<LoadOp>(op);
      return load &&
             llvm::any_of(rootsOf(load.getMemory()).roots, [&](Value root) {
               return written.contains(root) || root.getDefiningOp<AllocOp>();
             });
    };
    bool repeatsFaults = true;
    stage.walk([&](Operation *check) {
      if (mayFault(check))
        repeatsFaults &= !checkDependsOn(check, readsWritten);
    });
    return repeatsFaults ? "" : "a check depends on what it writes";
  }

  KernelOp fast;
  RangeAnalysis ranges;
  LaunchAlgebra &algebra;
  SetVector<Operation *> repeatable;
  SmallVector<Operation *> effects;
  SmallVector<OwningOpRef<KernelOp>> stages;
};

struct ParallelizeLoops : impl::ParallelizeLoopsPassBase<ParallelizeLoops> {
  void runOnOperation() override {
    for (KernelOp fast : llvm::to_vector(getOperation().getOps<KernelOp>()))
      if (fast.getSpecializes() && runsAsOneMethod(fast))
        Parallelizer(fast).run();
  }
};

} // namespace

} // namespace mlir::jtg
