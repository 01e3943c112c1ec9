// Decides what becomes of each update and each pair of accesses. docs/races.md
// states the rules.

#include "dialects/jtg/Source.h"
#include "passes/Passes.h"
#include "passes/analysis/ValueFlow.h"
#include "passes/races/Races.h"
#include "passes/races/Update.h"

#include "mlir/IR/Matchers.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_RESOLVERACESPASS
#include "passes/Passes.h.inc"

/// Generated code may have thousands of accesses. Past these limits an update
/// counts as shared, and no more races are looked for.
static constexpr unsigned maxProofs = 5000;
static constexpr size_t maxAccessesPaired = 1000;
static constexpr unsigned maxWorkOfProbe = 40000;
/// One race is enough to refuse a launch, and more mostly repeat it.
static constexpr unsigned maxRacesOfArrays = 6;

static std::string nameOf(const SharedAccess &access) {
  std::string name = nameOfArray(access.element.array);
  return name.empty() ? "an array" : "'" + name + "'";
}

static bool isId(Operation *op) {
  return isa<GlobalIdOp, LocalIdOp, GroupIdOp>(op);
}

static bool isAtomic(Operation *op) {
  return isa<AtomicOp, CompareExchangeOp>(op);
}

namespace {

enum class Treatment : uint8_t {
  /// No other work-item writes the element.
  Private,
  /// None does in the launches that meet the conditions. The rest get an
  /// atomic,
  /// or are refused.
  PrivateOrAtomic,
  PrivateOrRefused,
  Atomic,
  Latch,
  /// Another may, but no atomic can help.
  Plain,
};

struct Plan {
  Update update;
  Treatment treatment = Treatment::Private;
  Assumptions conditions;
};

class RaceResolver {
public:
  explicit RaceResolver(KernelOp kernel)
      : kernel(kernel), leadingLoads(exposeUpdates(kernel)), indices(kernel),
        algebra(indices.getAlgebra()), sharing(indices),
        finder(sharing, indices), probe(finder.getProbe()),
        races(kernel, finder) {}

  LogicalResult run() {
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
    llvm::for_each(plans, [&](const Plan &plan) { rewrite(plan); });
    for (Operation *load : spare)
      load->erase();
    return success();
  }

private:
  void planUpdates() {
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
    for (Plan &plan : plans) {
      Update &update = plan.update;
      if (plan.treatment == Treatment::Private)
        continue;
      for (Operation *load : update.borrowedLoads)
        if (planOf[load]->treatment != Treatment::Private)
          update.obstacle = "it is interleaved with another update";
      bool isPossible = update.obstacle.empty() && update.isWholeWord();
      if (update.obstacle.empty() && update.latched)
        plan.treatment = plan.conditions.empty() ? Treatment::Latch
                                                 : Treatment::PrivateOrRefused;
      else if (plan.treatment == Treatment::Atomic && !isPossible)
        plan.treatment = Treatment::Plain;
      // An atomic that hardly ever runs must not ask for `int64-atomics`, nor
      // move a check.
      else if (plan.treatment == Treatment::PrivateOrAtomic &&
               (!isPossible || byteSizeOf(update.load().getType()) > 4 ||
                leadingLoads.contains(update.load())))
        plan.treatment = Treatment::PrivateOrRefused;
    }
  }

  /// A plain store that meets the update is a race, with or without an atomic.
  std::optional<Assumptions> provePrivate(const Update &update) {
    Assumptions all;
    for (const SharedAccess *store : update.accesses)
      for (const SharedAccess &other : sharing.getAccesses()) {
        if (!store->writes() || !other.writes() ||
            !(isAtomic(other.op) || planOf.contains(other.op)) ||
            !store->element.sharesRootWith(other.element))
          continue;
        std::optional<Assumptions> proof =
            sharing.countProofs() < maxProofs
                ? sharing.proveApart(*store, other)
                : std::nullopt;
        if (!proof)
          return std::nullopt;
        addAssumptions(all, *proof);
      }
    return all;
  }

  Treatment treatmentOf(const SharedAccess &access) const {
    const Plan *plan = planOf.lookup(access.op);
    return plan ? plan->treatment : Treatment::Plain;
  }

