#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/races/Update.h"
#include "passes/utils/Hazards.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::jtg {

namespace {

/// Copies a slice of an update, with the element in a variable.
class Replay {
public:
  Replay(CodeBuilder &b, const Update &update, Value only = {})
      : b(b), update(update), place(update.placeOfAtomic()),
        slice(update.slice(only)) {}

  /// Gives what the element holds afterwards.
  Value run(Value old) {
    mapping.map(update.load().getResult(), old);
    return copy(place, old);
  }

  Value copyOf(Value value) const { return mapping.lookupOrNull(value); }

private:
  Value copy(Operation *from, Value element) {
    for (Operation *op = from; op; op = op->getNextNode()) {
      if (!slice.contains(op))
        continue;
      if (auto branch = dyn_cast<scf::IfOp>(op))
        element = copyBranch(branch, element);
      else if (!update.has(op))
        copyWhole(op, element);
      else if (auto store = dyn_cast<StoreOp>(op))
        element = mapping.lookupOrDefault(store.getValue());
      else
        mapping.map(op->getResult(0), element);
    }
    return element;
  }

  /// A loop may read the element, but does not write it.
  void copyWhole(Operation *op, Value element) {
    b.clone(*op, mapping);
    op->walk([&](LoadOp load) {
      if (update.has(load))
        mapping.lookup(load.getResult()).replaceAllUsesWith(element);
    });
  }

  Value copyBranch(scf::IfOp branch, Value element) {
    SmallVector<Type> types(branch.getResultTypes());
    types.push_back(element.getType());
    auto copySide = [&](Block *side) {
      if (!side)
        return SmallVector<Value>{element};
      Value after = copy(&side->front(), element);
      // A result that the slice lacks is one that nothing here uses.
      auto results = llvm::map_to_vector<6>(
          side->getTerminator()->getOperands(), [&](Value result) {
            Value copied = mapping.lookupOrDefault(result);
            return copied != result || isAvailable(result)
                       ? copied
                       : b.zero(result.getType());
          });
      results.push_back(after);
      return results;
    };
    scf::IfOp copied = b.choose(
        types, mapping.lookupOrDefault(branch.getCondition()),
        [&] { return copySide(branch.thenBlock()); },
        [&] { return copySide(branch.elseBlock()); });
    mapping.map(branch.getResults(), copied.getResults().drop_back());
    return copied.getResults().back();
  }

  bool isAvailable(Value value) const {
    Operation *op = value.getDefiningOp();
    op = op ? place->getBlock()->findAncestorOpInBlock(*op) : nullptr;
    return !op || op->isBeforeInBlock(place);
  }

  CodeBuilder &b;
  const Update &update;
  Operation *place;
  DenseSet<Operation *> slice;
  IRMapping mapping;
};

} // namespace

/// Both give the element's old and new values. The first load stays, and checks
/// the index where Java does.
static SmallVector<Value> buildAtomic(CodeBuilder &b, const Update &update,
                                      Replay &ofOperand, Replay &ofAll) {
  LoadOp load = update.load();
  ofOperand.run(load);
  Value operand = ofOperand.copyOf(update.operand->get());
  Value old = AtomicOp::create(b, *update.kind,
                               operand ? operand : update.operand->get(),
                               load.getMemory(), load.getIndex(),
                               /*unchecked=*/true);
  old.getDefiningOp()->setAttr(impliedAttribute, b.getUnitAttr());
  bool needsNew =
      llvm::is_contained(llvm::make_second_range(update.sources), nullptr);
  return {old, needsNew ? ofAll.run(old) : old};
}

