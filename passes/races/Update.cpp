// Finds updates. MakeAtomic.cpp rewrites them.

#include "passes/races/Update.h"

#include "dialects/utils/ValueFlow.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::jtg {

bool isGuardedBy(Operation *op, function_ref<bool(Value)> test) {
  for (; op->getParentOp(); op = op->getParentOp()) {
    Value condition;
    if (auto branch = dyn_cast<scf::IfOp>(op->getParentOp()))
      condition = branch.getCondition();
    else if (auto loop = dyn_cast<scf::WhileOp>(op->getParentOp());
             loop && op->getBlock() == loop.getAfterBody())
      condition = loop.getConditionOp().getCondition();
    if (condition && test(condition))
      return true;
  }
  return false;
}

SmallVector<StoreOp> Update::stores() const {
  SmallVector<StoreOp> found;
  for (const SharedAccess *access : accesses)
    if (access->writes())
      found.push_back(cast<StoreOp>(access->op));
  return found;
}

bool Update::has(Operation *op) const {
  return llvm::any_of(
      accesses, [&](const SharedAccess *access) { return access->op == op; });
}

bool Update::feeds(Value value) const {
  return dependsOn(value, [&](Operation *op) { return has(op); });
}

bool Update::isWholeWord() const {
  return byteSizeOf(load().getType()) >= 4 && !first().element.isMovedInParts;
}

/// The low bit of `value` if the element was `old`, where that decides it.
static std::optional<bool> outcomeIf(Value value, const Update &update,
                                     bool old, unsigned depth = 8) {
  Operation *op = value.getDefiningOp();
  if (update.has(op))
    return old;
  if (APInt number; matchPattern(value, m_ConstantInt(&number)))
    return number[0];
  if (isa_and_present<arith::ExtUIOp, arith::TruncIOp>(op))
    return outcomeIf(op->getOperand(0), update, old, depth);
  if (depth == 0 || !isa_and_present<scf::IfOp, arith::SelectOp, arith::AndIOp,
                                     arith::OrIOp, arith::XOrIOp>(op))
    return std::nullopt;
  auto of = [&](Value part) { return outcomeIf(part, update, old, depth - 1); };
  std::optional<bool> first = of(op->getOperand(0));
  if (SmallVector<Value> sides = incomingValues(value); !sides.empty()) {
    std::optional<bool> chosen = of(sides[first == false]);
    return first || chosen == of(sides[1]) ? chosen : std::nullopt;
  }
  std::optional<bool> second = of(op->getOperand(1));
  if (isa<arith::XOrIOp>(op))
    return first && second ? std::optional(*first != *second) : std::nullopt;
  bool decisive = isa<arith::OrIOp>(op);
  if (first == decisive || second == decisive)
    return decisive;
  return first && second ? first : std::nullopt;
}

Operation *Update::placeOfAtomic() const {
  Block *block = load()->getBlock();
  Operation *place = block->findAncestorOpInBlock(*accesses[1]->op);
  for (Operation *user : load()->getUsers())
    if (user = block->findAncestorOpInBlock(*user);
        user->isBeforeInBlock(place))
      place = user;
  return place;
}

DenseSet<Operation *> Update::slice(Value only) const {
  Operation *place = placeOfAtomic();
  Block *block = place->getBlock();
  DenseSet<Operation *> ops;
  SetVector<Value> needed;
  auto include = [&](Operation *op) {
    for (; ops.insert(op).second && op->getBlock() != block;) {
      op = op->getParentOp();
      needed.insert(op->getOperand(0));
    }
  };
  if (only)
    needed.insert(only);
  for (StoreOp store : only ? SmallVector<StoreOp>() : stores()) {
    include(store);
    needed.insert(store.getValue());
  }
  // An assertion on the way may be what makes the rest safe to run.
  Operation *end = stores().back();
  for (Operation *op = place; op; op = op->getNextNode()) {
    auto visit = [&](Operation *nested) {
      if (nested == end)
        return WalkResult::interrupt();
      if (isa<AssertOp>(nested)) {
        include(nested);
        needed.insert_range(nested->getOperands());
      }
      return isa<scf::IfOp>(nested) && !only ? WalkResult::advance()
                                             : WalkResult::skip();
    };
    if (op->walk<WalkOrder::PreOrder>(visit).wasInterrupted() ||
        op->isAncestor(end))
      break;
  }
  for (size_t next = 0; next < needed.size(); ++next) {
    Operation *op = needed[next].getDefiningOp();
    Operation *outer = op ? block->findAncestorOpInBlock(*op) : nullptr;
    if (!outer || outer->isBeforeInBlock(place))
      continue;
    include(op);
    if (isa<scf::IfOp>(op)) {
      needed.insert(op->getOperand(0));
      needed.insert_range(incomingValues(needed[next]));
    } else if (!has(op)) {
      needed.insert_range(op->getOperands());
      getUsedValuesDefinedAbove(op->getRegions(), needed);
    }
  }
  return ops;
}