  /// A loop that waits on an atomic may order all that follows it.
  void findOrderedAccesses() {
    bool hasWaited = false;
    kernel.walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (auto loop = dyn_cast<scf::WhileOp>(op))
        hasWaited |= dependsOn(loop.getConditionOp().getCondition(), isAtomic);
      if (hasWaited && isa<AccessOpInterface>(op))
        ordered.insert(op);
    });
  }

  bool canProbe(const SharedAccess &access) {
    return asParameter(access.element.array) && !access.element.path.empty() &&
           !ordered.contains(access.op) && probe.getWork() < maxWorkOfProbe;
  }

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
  bool isSharedIfDataSaysSo(const SharedAccess &access) const {
    return isChosenByData(access) ||
           indices.isFixedAtLaunch(access.element.forms.front());
  }

  /// The launches in which two work-items surely begin `update` on one element.
  SmallVector<Collision> findSharers(const Update &update) {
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

  void checkUpdate(const Plan &plan) {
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

  ExprAttr opposite(ExprAttr condition) {
    return algebra.equal(condition, algebra.constant(0));
  }

  /// Work-items that differ only in an id that the kernel ignores do the same.
  void requireOneLayer(const Update &update) {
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
  SmallVector<const SharedAccess *> followersOf(const Update &update) {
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

  void checkPlainUpdate(const Update &update) {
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
  bool mustKeepStep(const SharedAccess &follower, const Update &update) {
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

  void checkFollowers(const Update &update) {
    for (const SharedAccess *follower : followersOf(update)) {
      if (!mustKeepStep(*follower, update))
        continue;
      const SharedAccess &first = update.first();
      Complaint complaint{
          follower->op, "linked-update",
          "this store to " + nameOf(*follower) +
              " must agree with the update " + "of " + nameOf(first) + " at " +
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

  /// For code that is of use only where work-items share elements. No proof
  /// can be had, as data says which do.
  void refuseUnlessOrdered(const Complaint &complaint) {
    if (!ordered.contains(complaint.at))
      races.refuse(complaint);
  }

  /// Reads that the atomic does not cover, such as of a histogram before all
  /// have counted.
  void checkOtherReads(const Update &update) {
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
      if (!read.writes() && !read.op->use_empty() &&
          !planOf.contains(read.op) &&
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

  /// A store of what the element already holds is no write. So `Math.min` of
  /// the old value, like a branch on data, proves nothing.
  bool mayKeepValue(const SharedAccess &access) const {
    const Plan *plan = planOf.lookup(access.op);
    auto store = dyn_cast<StoreOp>(access.op);
    if (!plan || !store)
      return false;
    Operation *op = store.getValue().getDefiningOp();
    auto isOld = [&](Value value) {
      return plan->update.has(value.getDefiningOp());
    };
    return llvm::any_of(incomingValues(store.getValue()), isOld) ||
           (isa_and_present<arith::MinSIOp, arith::MaxSIOp, arith::MinimumFOp,
                            arith::MaximumFOp>(op) &&
            llvm::any_of(op->getOperands(), isOld));
  }

  static Value storedBy(const SharedAccess &access) {
    return cast<StoreOp>(access.op).getValue();
  }

  SmallVector<Collision> findDifferentStores(const SharedAccess &a,
                                             const SharedAccess &b) {
    return finder.find(a, b, [&](const Point &p, const Point &q) {
      return finder.mayDiffer(storedBy(a), p, storedBy(b), q);
    });
  }

  /// A loop that looks for a free slot, as in a hash table, and then fills it.
  void checkSearch(const SharedAccess &store) {
    auto isProbe = [&](Operation *op) {
      auto load = dyn_cast<LoadOp>(op);
      return load && load->getParentOfType<scf::WhileOp>() &&
             load.getMemory() == cast<StoreOp>(store.op).getMemory();
    };
    if (store.element.forms[0].allSymbols([&](SymbolId id) {
          return !indices[id].isId() && !indices[id].loop;
        }) &&
        dependsOn(cast<StoreOp>(store.op).getIndex(), isProbe))
      refuseUnlessOrdered({store.op, "data-race",
                           "several work-items may find the same element of " +
                               nameOf(store) + ", and all store to it",
                           "claim the element with GPU.atomic_cmpxchg"});
  }

  /// Of two that store to one element, either may be taken to be the later.
  /// That fails if they also share a second element, or the store takes two
  /// steps.
  void checkLoneStores() {
    SmallVector<const SharedAccess *> contested;
    for (const SharedAccess &store : sharing.getAccesses()) {
      if (!isa<StoreOp>(store.op) || planOf.contains(store.op) ||
          !canProbe(store) || sharing.areAlwaysApart(store, store))
        continue;
      SmallVector<Collision> collisions = findDifferentStores(store, store);
      if (collisions.empty()) {
        checkSearch(store);
        continue;
      }
      auto complain = [&](const Twine &about) {
        return Complaint{store.op, "data-race",
                         ("work-items store different values to the same "
                          "element of " +
                          nameOf(store) + about)
                             .str(),
                         "index it by the work-item's id, or let one work-item "
                         "store"};
      };
      if (store.element.isMovedInParts)
        races.add(store, store, collisions,
                  complain(", which takes several steps"));
      auto alsoIn = [&](const SharedAccess &other, SymbolId *nextOfLoop) {
        SmallVector<Collision> both;
        for (Collision each : collisions) {
          Point p = nextOfLoop ? each.first.moved(*nextOfLoop, 1) : each.first;
          Point q =
              nextOfLoop ? each.second.moved(*nextOfLoop, 1) : each.second;
          Known again = probe.both(
              finder.collide(other, p, other, q),
              finder.mayDiffer(storedBy(other), p, storedBy(other), q));
          if (other.element.array == store.element.array)
            again = probe.both(again, Probe::negate(finder.touchSameElement(
                                          store, each.first, other, p)));
          again = probe.both(each.condition, again);
          if (Samples::Set samples = finder.samplesOf(again))
            both.push_back({each.first, each.second, *again, samples});
        }
        races.add(store, store, both,
                  complain(", and to another at " + Races::placeOf(other.op) +
                           ", so the two may come from different work-items"));
      };
      for (SymbolId loop : finder.loopsAround(store.op))
        alsoIn(store, &loop);
      for (const SharedAccess *earlier : ArrayRef(contested).take_back(4))
        alsoIn(*earlier, nullptr);
      contested.push_back(&store);
    }
  }

  /// An atomic update counts as one write, at its first store.
  bool takesPart(const SharedAccess &access) {
    if (!canProbe(access) || harmless.contains(access.op) ||
        (!access.writes() && access.op->use_empty()))
      return false;
    Treatment treatment = treatmentOf(access);
    if (treatment == Treatment::Atomic || treatment == Treatment::Latch)
      return planOf[access.op]->update.stores().front() == access.op;
    return !mayKeepValue(access);
  }

  bool isIndivisible(const SharedAccess &access, bool inOneArray) const {
    Treatment treatment = treatmentOf(access);
    // The conditions of the others hold each array apart only from itself.
    return isAtomic(access.op) || treatment == Treatment::Atomic ||
           treatment == Treatment::Latch ||
           (inOneArray && treatment != Treatment::Plain);
  }

  void checkPairs() {
    auto accesses = llvm::filter_to_vector(
        llvm::make_pointer_range(sharing.getAccesses()),
        [&](const SharedAccess *access) { return takesPart(*access); });
    accesses.truncate(std::min(accesses.size(), maxAccessesPaired));
    for (bool inOneArray : {true, false})
      for (auto [n, b] : llvm::enumerate(accesses))
        for (const SharedAccess *a : ArrayRef(accesses).take_front(n))
          if ((a->writes() || b->writes()) &&
              (a->element.array == b->element.array) == inOneArray &&
              (inOneArray || mayBeOneArray(*a, *b)) &&
              !(isIndivisible(*a, inOneArray) && isIndivisible(*b, inOneArray)))
            checkPair(*a, *b);
  }

  bool mayBeOneArray(const SharedAccess &a, const SharedAccess &b) const {
    return !a.isLocal() && !b.isLocal() &&
           elementTypeOf(a.element.array.getType()) ==
               elementTypeOf(b.element.array.getType());
  }

  /// `a` comes first in the code.
  void checkPair(const SharedAccess &a, const SharedAccess &b) {
    // A look before an atomic, as in `if (v > m[0]) atomic_max(m, 0, v)`, is
    // the author's own way to use it.
    if (!a.writes() && isAtomic(b.op) && a.element.isSameAs(b.element))
      return;
    auto &[known, count] = foundIn[{a.element.array, b.element.array}];
    if (!canProbe(a) || sharing.countProofs() >= maxProofs ||
        count == maxRacesOfArrays ||
        (known != 0 && (finder.whereBothRun(a, b) & ~known) == 0) ||
        sharing.areAlwaysApart(a, b))
      return;

    auto isPlainStore = [&](const SharedAccess &access) {
      return isa<StoreOp>(access.op) && !isIndivisible(access, false);
    };
    SmallVector<Collision> collisions;
    if (isPlainStore(a) && isPlainStore(b))
      collisions = findDifferentStores(a, b);
    else if (isPlainStore(a) && !b.writes())
      collisions = finder.find(a, b, [&](const Point &p, const Point &q) {
        return Probe::negate(hasStoredToo(a, p, q));
      });
    else
      collisions = finder.find(a, b);
    for (const Collision &collision : collisions)
      known |= collision.samples;
    if (collisions.empty())
      return;
    ++count;
    races.add(a, b, collisions, describeRace(a, b, collisions.front()));
  }

  /// When the work-item of `q` has itself stored what `store` does at `p`.
  Known hasStoredToo(const SharedAccess &store, const Point &p,
                     const Point &q) {
    Point own = finder.asRunBy(p, q);
    return probe
        .both(probe.both(finder.touchSameElement(store, p, store, own),
                         probe.reaches(store.op->getBlock(), own)),
              Probe::negate(
                  finder.mayDiffer(storedBy(store), p, storedBy(store), own)))
        .value_or(0);
  }

  Complaint describeRace(const SharedAccess &a, const SharedAccess &b,
                         const Collision &collision) {
    const SharedAccess &here = a.writes() ? b : a;
    const SharedAccess &there = a.writes() ? a : b;
    auto verbOf = [&](const SharedAccess &access) {
      return !access.writes()               ? "reads"
             : isIndivisible(access, false) ? "updates"
                                            : "writes";
    };
    bool inOneArray = a.element.array == b.element.array;
    bool crossesBarrier = !finder.inOnePhase(a, b, collision);
    std::string message = llvm::formatv(
        "a work-item {0} an element of {1} that {2} {3}{4} at {5}{6}",
        verbOf(here), nameOf(here),
        crossesBarrier ? "another group" : "another", verbOf(there),
        inOneArray ? "" : " through " + nameOf(there), Races::placeOf(there.op),
        !inOneArray      ? ", as the two are the same array"
        : crossesBarrier ? ", and a barrier waits only for its own group"
                         : ", with no barrier between");
    StringRef remedy = !inOneArray      ? "pass separate arrays"
                       : a.isLocal()    ? "put a barrier between the two"
                       : crossesBarrier ? "use the results in a second launch"
                       : here.writes() || isIndivisible(there, false)
                           ? "do the two in separate launches"
                           : "read from one array and write to another";
    return {here.op, "data-race", message, remedy.str()};
  }

  void rewrite(const Plan &plan) {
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

  KernelOp kernel;
  DenseSet<Operation *> leadingLoads;
  IndexAnalysis indices;
  LaunchAlgebra &algebra;
  Sharing sharing;
  CollisionFinder finder;
  Probe &probe;
  Races races;
  SmallVector<Plan, 0> plans;
  DenseMap<Operation *, Plan *> planOf;
  DenseSet<Operation *> ordered;
  DenseSet<Operation *> harmless;
  /// The samples with a race between two arrays, and how many races were found.
  DenseMap<std::pair<Value, Value>, std::pair<Samples::Set, unsigned>> foundIn;
};

struct ResolveRaces : impl::ResolveRacesPassBase<ResolveRaces> {
  void runOnOperation() override {
    if (failed(RaceResolver(getOperation()).run()))
      signalPassFailure();
  }
};

} // namespace
} // namespace mlir::jtg
