// The code between two calls is a *segment*. A value that a later segment needs
// waits in a *slot*, which the loop carries, and which is reused once it is
// free.

#include "dialects/utils/Builder.h"
#include "dialects/utils/Helpers.h"
#include "dialects/utils/ValueFlow.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

/// With fewer calls, the loop saves little.
static constexpr size_t leastSharedCalls = 3;

/// Whether it can stand within a loop's branch, and be used only after it.
static bool fitsInSegment(Operation *op) {
  return !contains<gpu::BarrierOp, gpu::ShuffleOp, BallotOp, AllocOp>(op) &&
         llvm::all_of(op->getResultTypes(),
                      [](Type type) { return type.isIntOrFloat(); });
}

namespace {

class CallSharer {
public:
  explicit CallSharer(ArrayRef<func::CallOp> calls)
      : calls(calls), b(calls.front()) {}

  void run() {
    findSegments();
    findCallees();
    assignSlots();
    auto zeros =
        llvm::map_to_vector(slotTypes, [&](Type type) { return b.zero(type); });
    SmallVector<Value> last = b.loop(b.i32(0), b.i32(calls.size()), b.i32(1),
                                     zeros, [&](Value step, ValueRange slots) {
                                       return buildIteration(step, slots);
                                     });
    Operation *loop = calls.front()->getPrevNode();
    for (const auto &[value, slot] : slots)
      Value(value).replaceUsesWithIf(last[slot], [&](OpOperand &use) {
        return !loop->isAncestor(use.getOwner());
      });
    for (Value result : calls.back()->getResults())
      result.replaceAllUsesWith(last[resultSlotOf(calls.back(), result)]);
    for (func::CallOp call : llvm::reverse(calls))
      call.erase();
  }

private:
  struct Callee {
    func::CallOp model;
    /// For each operand: its place among a segment's outputs, unless all calls
    /// pass the same value from outside.
    SmallVector<std::optional<size_t>> outputs;
    size_t firstResultSlot = 0;
  };

  /// Segment `k` comes before call `k`.
  void findSegments() {
    segments.resize(calls.size());
    size_t step = 0;
    for (Operation *op = calls.front(); step < calls.size();) {
      Operation *next = op->getNextNode();
      if (op->hasTrait<OpTrait::ConstantLike>()) {
        op->moveBefore(calls.front());
      } else {
        steps[op] = step;
        if (op == calls[step])
          ++step;
        else
          segments[step].push_back(op);
      }
      op = next;
    }
  }

  /// The first output says which function a segment calls.
  void findCallees() {
    outputTypes.push_back(b.getI32Type());
    for (func::CallOp call : calls) {
      auto [callee, isNew] =
          callees.try_emplace(call.getCalleeAttr(), Callee{call});
      Callee &known = callee->second;
      if (isNew) {
        known.outputs.resize(call.getNumOperands());
        known.firstResultSlot = slotTypes.size();
        llvm::append_range(slotTypes, call.getResultTypes());
      }
      for (auto [output, operand, first] : llvm::zip_equal(
               known.outputs, call.getOperands(), known.model.getOperands()))
        if (!output &&
            (operand != first || steps.contains(operand.getDefiningOp()))) {
          output = outputTypes.size();
          outputTypes.push_back(operand.getType());
        }
    }
  }

  size_t resultSlotOf(func::CallOp call, Value result) {
    return callees[call.getCalleeAttr()].firstResultSlot +
           cast<OpResult>(result).getResultNumber();
  }

  /// One past the last step, for a use after the loop.
  size_t stepOf(Operation *user) const {
    auto step =
        steps.find(calls.front()->getBlock()->findAncestorOpInBlock(*user));
    return step == steps.end() ? calls.size() : step->second;
  }

  /// What segment `step` has at hand: its own values, and the last call's
  /// results.
  SmallVector<Value> valuesAt(size_t step) const {
    SmallVector<Value> values;
    if (step > 0)
      llvm::append_range(values, calls[step - 1]->getResults());
    for (Operation *op : segments[step])
      llvm::append_range(values, op->getResults());
    return values;
  }

  void assignSlots() {
    // For each slot: the last step that reads its value.
    SmallVector<size_t> busyUntil(slotTypes.size(), SIZE_MAX);
    for (size_t step : llvm::seq(calls.size()))
      for (Value value : valuesAt(step)) {
        size_t lastUse = 0;
        for (Operation *user : value.getUsers())
          lastUse = std::max(lastUse, stepOf(user));
        if (lastUse <= step)
          continue;
        size_t slot = 0;
        while (slot < slotTypes.size() &&
               (slotTypes[slot] != value.getType() || busyUntil[slot] > step))
          ++slot;
        if (slot == slotTypes.size()) {
          slotTypes.push_back(value.getType());
          busyUntil.emplace_back();
        }
        busyUntil[slot] = lastUse;
        slots.insert({value, slot});
      }
  }

