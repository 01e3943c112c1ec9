#include "passes/utils/Entries.h"

#include "dialects/utils/Builder.h"
#include "dialects/utils/Simplify.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/integers/RangeAnalysis.h"
#include "passes/optimize/Untagged.h"
#include "passes/utils/Hazards.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_ADDFASTENTRYPASS
#define GEN_PASS_DEF_PRUNEENTRIESPASS
#include "passes/Passes.h.inc"

/// Leaves the plain form of each update that is atomic only in odd launches.
static void assumeExpectedValues(KernelOp entry) {
  bool changed = false;
  entry.walk([&](LaunchValueOp value) {
    if (!value->hasAttr(expectedAttribute))
      return;
    entry.addGuard(value.getExpression());
    value.replaceAllUsesWith(CodeBuilder(value).i32(1));
    value.erase();
    changed = true;
  });
  if (changed)
    simplify(entry,
             withExactCanonicalization(RewritePatternSet(entry.getContext())));
}

static void assumeDistinctBuffers(KernelOp entry) {
  auto is = [&](unsigned position, StringRef attribute) {
    return entry.getArgAttr(position, attribute) != nullptr;
  };
  SmallVector<unsigned> used;
  for (auto [position, type] : llvm::enumerate(entry.getArgumentTypes()))
    if (isa<ArrayType>(type) && spaceOf(type) != Space::Local &&
        !(is(position, parameter::readOnly) &&
          is(position, parameter::writeOnly)))
      used.push_back(position);

  // `restrict` also says that no other thread writes the memory, which would
  // let a back end keep a value in a register across a barrier.
  bool writesAreOwn = !communicates(entry);
  MLIRContext *context = entry.getContext();
  for (unsigned first : used) {
    bool readOnly = is(first, parameter::readOnly);
    if (readOnly || writesAreOwn)
      entry.setArgAttr(first, parameter::noAlias, UnitAttr::get(context));
    for (unsigned second : used)
      if (first < second && !(readOnly && is(second, parameter::readOnly)))
        entry.addGuard(
            ExprAttr::get(context, ExprKind::Disjoint, first, second));
  }
}

/// How many elements from the start a store to `[global id 0]` is sure to
/// write.
static ExprAttr coveredPrefix(StoreOp store, KernelOp entry,
                              RangeAnalysis &ranges) {
  auto id = store.getIndex().getDefiningOp<GlobalIdOp>();
  if (!id || id.getDimension() != 0)
    return {};
  LaunchAlgebra &algebra = ranges.getAlgebra();
  ExprAttr count = algebra.leaf(ExprKind::GlobalSize, 0);
  for (Block *block = store->getBlock(); block->getParentOp() != entry;
       block = block->getParentOp()->getBlock()) {
    auto branch = dyn_cast<scf::IfOp>(block->getParentOp());
    if (!branch || !branch.getCondition().getDefiningOp<arith::CmpIOp>())
      return {};
    Fact fact = factsOnEntry(block).front();
    fact = fact.lhs == id ? fact : fact.mirrored();
    Range limit = ranges.rangeOf(fact.rhs, &entry.getBody().front());
    if (fact.lhs != id || fact.predicate != arith::CmpIPredicate::slt ||
        !limit.isPoint() || !limit.assumptions.empty())
      return {};
    count = algebra.min(count, limit.low);
  }
  return count;
}

static void markOverwrittenArrays(KernelOp entry) {
  RangeAnalysis ranges(entry);
  LaunchAlgebra &algebra = ranges.getAlgebra();
  entry.walk([&](StoreOp store) {
    BlockArgument array = asParameter(store.getMemory());
    if (!array || spaceOf(array.getType()) != Space::Global ||
        !entry.getArgAttr(array.getArgNumber(), parameter::writeOnly))
      return;
    if (ExprAttr whole = algebra.lessEqual(
            algebra.leaf(ExprKind::Length, array.getArgNumber()),
            coveredPrefix(store, entry, ranges)))
      entry.setArgAttr(array.getArgNumber(), parameter::overwritten, whole);
  });
}

