#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/lower/OutlineHelpers.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Iterators.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_KEEPHELPERSPASS
#include "passes/Passes.h.inc"

static SmallVector<func::CallOp> callsOf(func::FuncOp helper,
                                         Operation *caller) {
  SmallVector<func::CallOp> calls;
  caller->walk([&](func::CallOp call) {
    if (call.getCallee() == helper.getName())
      calls.push_back(call);
  });
  return calls;
}

static void inlineEverywhere(func::FuncOp helper, Operation *caller) {
  for (func::CallOp call : callsOf(helper, caller)) {
    OpBuilder builder(call);
    IRMapping mapping;
    mapping.map(helper.getArguments(), call.getOperands());
    for (Operation &op : helper.front().without_terminator())
      if (Operation *copy = builder.clone(op, mapping); isa<AllocOp>(copy))
        copy->moveBefore(&caller->getRegion(0).front().front());
    call.replaceAllUsesWith(llvm::map_to_vector(
        helper.front().getTerminator()->getOperands(),
        [&](Value result) { return mapping.lookup(result); }));
    call.erase();
  }
  helper.erase();
}

/// Only a kernel can ask for its ids, so it computes those that its faults
/// report once, and helpers take them as arguments.
static void hoistFaultIds(FunctionOpInterface kernel) {
  Block &body = kernel.front();
  OpBuilder top = OpBuilder::atBlockBegin(&body);
  SmallVector<Operation *> hoisted;
  std::function<Value(Value)> hoist = [&](Value value) -> Value {
    Operation *op = value.getDefiningOp();
    if (!op)
      return value.getParentBlock() == &body ? value : nullptr;
    if (!isPure(op) || op->getNumRegions() != 0 || op->getNumResults() != 1)
      return nullptr;
    SmallVector<Value> operands = llvm::map_to_vector(op->getOperands(), hoist);
    if (llvm::is_contained(operands, nullptr))
      return nullptr;
    for (Operation *known : hoisted)
      if (known->getName() == op->getName() &&
          known->getResultTypes() == op->getResultTypes() &&
          known->getAttrDictionary() == op->getAttrDictionary() &&
          llvm::equal(known->getOperands(), operands))
        return known->getResult(0);
    hoisted.push_back(top.clone(*op));
    hoisted.back()->setOperands(operands);
    hoisted.back()->setLoc(kernel.getLoc());
    return hoisted.back()->getResult(0);
  };
  kernel.walk([&](RecordOp record) {
    for (OpOperand *id :
         {&record.getXMutable(), &record.getYMutable(), &record.getZMutable()})
      if (Value once = hoist(id->get()))
        id->set(once);
  });
  kernel.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isOpTriviallyDead(op))
      op->erase();
  });
}

/// Memory never holds an `i1`.
static Type cellTypeFor(Type type) {
  return type.isInteger(1) ? IntegerType::get(type.getContext(), 32) : type;
}

/// Gives a helper exactly one result, as C has. The others, and whether it has
/// left by a `jtg.exit`, go through the caller's private memory.
static void useOneResult(func::FuncOp helper, FunctionOpInterface caller) {
  Operation *leave = helper.front().getTerminator();
  CodeBuilder b(leave);
  CodeBuilder top(&caller.front().front());
  SmallVector<Value> cells;
  auto addCell = [&](Type type) {
    auto pointer = PointerType::get(cellTypeFor(type), Space::Private);
    cells.push_back(AllocOp::create(top, pointer, 1));
    (void)helper.insertArgument(helper.getNumArguments(), pointer, {},
                                helper.getLoc());
    return helper.getArguments().back();
  };
  for (Value result :
       llvm::drop_begin(leave->getOperands(), leave->getNumOperands() > 0)) {
    Value cell = addCell(result.getType());
    b.store(result.getType().isInteger(1)
                ? arith::ExtUIOp::create(b, b.getI32Type(), result)
                : result,
            cell, b.i32(0));
  }
  bool mayExit = contains<ExitOp>(helper);
  if (mayExit) {
    Value hasExited = addCell(b.getI32Type());
    top.store(top.i32(0), cells.back(), top.i32(0));
    helper.walk([&](ExitOp exit) {
      CodeBuilder before(exit);
      before.store(before.i32(1), hasExited, before.i32(0));
    });
  }
  leave->setOperands(leave->getNumOperands() > 0 ? leave->getOperand(0)
                                                 : b.i32(0));
  helper.setFunctionType(
      b.getFunctionType(helper.getArgumentTypes(), leave->getOperandTypes()));

  for (func::CallOp old : callsOf(helper, caller)) {
    CodeBuilder here(old);
    auto call =
        func::CallOp::create(here, helper,
                             llvm::to_vector(llvm::concat<Value>(
                                 old.getOperands(), ValueRange(cells))));
    auto isSet = [&](Value word) {
      return here.compare(word, Predicate::ne, here.i32(0));
    };
    if (mayExit)
      here.when(isSet(here.load(cells.back(), here.i32(0))),
                [&] { ExitOp::create(here); });
    for (auto [position, result] : llvm::enumerate(old.getResults())) {
      Value value = position == 0 ? call.getResult(0)
                                  : here.load(cells[position - 1], here.i32(0));
      result.replaceAllUsesWith(
          value.getType() == result.getType() ? value : isSet(value));
    }
    old.erase();
  }
}

namespace {

struct KeepHelpers : impl::KeepHelpersPassBase<KeepHelpers> {
  using Base::Base;

  void runOnOperation() override {
    for (auto device : getOperation().getOps<gpu::GPUModuleOp>())
      for (auto kernel : llvm::to_vector(device.getOps<gpu::GPUFuncOp>()))
        keepHelpersOf(kernel);
  }

  void keepHelpersOf(FunctionOpInterface function) {
    if (compileWeightOf(function) < leastWeight)
      return;
    if (isa<gpu::GPUFuncOp>(function))
      hoistFaultIds(function);
    SmallVector<func::FuncOp> helpers = outlineHelpers(function);
    if (!calls)
      shareCalls(function, [](func::CallOp) { return true; });
    for (func::FuncOp helper : helpers) {
      keepHelpersOf(helper);
      if (calls)
        useOneResult(helper, function);
      else
        inlineEverywhere(helper, function);
    }
    for (AllocOp array : llvm::to_vector(function.front().getOps<AllocOp>()))
      if (array->use_empty())
        array.erase();
  }
};

} // namespace

} // namespace mlir::jtg