namespace {

class UpdateFinder {
public:
  UpdateFinder(Sharing &sharing, IndexAnalysis &indices)
      : all(sharing.getAccesses()), numbering(indices.getNumbering()) {
    unsigned waits = 0;
    indices.getKernel()->walk<WalkOrder::PreOrder>([&](Operation *op) {
      waits += isa<BarrierOp, FenceOp, RawOp>(op);
      places[op] = {places.size(), waits};
    });
  }

  SmallVector<Update, 0> run() {
    std::map<std::pair<const void *, SmallVector<Polynomial, 1>>, size_t> last;
    auto keyOf = [](const Element &element) {
      return std::pair(element.array.getAsOpaquePointer(), element.forms);
    };
    for (auto [position, access] : llvm::enumerate(all))
      if (isa<StoreOp>(access.op))
        last[keyOf(access.element)] = position;
    for (const SharedAccess &access : all)
      if (!access.writes() && last.contains(keyOf(access.element)))
        overwritten.try_emplace(access.op, &access);

    SmallVector<Update, 0> updates;
    DenseSet<const SharedAccess *> taken;
    for (auto [position, access] : llvm::enumerate(all)) {
      if (!overwritten.contains(access.op) || taken.contains(&access) ||
          last[keyOf(access.element)] < position)
        continue;
      if (std::optional<Update> update = startingAt(position, taken)) {
        taken.insert_range(update->accesses);
        updates.push_back(std::move(*update));
      }
    }
    findBorrowedLoads(updates);

    // What is left are loads that no update could take in.
    DenseMap<Operation *, size_t> owners;
    for (auto [position, update] : llvm::enumerate(updates))
      for (StoreOp store : update.stores())
        owners[store] = position;
    DenseMap<size_t, const SharedAccess *> lastLoads;
    for (const SharedAccess &access : all) {
      auto found = last.find(keyOf(access.element));
      if (found == last.end())
        continue;
      const SharedAccess *&load = lastLoads[found->second];
      if (!access.writes() && !access.op->use_empty() &&
          !taken.contains(&access))
        load = &access;
      if (!load || !isa<StoreOp>(access.op) || !isBrokenUpdate(*load, access))
        continue;
      if (auto owner = owners.find(access.op); owner != owners.end())
        updates[owner->second].staleLoad = load->op;
      else
        updates.push_back(
            {.accesses = {load, &access},
             .obstacle = "a write, a loop or a branch separates its load from "
                         "its store"});
      load = nullptr;
    }
    return updates;
  }

private:
  bool isBrokenUpdate(const SharedAccess &load, const SharedAccess &store) {
    auto isFed = [&](Value value) {
      return dependsOn(value, [&](Operation *op) { return op == load.op; });
    };
    return places[load.op].waits == places[store.op].waits &&
           (isFed(cast<StoreOp>(store.op).getValue()) ||
            isGuardedBy(store.op, isFed));
  }

  void findBorrowedLoads(MutableArrayRef<Update> updates) {
    DenseMap<Operation *, const Update *> owners;
    for (const Update &update : updates)
      for (const SharedAccess *access : update.accesses)
        owners[access->op] = &update;
    for (Update &update : updates) {
      if (!update.obstacle.empty())
        continue;
      unsigned begin = places[update.placeOfAtomic()].order;
      auto visit = [&](Operation *op) {
        if (const Update *owner = owners.lookup(op); owner && owner != &update)
          update.borrowedLoads.push_back(op);
        for (Value operand : op->getOperands())
          if (const Update *owner = owners.lookup(operand.getDefiningOp());
              owner && owner != &update &&
              places[owner->placeOfAtomic()].order >= begin)
            update.borrowedLoads.push_back(operand.getDefiningOp());
      };
      for (Operation *op : update.slice()) {
        if (!isa<scf::IfOp>(op)) {
          op->walk(visit);
          continue;
        }
        visit(op);
        for (Region &side : op->getRegions())
          for (Block &block : side)
            visit(block.getTerminator());
      }
    }
  }