  /// Gives the slots, and then the outputs.
  SmallVector<Value> buildSegment(size_t step, ValueRange carried) {
    auto current = [&](Value value) -> Value {
      auto defined = steps.find(value.getDefiningOp());
      if (defined == steps.end())
        return value;
      auto call = dyn_cast<func::CallOp>(defined->first);
      bool isCall = call && call == calls[defined->second];
      if (isCall && defined->second + 1 == step)
        return carried[resultSlotOf(call, value)];
      return defined->second == step ? value : carried[slots.lookup(value)];
    };
    for (Operation *op : segments[step]) {
      op->moveBefore(b.getInsertionBlock(), b.getInsertionPoint());
      op->walk([&](Operation *each) {
        for (OpOperand &use : each->getOpOperands())
          use.set(current(use.get()));
      });
    }
    SmallVector<Value> next(carried);
    for (Value value : valuesAt(step))
      if (const auto *slot = slots.find(value); slot != slots.end())
        next[slot->second] = current(value);
    func::CallOp call = calls[step];
    auto *callee = callees.find(call.getCalleeAttr());
    SmallVector<Value> outputs = noOutputs;
    outputs[0] = b.i32(callee - callees.begin());
    for (auto [output, operand] :
         llvm::zip_equal(callee->second.outputs, call.getOperands()))
      if (output)
        outputs[*output] = current(operand);
    next.append(outputs);
    return next;
  }

  SmallVector<Value> buildSegments(size_t first, size_t end, Value step,
                                   ValueRange carried) {
    if (end - first == 1)
      return buildSegment(first, carried);
    size_t middle = (first + end) / 2;
    auto types =
        llvm::to_vector(llvm::concat<const Type>(slotTypes, outputTypes));
    return b
        .choose(
            types, b.compare(step, Predicate::slt, b.i32(middle)),
            [&] { return buildSegments(first, middle, step, carried); },
            [&] { return buildSegments(middle, end, step, carried); })
        .getResults();
  }

  SmallVector<Value> buildIteration(Value step, ValueRange carried) {
    noOutputs = llvm::map_to_vector(outputTypes,
                                    [&](Type type) { return b.zero(type); });
    SmallVector<Value> next = buildSegments(0, calls.size(), step, carried);
    SmallVector<Value> outputs(llvm::drop_begin(next, slotTypes.size()));
    next.resize(slotTypes.size());
    for (auto [number, entry] : llvm::enumerate(callees)) {
      Callee &callee = entry.second;
      auto call = [&] {
        Operation *copy = b.clone(*callee.model);
        for (auto [output, operand] :
             llvm::zip_equal(callee.outputs, copy->getOpOperands()))
          if (output)
            operand.set(outputs[*output]);
        return SmallVector<Value>(copy->getResults());
      };
      auto results = MutableArrayRef(next).slice(callee.firstResultSlot,
                                                 callee.model.getNumResults());
      SmallVector<Value> updated =
          callees.size() == 1
              ? call()
              : b.choose(callee.model.getResultTypes(),
                         b.compare(outputs[0], Predicate::eq, b.i32(number)),
                         call, [&] { return SmallVector<Value>(results); })
                    .getResults();
      llvm::copy(updated, results.begin());
    }
    return next;
  }

  ArrayRef<func::CallOp> calls;
  CodeBuilder b;
  SmallVector<SmallVector<Operation *>> segments;
  DenseMap<Operation *, size_t> steps;
  llvm::MapVector<Attribute, Callee> callees;
  SmallVector<Type> slotTypes;
  SmallVector<Type> outputTypes;
  SmallVector<Value> noOutputs;
  llvm::MapVector<Value, size_t> slots;
};

} // namespace

void shareCalls(FunctionOpInterface function,
                function_ref<bool(func::CallOp)> wanted) {
  SmallVector<SmallVector<func::CallOp>> runs;
  function->walk([&](Block *block) {
    runs.emplace_back();
    for (Operation &op : *block) {
      auto call = dyn_cast<func::CallOp>(op);
      if (!fitsInSegment(&op))
        runs.emplace_back();
      else if (call && wanted(call))
        runs.back().push_back(call);
    }
  });
  for (SmallVector<func::CallOp> &calls : runs) {
    DenseMap<Attribute, size_t> counts;
    for (func::CallOp call : calls)
      ++counts[call.getCalleeAttr()];
    llvm::erase_if(calls, [&](func::CallOp call) {
      return counts[call.getCalleeAttr()] < leastSharedCalls;
    });
    if (!calls.empty())
      CallSharer(calls).run();
  }
}

} // namespace mlir::jtg
