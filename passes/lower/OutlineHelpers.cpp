// Finds the inlined copies of a helper by the call sites in their locations,
// and compares what the optimizer has left of them. Copies are alike if they
// differ only in the numbers that they take from outside, constants included.

#include "passes/lower/OutlineHelpers.h"
#include "dialects/jtg/Source.h"
#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/StringExtras.h"

#include <deque>
#include <map>

namespace mlir::jtg {

/// Below these, a call costs more than it saves.
static constexpr int64_t leastHelperWeight = 20;
static constexpr int64_t leastSavedWeight = 300;
static constexpr size_t mostHelperOperands = 48;

/// Whether any function could hold the op.
static bool mayBeInHelper(Operation *op) {
  return !isa<gpu::GPUDialect>(op->getDialect()) &&
         !isa<AllocOp, BallotOp, RawOp, FetchTexelOp, StoreTexelOp, MmaOp,
              CopyAsyncOp, AwaitCopiesOp, HalfMmaOp, AwaitMmaOp>(op);
}

namespace {

/// The ops of one block that came from one call.
class Copy {
public:
  Copy(ArrayRef<Operation *> ops, StringRef method)
      : ops(ops), method(method) {}

  /// Gives what is equal for copies that are alike; nothing if it cannot be
  /// called.
  std::optional<std::vector<intptr_t>> describe() {
    for (Operation *op : ops)
      op->walk([&](Operation *each) { inside.insert(each); });
    for (Operation *op : ops)
      op->walk<WalkOrder::PreOrder>([&](Operation *each) { add(each); });
    for (Operation *op : ops)
      for (Value result : op->getResults())
        if (llvm::any_of(result.getUsers(), [&](Operation *user) {
              return !inside.contains(user);
            })) {
          isCallable &= result.getType().isIntOrFloat();
          results.push_back(result);
          words.push_back(numbers.at(result));
        }
    isCallable &= inputs.size() + results.size() <= mostHelperOperands;
    return isCallable ? std::optional(std::move(words)) : std::nullopt;
  }

  /// Whether it is a private array that nothing else uses.
  bool owns(Value value) const {
    return value.getDefiningOp<AllocOp>() &&
           cast<PointerType>(value.getType()).getSpace() == Space::Private &&
           llvm::all_of(value.getUsers(),
                        [&](Operation *user) { return inside.contains(user); });
  }

  ArrayRef<Operation *> ops;
  StringRef method;
  /// The uses of each value that it takes. Each use of a constant is one by
  /// itself.
  SmallVector<SmallVector<OpOperand *, 1>> inputs;
  SmallVector<Value> results;
  /// That of its first check, or 0.
  int32_t firstSite = 0;

private:
  void add(const void *pointer) {
    words.push_back(reinterpret_cast<intptr_t>(pointer));
  }

  void add(Operation *op) {
    isCallable &= mayBeInHelper(op);
    add(op->getName().getAsOpaquePointer());
    if (auto record = dyn_cast<RecordOp>(op)) {
      firstSite = firstSite ? firstSite : record.getSite();
      words.push_back(record.getSite() - firstSite);
    } else {
      add(op->getAttrDictionary().getAsOpaquePointer());
    }
    words.push_back(op->getNumOperands());
    for (OpOperand &use : op->getOpOperands())
      add(use);
    auto define = [&](Value value) {
      numbers.try_emplace(value, numbers.size());
      add(value.getType().getAsOpaquePointer());
    };
    llvm::for_each(op->getResults(), define);
    for (Region &region : op->getRegions()) {
      words.push_back(region.empty());
      llvm::for_each(region.getArguments(), define);
    }
  }

  void add(OpOperand &use) {
    Value value = use.get();
    if (auto own = numbers.find(value); own != numbers.end())
      return words.push_back(own->second);
    auto [known, isNew] = positions.try_emplace(value, inputs.size());
    size_t position = isNew || matchPattern(value, m_Constant())
                          ? inputs.size()
                          : known->second;
    if (position == inputs.size())
      inputs.emplace_back();
    inputs[position].push_back(&use);
    words.push_back(~intptr_t(position));
    // Not every target can choose among pointers.
    bool isPointer = isa<PointerType>(value.getType());
    isCallable &= isPointer || value.getType().isIntOrFloat();
    add(value.getType().getAsOpaquePointer());
    if (isPointer && isNew)
      add(owns(value)
              ? value.getDefiningOp()->getAttrDictionary().getAsOpaquePointer()
              : value.getAsOpaquePointer());
  }