  /// The longest update that an atomic can do, or else the shortest.
  std::optional<Update>
  startingAt(size_t position, const DenseSet<const SharedAccess *> &taken) {
    std::optional<Update> update;
    for (size_t maxStores : {SIZE_MAX, size_t{1}}) {
      update = gather(position, maxStores);
      if (!update || taken.contains(update->accesses.back()))
        return std::nullopt;
      if (update->obstacle.empty())
        update->obstacle = findObstacle(*update);
      if (!update->obstacle.empty())
        continue;
      findKind(*update);
      findLatch(*update);
      // Two that set one flag are latches only by themselves.
      if (update->latched || !update->load().getType().isInteger(1))
        break;
    }
    return update;
  }

  static Operation *outermostLoop(Operation *op, Block *within) {
    Operation *loop = nullptr;
    while (op->getBlock() != within)
      if (op = op->getParentOp(); isa<LoopLikeOpInterface>(op))
        loop = op;
    return loop;
  }

  std::optional<Update> gather(size_t position, size_t maxStores) {
    const SharedAccess &first = all[position];
    Block *block = first.op->getBlock();
    Update update{.accesses = {&first}};
    SmallVector<Operation *> stores;
    for (const SharedAccess &next : all.drop_front(position + 1)) {
      if (!block->findAncestorOpInBlock(*next.op) ||
          places[next.op].waits != places[first.op].waits)
        break;
      Operation *loop = outermostLoop(next.op, block);
      bool isSame = next.element.isSameAs(first.element);
      auto store = dyn_cast<StoreOp>(next.op);
      if (!next.element.mayBeSameAs(first.element))
        continue;
      if (loop ? mayChange(loop, first) : next.writes() && !(store && isSame))
        break;
      if (store && isSame) {
        if (stores.size() == maxStores || update.sources.size() >= maxLoads ||
            llvm::is_contained(llvm::make_second_range(update.sources),
                               nullptr))
          break;
        stores.push_back(store);
        update.accesses.push_back(&next);
      } else if (isSame) {
        update.sources[next.op] = sourceOf(next.op, stores, first.op);
        update.accesses.push_back(&next);
      }
    }
    if (!stores.empty())
      leaveLoadsOfNextUpdate(update);
    // A load without uses is only a check.
    bool reads = llvm::any_of(update.accesses, [](const SharedAccess *access) {
      return !access->op->use_empty();
    });
    return stores.empty() || !reads ? std::nullopt : std::optional(update);
  }

  /// A load after the last store belongs to the next store, if it feeds that.
  void leaveLoadsOfNextUpdate(Update &update) {
    if (update.accesses.back()->writes())
      return;
    const SharedAccess *next = std::find_if(
        update.accesses.back(), all.end(), [&](const SharedAccess &other) {
          return isa<StoreOp>(other.op) &&
                 other.element.isSameAs(update.first().element);
        });
    size_t kept = update.accesses.size();
    for (size_t n = kept - 1;
         next != all.end() && !update.accesses[n]->writes(); --n)
      if (isBrokenUpdate(*update.accesses[n], *next))
        kept = n;
    for (const SharedAccess *load : llvm::drop_begin(update.accesses, kept))
      update.sources.erase(load->op);
    update.accesses.truncate(kept);
  }

  static bool mayChange(Operation *loop, const SharedAccess &access) {
    DenseSet<Value> written = rootsWrittenBy(loop);
    return contains<BarrierOp, FenceOp>(loop) ||
           llvm::any_of(access.element.roots,
                        [&](Value root) { return written.contains(root); });
  }

  /// What `load` is sure to see; null if that depends on a branch.
  static Operation *sourceOf(Operation *load, ArrayRef<Operation *> stores,
                             Operation *first) {
    for (Operation *store : llvm::reverse(stores))
      if (!insideMutuallyExclusiveRegions(store, load))
        return store->getBlock()->findAncestorOpInBlock(*load) ? store
                                                               : nullptr;
    return first;
  }

  StringRef findObstacle(Update &update) {
    for (Value root : update.first().element.roots)
      if (!asParameter(root))
        return "its array may be a private one";
    for (Operation *user : update.first().element.roots.front().getUsers())
      if (isa<RawOp>(user))
        return "raw code is given its array";

    DenseSet<Operation *> slice = update.slice();
    for (Operation *op : slice)
      if (!isa<scf::IfOp>(op) && !update.has(op) && !isRepeatable(op))
        return "its new value comes from code that has effects";
    for (StoreOp store : update.stores())
      if (dependsOn(store.getValue(), [&](Operation *op) {
            const SharedAccess *other = overwritten.lookup(op);
            return other && !other->element.isSameAs(update.first().element) &&
                   other->element.mayBeSameAs(update.first().element);
          }))
        return "it exchanges values with another element";
    if (!checkOrder(update, slice))
      return "its new value needs memory that changes meanwhile";
    return "";
  }