static void dropImpliedConditions(KernelOp entry) {
  if (!entry.getGuard())
    return;
  LaunchAlgebra algebra(entry.getContext());
  SmallVector<Attribute> kept;
  for (auto condition : entry.getGuardAttr().getAsRange<ExprAttr>()) {
    if (LaunchAlgebra::constantOf(condition) == 1 ||
        llvm::any_of(kept, [&](Attribute other) {
          return algebra.implies(cast<ExprAttr>(other), condition);
        }))
      continue;
    llvm::erase_if(kept, [&](Attribute other) {
      return algebra.implies(condition, cast<ExprAttr>(other));
    });
    kept.push_back(condition);
  }
  entry.setGuardAttr(ArrayAttr::get(entry.getContext(), kept));
}

static unsigned countChecks(KernelOp kernel) {
  unsigned checks = 0;
  kernel.walk([&](Operation *op) { checks += mayFault(op); });
  return checks;
}

static void reportChecks(KernelOp entry) {
  RangeAnalysis ranges(entry);
  entry.walk([&](Operation *op) {
    if (!mayFault(op))
      return;
    InFlightDiagnostic remark = emitRemark(op->getLoc()) << "the check of ";
    if (auto access = dyn_cast<AccessOpInterface>(op)) {
      Range range = ranges.rangeOf(access.getIndex(), op->getBlock());
      std::string name = nameOfArray(access.getMemory());
      remark << (name.empty() ? "an array" : "'" + name + "'") << " stays: "
             << (range.low && range.high
                     ? "the bounds of its index may lie outside the array"
                     : "nothing that is known at launch bounds its index");
    } else if (auto assertion = dyn_cast<AssertOp>(op)) {
      if (assertion.getReported().empty())
        remark << "an assertion, a throw or a null stays";
      else
        remark << "'" << assertion.getDetail().value_or("") << "' stays";
    } else {
      remark << "a divisor stays: it is not known to be positive";
    }
    remark << " [not-proved]";
  });
}

static bool gainsOver(KernelOp entry, KernelOp general) {
  return countChecks(entry) < countChecks(general) ||
         (communicates(general) && !communicates(entry)) ||
         llvm::any_of(
             entry.getGuardAttr().getAsRange<ExprAttr>(),
             [](ExprAttr condition) {
               return condition.getKind() == ExprKind::Disjoint;
             });
}

namespace {

struct AddFastEntry : impl::AddFastEntryPassBase<AddFastEntry> {
  void runOnOperation() override {
    for (KernelOp kernel : getOperation().getOps<KernelOp>()) {
      if (kernel.getSpecializes())
        continue;
      if (kernel.getUnoptimized()) {
        emitRemark(kernel.getLoc())
            << "no 'fast' entry point: the kernel turns the optimizer off "
               "[no-fast-entry]";
        continue;
      }
      auto fast = cast<KernelOp>(OpBuilder(kernel).clone(*kernel));
      nameAsEntry(fast, "fast");
      assumeExpectedValues(fast);
      assumeNoTags(fast);
      assumeDistinctBuffers(fast);
      markOverwrittenArrays(fast);
    }
  }
};

struct PruneEntries : impl::PruneEntriesPassBase<PruneEntries> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    for (KernelOp entry :
         llvm::make_early_inc_range(getOperation().getOps<KernelOp>())) {
      auto general = entry.getSpecializes()
                         ? symbols.lookup<KernelOp>(*entry.getSpecializes())
                         : nullptr;
      if (!general)
        continue;
      dropImpliedConditions(entry);
      if (entry.getThreads())
        continue;
      bool isUnguarded = !entry.getGuard() || entry.getGuardAttr().empty();
      // The entry point that it was copied from comes next, and is reported.
      if (isForCpu(entry)) {
        if (isUnguarded ||
            !gainsOver(cast<KernelOp>(entry->getNextNode()), general))
          symbols.erase(entry);
        continue;
      }
      reportChecks(entry);
      if (isUnguarded) {
        emitRemark(entry.getLoc())
            << "no 'fast' entry point: all that it gains holds for every "
               "launch [no-fast-entry]";
        general.getBody().takeBody(entry.getBody());
        general.setArgAttrsAttr(entry.getArgAttrsAttr());
        symbols.erase(entry);
      } else if (!gainsOver(entry, general)) {
        emitRemark(entry.getLoc()) << "no 'fast' entry point: a guard would "
                                      "remove no check [no-fast-entry]";
        symbols.erase(entry);
      }
    }
  }
};

} // namespace
} // namespace mlir::jtg