static SmallVector<Value> buildLoop(CodeBuilder &b, const Update &update,
                                    Replay &replay) {
  LoadOp load = update.load();
  Type type = load.getType();
  Type word = b.getIntegerType(type.getIntOrFloatBitWidth());
  auto as = [&](Type wanted, Value value) {
    return b.createOrFold<arith::BitcastOp>(wanted, value);
  };
  auto attempt = [&](OpBuilder &, Location, ValueRange guess) {
    Value old = as(type, guess[0]);
    Value wanted = replay.run(old);
    // Where nothing would change, the load was the whole update.
    Value seen =
        b.choose(
             word, b.compare(as(word, wanted), Predicate::ne, guess[0]),
             [&]() -> SmallVector<Value> {
               return {as(word, CompareExchangeOp::create(b, type, old, wanted,
                                                          load.getMemory(),
                                                          load.getIndex(),
                                                          /*unchecked=*/true))};
             },
             [&] { return SmallVector<Value>(guess); })
            .getResult(0);
    scf::ConditionOp::create(b, b.compare(seen, Predicate::ne, guess[0]),
                             ValueRange{seen, wanted});
  };
  auto retry = [&](OpBuilder &, Location, ValueRange results) {
    scf::YieldOp::create(b, results[0]);
  };
  auto loop = scf::WhileOp::create(b, TypeRange{word, type}, as(word, load),
                                   attempt, retry);
  return {as(type, loop.getResult(0)), loop.getResult(1)};
}

static Value testLaunch(CodeBuilder &b, ArrayRef<ExprAttr> conditions) {
  Value all = b.boolean(true);
  for (ExprAttr condition : conditions) {
    auto value = LaunchValueOp::create(b, condition);
    value->setDiscardableAttr(expectedAttribute, b.getUnitAttr());
    all = b.both(b.compare(value, Predicate::ne, b.i32(0)), all);
  }
  return all;
}

static void runOnlyIf(Value condition, Operation *op) {
  CodeBuilder b(op);
  op->moveBefore(scf::IfOp::create(b, condition).thenYield());
}

void makeAtomic(const Update &update, ArrayRef<ExprAttr> isPrivate) {
  LoadOp first = update.load();
  auto uses = llvm::to_vector(llvm::make_pointer_range(first->getUses()));
  CodeBuilder b(update.placeOfAtomic());
  b.setLoc(update.stores().front().getLoc());
  Replay ofAll(b, update);
  Replay ofOperand(b, update, update.kind ? update.operand->get() : Value());
  auto build = [&] {
    return update.kind ? buildAtomic(b, update, ofOperand, ofAll)
                       : buildLoop(b, update, ofAll);
  };
  Value staysPlain = isPrivate.empty() ? Value() : testLaunch(b, isPrivate);
  SmallVector<Value> values;
  if (staysPlain)
    values = b.choose(
                  SmallVector<Type>(2, first.getType()), staysPlain,
                  [&] { return SmallVector<Value>(2, first); }, build)
                 .getResults();
  else
    values = build();

  for (OpOperand *use : uses)
    use->set(values[0]);
  for (auto [load, source] : update.sources) {
    auto store = dyn_cast_if_present<StoreOp>(source);
    Value seen = store ? store.getValue() : values[source ? 0 : 1];
    if (!staysPlain) {
      load->replaceAllUsesWith(ValueRange(seen));
      load->erase();
      continue;
    }
    b.setInsertionPointAfter(load);
    auto either =
        arith::SelectOp::create(b, staysPlain, load->getResult(0), seen);
    load->getResult(0).replaceAllUsesExcept(either, either);
  }
  for (const SharedAccess *access : update.accesses)
    if (update.sources.contains(access->op) || access->op == first)
      continue;
    else if (staysPlain)
      runOnlyIf(staysPlain, access->op);
    else
      access->op->erase();
}

void makeLatch(const Update &update) {
  StoreOp store = update.stores().front();
  CodeBuilder b(store);
  Value stays = b.boolean(*update.latched);
  runOnlyIf(b.compare(store.getValue(), Predicate::eq, stays), store);
  store.getValueMutable().assign(stays);
}

} // namespace mlir::jtg