  static bool isRepeatable(Operation *op) {
    return !op->walk([](Operation *nested) {
                return isa<LoadOp, DivOp, RemOp, AssertOp>(nested) ||
                               nested->getNumRegions() > 0 ||
                               isMemoryEffectFree(nested)
                           ? WalkResult::advance()
                           : WalkResult::interrupt();
              }).wasInterrupted();
  }

  /// Whether all that comes of `op` is the values that `update` stores.
  static bool onlyFeedsStores(Operation *op, const Update &update) {
    SetVector<Operation *> reached;
    reached.insert(op);
    for (size_t next = 0; next < reached.size(); ++next)
      for (Operation *user : reached[next]->getUsers()) {
        if (update.has(user))
          continue;
        if (user->hasTrait<OpTrait::IsTerminator>())
          user = user->getParentOp();
        if (!isRepeatable(user) && !isOnlyOf(user, update))
          return false;
        reached.insert(user);
      }
    return true;
  }

  /// Whether `op` is a branch that writes nothing but `update`'s element.
  static bool isOnlyOf(Operation *op, const Update &update) {
    return isa<scf::IfOp>(op) &&
           llvm::all_of(op->getRegions(), [&](Region &region) {
             return llvm::all_of(region.getOps(), [&](Operation &nested) {
               return update.has(&nested) || isRepeatable(&nested) ||
                      isOnlyOf(&nested, update);
             });
           });
  }

  /// The atomic reads and writes its element, and reads what its slice reads,
  /// all in one place. Gives false if that surely changes what a load sees, and
  /// notes where it would if two parameters overlapped.
  bool checkOrder(Update &update, const DenseSet<Operation *> &slice) {
    const SharedAccess &first = update.first();
    unsigned begin = places[update.placeOfAtomic()].order;
    SmallVector<StoreOp> stores = update.stores();
    auto reorder = [&](ArrayRef<Value> some, ArrayRef<Value> others) {
      for (Value a : some)
        for (Value b : others)
          if (a != b && isBuffer(a) && isBuffer(b))
            update.reordered.insert({a, b});
    };

    for (const SharedAccess &other :
         ArrayRef(&first + 1, update.accesses.back())) {
      unsigned order = places[other.op].order;
      bool readsEarly = order < places[stores.front()].order &&
                        (order < begin || onlyFeedsStores(other.op, update));
      if (update.has(other.op) ||
          (!other.writes() &&
           (readsEarly || order > places[stores.back()].order)))
        continue;
      if (other.element.mayBeSameAs(first.element))
        return false;
      reorder(other.element.roots, first.element.roots);
    }

    SmallVector<LoadOp> hoisted;
    for (Operation *op : slice)
      if (!isa<scf::IfOp>(op))
        op->walk([&](LoadOp load) { hoisted.push_back(load); });
    llvm::sort(hoisted, [&](Operation *a, Operation *b) {
      return places[a].order < places[b].order;
    });
    SetVector<Value> written;
    for (Operation &op : llvm::make_range(update.placeOfAtomic()->getIterator(),
                                          first.op->getBlock()->end())) {
      if (places[&op].order > places[stores.back()].order)
        break;
      WalkResult outcome = op.walk([&](AccessOpInterface access) {
        ArrayRoots found = rootsOf(access.getMemory());
        if (update.has(access))
          return WalkResult::advance();
        if (!isa<LoadOp>(access))
          written.insert_range(found.roots);
        else if (llvm::is_contained(hoisted, access.getOperation()))
          for (Value root : found.roots) {
            if (written.contains(root))
              return WalkResult::interrupt();
            reorder(root, written.getArrayRef());
          }
        return WalkResult::advance();
      });
      if (outcome.wasInterrupted())
        return false;
    }
    return true;
  }

  static bool isBuffer(Value root) {
    return asParameter(root) && spaceOf(root.getType()) != Space::Local;
  }

  bool isOld(Value value, const Update &update) const {
    Operation *op = value.getDefiningOp();
    return op == update.load() || update.sources.lookup(op) == update.load();
  }

