// Chooses a treatment for each update, and applies it if no check objects.

#include "dialects/jtg/Source.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/races/RaceResolver.h"
#include "passes/utils/Hazards.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_RESOLVERACESPASS
#include "passes/Passes.h.inc"

static constexpr unsigned maxWorkOfProbe = 40000;

std::string RaceResolver::nameOf(const SharedAccess &access) {
  std::string name = nameOfArray(access.element.array);
  return name.empty() ? "an array" : "'" + name + "'";
}

LogicalResult RaceResolver::run() {
  planUpdates();
  // Raw code may ask for ids, and wait at barriers.
  if (!contains<RawOp>(kernel)) {
    findOrderedAccesses();
    for (const Plan &plan : plans)
      checkUpdate(plan);
    checkLoneStores();
    checkPairs();
  }
  if (failed(races.finish()))
    return failure();
  // The leading load of an atomic is its check; the rest have served.
  SmallVector<Operation *> spare;
  for (Operation *load : leadingLoads)
    if (const Plan *plan = planOf.lookup(load);
        !plan || (plan->treatment != Treatment::Atomic &&
                  plan->treatment != Treatment::PrivateOrAtomic))
      spare.push_back(load);
  noteSharing();
  llvm::for_each(plans, [&](const Plan &plan) { rewrite(plan); });
  for (Operation *load : spare)
    load->erase();
  return success();
}

void RaceResolver::planUpdates() {
  for (Update &update : findUpdates(sharing, indices))
    plans.push_back({std::move(update)});
  for (Plan &plan : plans)
    for (const SharedAccess *access : plan.update.accesses)
      planOf[access->op] = &plan;
  for (Plan &plan : plans) {
    std::optional<Assumptions> proof = provePrivate(plan.update);
    plan.conditions = proof.value_or(Assumptions());
    if (!proof || !proof->empty())
      plan.treatment = proof ? Treatment::PrivateOrAtomic : Treatment::Atomic;
  }
  auto isWide = [](const Update &update) {
    return byteSizeOf(update.load().getType()) > 4;
  };
  bool hasWideAtomic = llvm::any_of(plans, [&](const Plan &plan) {
    return plan.treatment == Treatment::Atomic && isWide(plan.update) &&
           plan.update.obstacle.empty();
  });
  for (Plan &plan : plans) {
    Update &update = plan.update;
    if (plan.treatment == Treatment::Private)
      continue;
    for (Operation *load : update.borrowedLoads)
      if (planOf[load]->treatment != Treatment::Private)
        update.obstacle = "it is interleaved with another update";
    bool isPossible = update.obstacle.empty() && update.isWholeWord();
    if (update.obstacle.empty() && update.latched)
      plan.treatment = Treatment::Latch;
    else if (plan.treatment == Treatment::Atomic && !isPossible)
      plan.treatment = Treatment::Plain;
    // An atomic that hardly ever runs must not ask for `int64-atomics`, nor
    // move a check.
    else if (plan.treatment == Treatment::PrivateOrAtomic &&
             (!isPossible || (isWide(update) && !hasWideAtomic) ||
              leadingLoads.contains(update.load())))
      plan.treatment = Treatment::PrivateOrRefused;
  }
}

/// A plain store that meets the update is a race, with or without an atomic.
std::optional<Assumptions> RaceResolver::provePrivate(const Update &update) {
  Assumptions all;
  for (const SharedAccess *store : update.accesses)
    for (const SharedAccess &other : sharing.getAccesses()) {
      if (!store->writes() || !other.writes() ||
          !(isAtomic(other.op) || planOf.contains(other.op)) ||
          !store->element.sharesRootWith(other.element))
        continue;
      std::optional<Assumptions> proof = sharing.countProofs() < maxProofs
                                             ? sharing.proveApart(*store, other)
                                             : std::nullopt;
      if (!proof)
        return std::nullopt;
      addAssumptions(all, *proof);
    }
  return all;
}

RaceResolver::Treatment
RaceResolver::treatmentOf(const SharedAccess &access) const {
  const Plan *plan = planOf.lookup(access.op);
  return plan ? plan->treatment : Treatment::Plain;
}

/// A loop that waits on an atomic may order all that follows it.
void RaceResolver::findOrderedAccesses() {
  bool hasWaited = false;
  kernel.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto loop = dyn_cast<scf::WhileOp>(op))
      hasWaited |= dependsOn(loop.getConditionOp().getCondition(), isAtomic);
    if (hasWaited && isa<AccessOpInterface>(op))
      ordered.insert(op);
  });
}

bool RaceResolver::canProbe(const SharedAccess &access) {
  return asParameter(access.element.array) && !access.element.path.empty() &&
         !ordered.contains(access.op) && probe.getWork() < maxWorkOfProbe;
}

/// For code that is of use only where work-items share elements. No proof
/// can be had, as data says which do.
void RaceResolver::refuseUnlessOrdered(const Complaint &complaint) {
  if (!ordered.contains(complaint.at))
    races.refuse(complaint);
}

/// For a JVM, on which the updates stay as they were written.
void RaceResolver::noteSharing() {
  SetVector<Attribute> conditions;
  for (const Plan &plan : plans)
    if (!plan.conditions.empty())
      conditions.insert_range(plan.conditions);
    else if (plan.treatment != Treatment::Private)
      conditions.insert(LaunchAlgebra(kernel.getContext()).constant(0));
  if (!conditions.empty())
    kernel->setAttr(
        unsharedAttribute,
        ArrayAttr::get(kernel.getContext(), conditions.getArrayRef()));
}

void RaceResolver::rewrite(const Plan &plan) {
  const Update &update = plan.update;
  if (plan.treatment == Treatment::Latch)
    makeLatch(update);
  if (plan.treatment != Treatment::Atomic &&
      plan.treatment != Treatment::PrivateOrAtomic)
    return;
  InFlightDiagnostic remark = emitRemark(update.stores().front().getLoc());
  remark << "the update of " << nameOf(update.first()) << " is ";
  if (update.kind)
    remark << "an atomic " << stringifyAtomicKind(*update.kind);
  else
    remark << "a compare-and-swap loop";
  if (plan.conditions.empty())
    remark << ", as work-items may share the element [made-atomic]";
  else
    remark << " in a launch without " << describe(plan.conditions, kernel)
           << " [atomic-if-shared]";
  makeAtomic(update, plan.conditions);
}

namespace {

struct ResolveRaces : impl::ResolveRacesPassBase<ResolveRaces> {
  void runOnOperation() override {
    if (failed(RaceResolver(getOperation()).run()))
      signalPassFailure();
  }
};

} // namespace
} // namespace mlir::jtg