  std::vector<intptr_t> words;
  DenseMap<Value, intptr_t> numbers;
  DenseMap<Value, size_t> positions;
  DenseSet<Operation *> inside;
  bool isCallable = true;
};

class Outliner {
public:
  explicit Outliner(FunctionOpInterface function) : function(function) {}

  SmallVector<func::FuncOp> run() {
    function->walk([&](Block *block) { findCopies(*block); });
    auto savingOf = [](ArrayRef<Copy *> alike) {
      int64_t weight = 0;
      for (Operation *op : alike.front()->ops)
        weight += compileWeightOf(op);
      return weight < leastHelperWeight ? 0
                                        : weight * int64_t(alike.size() - 1);
    };
    SmallVector<std::pair<int64_t, size_t>> order;
    for (auto [number, alike] : llvm::enumerate(groups))
      order.emplace_back(alike.size() > 1 ? -savingOf(alike) : 0, number);
    llvm::sort(order);

    SmallVector<SmallVector<Copy *>> chosen;
    for (auto [saving, number] : order) {
      SmallVector<Copy *> alike = llvm::filter_to_vector(
          groups[number], [&](const Copy *copy) { return isFree(*copy); });
      if (saving == 0 || alike.size() < 2 || savingOf(alike) < leastSavedWeight)
        continue;
      llvm::erase_if(alike, [&](const Copy *copy) { return !claim(*copy); });
      chosen.push_back(std::move(alike));
    }
    return llvm::map_to_vector(
        chosen, [&](ArrayRef<Copy *> alike) { return outline(alike); });
  }

private:
  void findCopies(Block &block) {
    struct Span {
      size_t first;
      size_t last;
      StringRef method;
    };
    ArrayRef<Operation *> ops = blocks.emplace_back(
        llvm::to_vector(llvm::make_pointer_range(block.without_terminator())));
    llvm::MapVector<Attribute, Span> spans;
    for (auto [position, op] : llvm::enumerate(ops)) {
      // An array has been moved to the top, far from the rest of its call.
      if (isa<AllocOp>(op))
        continue;
      Location loc = op->getLoc();
      if (auto name = dyn_cast<NameLoc>(loc))
        loc = name.getChildLoc();
      while (auto call = dyn_cast<CallSiteLoc>(loc)) {
        loc = call.getCaller();
        auto [span, isNew] =
            spans.try_emplace(loc, Span{position, position, {}});
        span->second.last = position;
        if (isNew)
          for (const Frame &frame : framesOf(call.getCallee()))
            span->second.method = frame.method;
      }
    }
    DenseSet<std::pair<size_t, size_t>> seen;
    for (const auto &[site, span] : spans) {
      if (!seen.insert({span.first, span.last}).second)
        continue;
      Copy &copy = copies.emplace_back(
          ops.slice(span.first, span.last + 1 - span.first), span.method);
      if (std::optional<std::vector<intptr_t>> words = copy.describe()) {
        auto [group, isNew] =
            groupNumbers.try_emplace(std::move(*words), groups.size());
        (isNew ? groups.emplace_back() : groups[group->second])
            .push_back(&copy);
      }
    }
  }

  bool isFree(const Copy &copy) const {
    return llvm::none_of(copy.ops,
                         [&](Operation *op) { return taken.contains(op); });
  }

  /// Takes its ops, all within them and all around them, unless any is taken.
  bool claim(const Copy &copy) {
    if (!isFree(copy))
      return false;
    for (Operation *op : copy.ops)
      op->walk([&](Operation *each) { taken.insert(each); });
    for (Operation *outer = copy.ops[0]->getParentOp(); outer != function;
         outer = outer->getParentOp())
      taken.insert(outer);
    return true;
  }

  /// What the helper need not be given: a table, an array of its own, or the
  /// same constant in each copy.
  static Operation *commonSource(ArrayRef<Copy *> alike, size_t input) {
    Value value = alike[0]->inputs[input][0]->get();
    Attribute first;
    bool isCommon = value.getDefiningOp<GetTableOp>() ||
                    alike[0]->owns(value) ||
                    (matchPattern(value, m_Constant(&first)) &&
                     llvm::all_of(alike, [&](const Copy *copy) {
                       Attribute own;
                       return matchPattern(copy->inputs[input][0]->get(),
                                           m_Constant(&own)) &&
                              own == first;
                     }));
    return isCommon ? value.getDefiningOp() : nullptr;
  }