  static void findLatch(Update &update) {
    SmallVector<StoreOp> stores = update.stores();
    if (stores.size() != 1 || !update.load().getType().isInteger(1) ||
        !update.accesses.back()->writes() ||
        !llvm::all_of(update.accesses, [&](const SharedAccess *access) {
          return onlyFeedsStores(access->op, update);
        }))
      return;
    for (bool old : {false, true})
      if (outcomeIf(stores.front().getValue(), update, old) == old)
        update.latched = old;
  }

  void findKind(Update &update) {
    SmallVector<StoreOp> stores = update.stores();
    if (stores.size() != 1)
      return;
    StoreOp store = stores.front();
    Block *block = update.load()->getBlock();
    if (auto branch = dyn_cast<scf::IfOp>(store->getParentOp());
        branch && branch->getBlock() == block) {
      std::array<Value, 2> sides{store.getValue(), update.load()};
      bool onTrue = store->getBlock() == branch.thenBlock();
      return findExtremum(update, branch.getCondition(), sides[!onTrue],
                          sides[onTrue]);
    }
    if (store->getBlock() != block)
      return;
    if (!update.feeds(store.getValue())) {
      update.kind = AtomicKind::Exchange;
      update.operand = &store.getValueMutable();
      return;
    }
    Operation *op = store.getValue().getDefiningOp();
    if (isa<scf::IfOp, arith::SelectOp>(op)) {
      SmallVector<Value> sides = incomingValues(store.getValue());
      return findExtremum(update, op->getOperand(0), sides[0], sides[1]);
    }
    std::optional<AtomicKind> kind = kindOf(op);
    for (unsigned side : {0, 1})
      if (kind && (side == 0 || kind != AtomicKind::Sub) &&
          isOld(op->getOperand(side), update) &&
          !update.feeds(op->getOperand(1 - side))) {
        update.kind = kind;
        update.operand = &op->getOpOperand(1 - side);
      }
  }

  static std::optional<AtomicKind> kindOf(Operation *op) {
    using namespace arith;
    using enum AtomicKind;
    return TypeSwitch<Operation *, std::optional<AtomicKind>>(op)
        .Case<AddIOp, AddFOp>([](auto) { return Add; })
        .Case<SubIOp, SubFOp>([](auto) { return Sub; })
        .Case<MinSIOp, MinimumFOp>([](auto) { return Min; })
        .Case<MaxSIOp, MaximumFOp>([](auto) { return Max; })
        .Case([](AndIOp) { return And; })
        .Case([](OrIOp) { return Or; })
        .Case([](XOrIOp) { return Xor; })
        .Default(std::nullopt);
  }

  /// `v > old ? v : old` of integers. For floats it is not `Math.max`.
  void findExtremum(Update &update, Value condition, Value onTrue,
                    Value onFalse) {
    if (auto negation = condition.getDefiningOp<arith::XOrIOp>();
        negation && matchPattern(negation.getRhs(), m_One()))
      return findExtremum(update, negation.getLhs(), onFalse, onTrue);
    auto compare = condition.getDefiningOp<arith::CmpIOp>();
    if (!compare)
      return;
    bool oldIsLeft = isOld(compare.getLhs(), update);
    OpOperand &other = compare->getOpOperand(oldIsLeft ? 1 : 0);
    bool keepsOnTrue = isOld(onTrue, update);
    if (!isOld(compare->getOperand(oldIsLeft ? 0 : 1), update) ||
        !isOld(keepsOnTrue ? onTrue : onFalse, update) ||
        update.feeds(other.get()) ||
        numbering.representativeOf(keepsOnTrue ? onFalse : onTrue) !=
            numbering.representativeOf(other.get()))
      return;
    using enum arith::CmpIPredicate;
    bool isLess = llvm::is_contained({slt, sle}, compare.getPredicate());
    if (!isLess && !llvm::is_contained({sgt, sge}, compare.getPredicate()))
      return;
    bool choosesLeft = oldIsLeft == keepsOnTrue;
    update.kind = isLess == choosesLeft ? AtomicKind::Min : AtomicKind::Max;
    update.operand = &other;
  }

  /// Keeps the search short in generated code.
  static constexpr size_t maxLoads = 64;

  struct Place {
    unsigned order = 0;
    /// How many barriers and the like come before it.
    unsigned waits = 0;
  };

  ArrayRef<SharedAccess> all;
  ValueNumbering &numbering;
  DenseMap<Operation *, Place> places;
  /// The loads of elements that the work-item also stores to.
  DenseMap<Operation *, const SharedAccess *> overwritten;
};

} // namespace

SmallVector<Update, 0> findUpdates(Sharing &sharing, IndexAnalysis &indices) {
  return UpdateFinder(sharing, indices).run();
}

} // namespace mlir::jtg
