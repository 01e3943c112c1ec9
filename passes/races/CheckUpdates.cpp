// Finds the updates that their treatment does not make right.

#include "dialects/jtg/Source.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/races/RaceResolver.h"

namespace mlir::jtg {

/// Whether data chooses the element, as in a histogram. A loop's ends may
/// come from data without that, as in a row of a sparse matrix.
static bool isChosenByData(const SharedAccess &access) {
  SetVector<Value> reached;
  reached.insert(cast<AccessOpInterface>(access.op).getIndex());
  for (const Coordinate &coordinate : access.element.path)
    reached.insert_range(coordinate.summands);
  for (size_t next = 0; next < reached.size(); ++next) {
    Operation *op = reached[next].getDefiningOp();
    if (isa_and_present<AccessOpInterface, ReadImageOp>(op) &&
        dependsOn(reached[next], isId))
      return true;
    if (op && !isa<LoopLikeOpInterface>(op)) {
      reached.insert_range(op->getOperands());
      reached.insert_range(incomingValues(reached[next]));
    }
  }
  return false;
}

/// Data chooses the element, or else who comes to one that the launch fixes.
bool RaceResolver::isSharedIfDataSaysSo(const SharedAccess &access) const {
  return isChosenByData(access) ||
         indices.isFixedAtLaunch(access.element.forms.front());
}

/// The launches in which two work-items surely begin `update` on one element.
SmallVector<Collision> RaceResolver::findSharers(const Update &update) {
  const SharedAccess &first = update.first();
  if (!canProbe(first))
    return {};
  // A guard that does not look at the element chooses who updates it.
  for (const SharedAccess *access : update.accesses)
    if (access->writes() && !isGuardedBy(access->op, [&](Value condition) {
          return update.feeds(condition);
        }))
      return canProbe(*access) ? finder.find(*access, *access)
                               : SmallVector<Collision>();
  return finder.find(first, first);
}

void RaceResolver::checkUpdate(const Plan &plan) {
  const Update &update = plan.update;
  if (plan.treatment == Treatment::Plain)
    return checkPlainUpdate(update);
  if (plan.treatment == Treatment::Atomic) {
    checkFollowers(update);
    checkOtherReads(update);
  } else if (plan.treatment != Treatment::Latch) {
    requireOneLayer(update);
  }

  Operation *store = update.stores().front();
  std::string name = nameOf(update.first());
  if (plan.treatment == Treatment::PrivateOrRefused)
    for (ExprAttr condition : plan.conditions)
      races.addHazard(
          opposite(condition),
          {store, "",
           "work-items may update the same element of " + name + ", unless " +
               describe(condition, kernel),
           "launch it so that this holds, or use one of GPU's atomics"});
  if (plan.treatment != Treatment::Atomic &&
      plan.treatment != Treatment::PrivateOrAtomic)
    return;
  for (auto [a, b] : update.reordered)
    for (ExprAttr condition : plan.conditions.empty()
                                  ? Assumptions{algebra.constant(0)}
                                  : plan.conditions)
      races.addHazard({opposite(condition),
                       opposite(algebra.leaf(ExprKind::Disjoint,
                                             asParameter(a).getArgNumber(),
                                             asParameter(b).getArgNumber()))},
                      {store, "",
                       "the update of " + name + " cannot be atomic while '" +
                           nameOfArray(a) + "' and '" + nameOfArray(b) +
                           "' overlap",
                       "pass separate arrays"});
}

ExprAttr RaceResolver::opposite(ExprAttr condition) {
  return algebra.equal(condition, algebra.constant(0));
}

/// Work-items that differ only in an id that the kernel ignores do the same.
void RaceResolver::requireOneLayer(const Update &update) {
  for (unsigned dimension = 0; dimension < 3; ++dimension) {
    if (!sharing.ignores(dimension) ||
        (update.first().isLocal() && kernel.getLocalSize() &&
         (*kernel.getLocalSize())[dimension] == 1))
      continue;
    ExprAttr size = algebra.leaf(
        update.first().isLocal() ? ExprKind::LocalSize : ExprKind::GlobalSize,
        dimension);
    races.addHazard(
        algebra.lessEqual(algebra.constant(2), size),
        {update.stores().front(), "",
         llvm::formatv("the kernel reads no id of dimension {0}, so the "
                       "work-items along it update the same element of {1}",
                       dimension, nameOf(update.first())),
         llvm::formatv("give dimension {0} a size of 1, or use "
                       "get_global_id({0}) in the index",
                       dimension)});
  }
}

/// Whether it only ever stores what all work-items would, as a flag does.
static bool onlySetsFlag(const Update &update) {
  return llvm::none_of(update.stores(), [](StoreOp store) {
    return dependsOn(store.getValue(), [](Operation *op) {
      return isId(op) || isa<AccessOpInterface>(op);
    });
  });
}

/// The other writes that `update`'s old value steers or feeds.
SmallVector<const SharedAccess *>
RaceResolver::followersOf(const Update &update) {
  auto isFed = [&](Value value) { return update.feeds(value); };
  SmallVector<const SharedAccess *> followers;
  for (const SharedAccess &other :
       ArrayRef(&update.first(), sharing.getAccesses().end()))
    if (other.writes() && !update.has(other.op) &&
        (isGuardedBy(other.op, isFed) ||
         llvm::any_of(other.op->getOperands(), isFed)))
      followers.push_back(&other);
  return followers;
}

void RaceResolver::checkPlainUpdate(const Update &update) {
  const SharedAccess &first = update.first();
  bool isNarrow = !update.isWholeWord();
  bool isFlag = onlySetsFlag(update);
  // To set a flag twice does no harm, unless something counts on being first.
  auto mindsRepeats = [&](const SharedAccess *follower) {
    return isAtomic(follower->op) || planOf.contains(follower->op);
  };
  SmallVector<const SharedAccess *> followers = followersOf(update);
  bool isHarmful = !isFlag || llvm::any_of(followers, mindsRepeats);
  if (!isHarmful && llvm::all_of(followers, [&](const SharedAccess *other) {
        return other->op->getBlock() != first.op->getBlock() &&
               indices.isFixedAtLaunch(other->element.forms.front());
      })) {
    harmless.insert_range(llvm::map_range(
        update.accesses, [](const SharedAccess *each) { return each->op; }));
    return;
  }

  Complaint complaint{
      update.stores().front(), "shared-update",
      "work-items may update the same element of " + nameOf(first) +
          ", and no atomic can do that: " +
          (isNarrow ? StringRef("devices have none for narrow elements, or "
                                "for structs with narrower fields")
                    : update.obstacle)
              .str(),
      isNarrow ? "keep these values in an int[] of their own; or, if no two "
                 "work-items share one, store the results in another array"
               : "update one element at a time, from its own old value"};
  SmallVector<Collision> sharers;
  if (!isChosenByData(first))
    sharers = findSharers(update);
  if (!sharers.empty() || !isSharedIfDataSaysSo(first))
    races.add(first, first, sharers, complaint);
  else if (isNarrow && isHarmful)
    races.refuse(complaint);
  else
    warn(complaint.at->getLoc(), "possible-race", complaint.message,
         complaint.remedy);
}

/// `if (v > best[0])`, which many work-items may pass in turn.
static bool isContest(Value condition, const Update &update) {
  return dependsOn(condition, [&](Operation *op) {
    auto integers = dyn_cast<arith::CmpIOp>(op);
    if (!(integers || isa<arith::CmpFOp>(op)) ||
        (integers && (integers.getPredicate() == arith::CmpIPredicate::eq ||
                      integers.getPredicate() == arith::CmpIPredicate::ne)))
      return false;
    return llvm::any_of(op->getOperands(),
                        [&](Value side) { return update.feeds(side); }) &&
           llvm::all_of(op->getOperands(), [&](Value side) {
             return update.feeds(side) || dependsOn(side, isId);
           });
  });
}

/// Whether `follower` would have to happen in one step with `update`.
bool RaceResolver::mustKeepStep(const SharedAccess &follower,
                                const Update &update) {
  auto store = dyn_cast<StoreOp>(follower.op);
  const Plan *own = planOf.lookup(follower.op);
  if (!store ||
      (own && own->update.kind && own->update.kind != AtomicKind::Exchange))
    return false;
  // It is shared whenever the update is.
  const Polynomial &key = update.first().element.forms.front();
  if (!follower.element.forms.front().allSymbols([&](SymbolId id) {
        return indices[id].launch ||
               !key.allSymbols([&](SymbolId other) { return other != id; });
      }))
    return false;
  if (store->getBlock() == update.load()->getBlock())
    return update.feeds(store.getValue());
  return (dependsOn(store.getValue(), isId) ||
          update.feeds(store.getValue())) &&
         isGuardedBy(store, [&](Value condition) {
           return isContest(condition, update);
         });
}

void RaceResolver::checkFollowers(const Update &update) {
  for (const SharedAccess *follower : followersOf(update)) {
    if (!mustKeepStep(*follower, update))
      continue;
    const SharedAccess &first = update.first();
    Complaint complaint{
        follower->op, "linked-update",
        "this store to " + nameOf(*follower) + " must agree with the update " +
            "of " + nameOf(first) + " at " +
            Races::placeOf(update.stores().front()) +
            ", but work-items that share both may reach them in different "
            "orders",
        "pack both values into one long, or find the second in another "
        "launch"};
    SmallVector<Collision> sharers = findSharers(update);
    races.add(first, first, sharers, complaint);
    if (sharers.empty() && isSharedIfDataSaysSo(first))
      refuseUnlessOrdered(complaint);
  }
}

/// Reads that the atomic does not cover, such as of a histogram before all
/// have counted.
void RaceResolver::checkOtherReads(const Update &update) {
  const SharedAccess &first = update.first();
  if (update.staleLoad) {
    Complaint complaint{update.staleLoad, "data-race",
                        "another work-item may change this element of " +
                            nameOf(first) + " before the update at " +
                            Races::placeOf(first.op),
                        "read it once, just before the update"};
    if (isChosenByData(first))
      return refuseUnlessOrdered(complaint);
    warn(complaint.at->getLoc(), "possible-race", complaint.message,
         complaint.remedy);
  }
  if (!isChosenByData(first))
    return;
  for (const SharedAccess &read :
       ArrayRef(update.accesses.back(), sharing.getAccesses().end()))
    if (!read.writes() && !read.op->use_empty() && !planOf.contains(read.op) &&
        read.element.array == first.element.array &&
        !sharing.proveApart(first, read))
      return refuseUnlessOrdered(
          {read.op, "data-race",
           "this reads " + nameOf(read) +
               " while other work-items may still update it at " +
               Races::placeOf(first.op),
           first.isLocal() ? "put a barrier between the two"
                           : "read it in a second launch"});
}

} // namespace mlir::jtg