  func::FuncOp declare(const Copy &model) {
    std::string name = model.method.rsplit('.').second.str();
    std::ranges::replace_if(name, std::not_fn(llvm::isAlnum), '_');
    auto helper = func::FuncOp::create(
        model.ops[0]->getLoc(), (helperPrefix + name).str(),
        FunctionType::get(function.getContext(), {},
                          ValueRange(model.results).getTypes()));
    helper.setPrivate();
    helper.addEntryBlock();
    SymbolTable(function->getParentOp())
        .insert(helper, function->getIterator());
    return helper;
  }

  func::FuncOp outline(ArrayRef<Copy *> alike) {
    const Copy &model = *alike.front();
    func::FuncOp helper = declare(model);
    CodeBuilder b(helper.getLoc(), OpBuilder::atBlockEnd(&helper.front()));
    auto addParameter = [&](Type type, DictionaryAttr attributes) {
      unsigned position = helper.getNumArguments();
      (void)helper.insertArgument(position, type, attributes, helper.getLoc());
      return helper.getArgument(position);
    };
    SmallVector<size_t> passed;
    SmallVector<Value> inside;
    for (auto [input, uses] : llvm::enumerate(model.inputs)) {
      if (Operation *source = commonSource(alike, input)) {
        inside.push_back(b.clone(*source)->getResult(0));
        continue;
      }
      NamedAttrList attributes;
      if (isReadOnlyPointer(uses[0]->get()))
        attributes.set(parameter::readOnly, b.getUnitAttr());
      inside.push_back(addParameter(uses[0]->get().getType(),
                                    attributes.getDictionary(b.getContext())));
      passed.push_back(input);
    }
    IRMapping mapping;
    for (Operation *op : model.ops)
      b.clone(*op, mapping);
    for (auto [uses, value] : llvm::zip_equal(model.inputs, inside))
      for (OpOperand *use : uses)
        mapping.lookup(use->getOwner())
            ->setOperand(use->getOperandNumber(), value);
    func::ReturnOp::create(
        b, llvm::map_to_vector(model.results, [&](Value result) {
          return mapping.lookup(result);
        }));
    if (model.firstSite)
      offsetSites(helper, addParameter(b.getI32Type(), {}));

    int32_t modelSite = model.firstSite;
    for (const Copy *copy : alike) {
      CodeBuilder caller(copy->ops[0]);
      auto operands = llvm::map_to_vector(
          passed, [&](size_t input) { return copy->inputs[input][0]->get(); });
      if (modelSite)
        operands.push_back(caller.i32(copy->firstSite - modelSite));
      auto call = func::CallOp::create(caller, helper, operands);
      for (auto [result, replacement] :
           llvm::zip_equal(copy->results, call.getResults()))
        Value(result).replaceAllUsesWith(replacement);
      for (Operation *op : llvm::reverse(copy->ops))
        op->erase();
    }
    return helper;
  }

  static void offsetSites(func::FuncOp helper, Value offset) {
    helper.walk([&](RecordOp record) {
      Value earlier = record.getSiteOffset();
      record.getSiteOffsetMutable().assign(
          earlier ? CodeBuilder(record).add(earlier, offset) : offset);
    });
  }

  bool isReadOnlyPointer(Value pointer) {
    if (auto choice = pointer.getDefiningOp<arith::SelectOp>())
      return isReadOnlyPointer(choice.getTrueValue()) ||
             isReadOnlyPointer(choice.getFalseValue());
    auto argument = dyn_cast<BlockArgument>(pointer);
    return argument && isa<PointerType>(pointer.getType()) &&
           function.getArgAttr(argument.getArgNumber(), parameter::readOnly);
  }

  FunctionOpInterface function;
  std::deque<SmallVector<Operation *>> blocks;
  std::deque<Copy> copies;
  std::map<std::vector<intptr_t>, size_t> groupNumbers;
  std::vector<SmallVector<Copy *>> groups;
  DenseSet<Operation *> taken;
};

} // namespace

SmallVector<func::FuncOp> outlineHelpers(FunctionOpInterface function) {
  return Outliner(function).run();
}

} // namespace mlir::jtg
