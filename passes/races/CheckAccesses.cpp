// Finds the races of plain reads and stores, alone and in pairs.

#include "dialects/jtg/Source.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/races/RaceResolver.h"

#include "mlir/IR/Matchers.h"

namespace mlir::jtg {

static constexpr size_t maxAccessesPaired = 1000;
/// One race is enough to refuse a launch, and more mostly repeat it.
static constexpr unsigned maxRacesOfArrays = 6;

/// A store of what the element already holds is no write. So `Math.min` of
/// the old value, like a branch on data, proves nothing.
bool RaceResolver::mayKeepValue(const SharedAccess &access) const {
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

SmallVector<Collision>
RaceResolver::findDifferentStores(const SharedAccess &a,
                                  const SharedAccess &b) {
  return finder.find(a, b, [&](const Point &p, const Point &q) {
    return finder.mayDiffer(storedBy(a), p, storedBy(b), q);
  });
}

/// Whether an index is counted from the start of a row that the work-item's id
/// picks, as in `width * id + column`.
static bool startsInOwnRow(Value index, IndexAnalysis &indices) {
  SetVector<Value> terms(llvm::from_range, ValueRange(index));
  for (size_t next = 0; next < terms.size(); ++next) {
    Value term = terms[next];
    Operation *op = term.getDefiningOp();
    if (isa_and_present<arith::MulIOp, arith::ShLIOp>(op) &&
        !indices.formOf(term).allSymbols(
            [&](SymbolId id) { return !indices[id].isId(); }))
      return true;
    if (isa_and_present<arith::AddIOp, arith::SubIOp>(op))
      terms.insert_range(op->getOperands());
    else if (scf::ForOp loop = scf::getForInductionVarOwner(term))
      terms.insert(loop.getLowerBound());
    else
      terms.insert_range(incomingValues(term));
  }
  return false;
}

/// A loop that looks for a free slot, as in a hash table, and then fills it.
/// One that moves the elements which it reads is a sort.
void RaceResolver::checkSearch(const SharedAccess &store) {
  auto isProbe = [&](Operation *op) {
    auto load = dyn_cast<LoadOp>(op);
    return load && load->getParentOfType<scf::WhileOp>() &&
           load.getMemory() == cast<StoreOp>(store.op).getMemory() &&
           llvm::none_of(load->getUsers(), llvm::IsaPred<StoreOp>);
  };
  if (store.element.forms[0].allSymbols([&](SymbolId id) {
        return !indices[id].isId() && !indices[id].loop;
      }) &&
      dependsOn(cast<StoreOp>(store.op).getIndex(), isProbe) &&
      !startsInOwnRow(cast<StoreOp>(store.op).getIndex(), indices))
    refuseUnlessOrdered({store.op, "data-race",
                         "several work-items may find the same element of " +
                             nameOf(store) + ", and all store to it",
                         "claim the element with GPU.atomic_cmpxchg"});
}

/// Of two that store to one element, either may be taken to be the later.
/// That fails if they also share a second element, or the store takes two
/// steps.
void RaceResolver::checkLoneStores() {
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
        Point q = nextOfLoop ? each.second.moved(*nextOfLoop, 1) : each.second;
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
bool RaceResolver::takesPart(const SharedAccess &access) {
  if (!canProbe(access) || harmless.contains(access.op) ||
      (!access.writes() && access.op->use_empty()))
    return false;
  Treatment treatment = treatmentOf(access);
  if (treatment == Treatment::Atomic || treatment == Treatment::Latch)
    return planOf[access.op]->update.stores().front() == access.op;
  return !mayKeepValue(access);
}

bool RaceResolver::isIndivisible(const SharedAccess &access,
                                 bool inOneArray) const {
  Treatment treatment = treatmentOf(access);
  // The conditions of the others hold each array apart only from itself.
  return isAtomic(access.op) || treatment == Treatment::Atomic ||
         treatment == Treatment::Latch ||
         (inOneArray && treatment != Treatment::Plain);
}

void RaceResolver::checkPairs() {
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

bool RaceResolver::mayBeOneArray(const SharedAccess &a,
                                 const SharedAccess &b) const {
  return !a.isLocal() && !b.isLocal() &&
         elementTypeOf(a.element.array.getType()) ==
             elementTypeOf(b.element.array.getType());
}

/// Whether no atomic of this kind changes an element that holds `value`.
static bool absorbs(const APInt &value, AtomicKind kind) {
  return (kind == AtomicKind::Or && value.isAllOnes()) ||
         (kind == AtomicKind::And && value.isZero()) ||
         (kind == AtomicKind::Max && value.isMaxSignedValue()) ||
         (kind == AtomicKind::Min && value.isMinSignedValue());
}

/// As `any[0] = true` does beside `any[0] |= c`, and `m[0] = -1` beside
/// `m[0] |= v`. Their order makes no difference.
bool RaceResolver::storesWhatStays(const SharedAccess &store,
                                   const SharedAccess &other) const {
  APInt value;
  if (!isa<StoreOp>(store.op) || !planOf.contains(other.op) ||
      !matchPattern(storedBy(store), m_ConstantInt(&value)))
    return false;
  const auto &[update, treatment, conditions] = *planOf.lookup(other.op);
  if (treatment == Treatment::Latch)
    return update.latched == !value.isZero();
  return treatment == Treatment::Atomic && update.kind &&
         absorbs(value, *update.kind);
}

/// `a` comes first in the code.
void RaceResolver::checkPair(const SharedAccess &a, const SharedAccess &b) {
  // A look before an atomic, as in `if (v > m[0]) atomic_max(m, 0, v)`, is
  // the author's own way to use it.
  if (!a.writes() && isAtomic(b.op) && a.element.isSameAs(b.element))
    return;
  if (storesWhatStays(a, b) || storesWhatStays(b, a))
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
Known RaceResolver::hasStoredToo(const SharedAccess &store, const Point &p,
                                 const Point &q) {
  Point own = finder.asRunBy(p, q);
  return probe
      .both(probe.both(finder.touchSameElement(store, p, store, own),
                       probe.reaches(store.op->getBlock(), own)),
            Probe::negate(
                finder.mayDiffer(storedBy(store), p, storedBy(store), own)))
      .value_or(0);
}

Complaint RaceResolver::describeRace(const SharedAccess &a,
                                     const SharedAccess &b,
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
      verbOf(here), nameOf(here), crossesBarrier ? "another group" : "another",
      verbOf(there), inOneArray ? "" : " through " + nameOf(there),
      Races::placeOf(there.op),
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

} // namespace mlir::jtg
