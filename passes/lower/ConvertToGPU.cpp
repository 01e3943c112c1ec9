#include "dialects/jtg/Source.h"
#include "dialects/utils/Target.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/values/Uniformity.h"
#include "passes/lower/EntryArguments.h"
#include "passes/lower/PrintRecords.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_CONVERTTOGPUPASS
#include "passes/Passes.h.inc"

/// `pkg.Blur.rows(int)` and `wide` give `Blur_rows_wide`. The suffix keeps it
/// clear of every target's keywords. On one target it may be
/// `Blur_rows_wide_cuda`.
static std::string symbolFor(KernelOp kernel) {
  constexpr size_t maxLength = 80;
  StringRef name =
      kernel.getSpecializes().value_or(kernel.getSymName()).split('(').first;
  size_t package = name.rsplit('.').first.rfind('.');
  if (package != StringRef::npos)
    name = name.drop_front(package + 1);
  std::string symbol = name.take_front(maxLength).str();
  std::ranges::replace_if(symbol, std::not_fn(llvm::isAlnum), '_');
  if (symbol.empty() || !llvm::isAlpha(symbol.front()))
    symbol.insert(0, "k");
  symbol += "_" + kernel.getEntry().value_or("general").str();
  if (auto target = kernel.getTarget();
      target && *target != portableTarget.name)
    symbol += "_" + target->str();
  return symbol;
}

/// Constant memory serves one address at a time, so a table that work-items
/// read in many places is faster in a buffer.
static llvm::StringSet<> findScatteredTables(ModuleOp module) {
  constexpr unsigned fewElements = 8;
  llvm::StringSet<> scattered;
  for (KernelOp kernel : module.getOps<KernelOp>()) {
    // Raw code may ask for a constant pointer.
    if (contains<RawOp>(kernel))
      return {};
    if (!contains<GetTableOp>(kernel))
      continue;
    Uniformity uniformity(kernel);
    kernel.walk([&](LoadOp load) {
      auto table = load.getMemory().getDefiningOp<GetTableOp>();
      if (table && table.getLength() > fewElements &&
          uniformity.isDivergent(load.getIndex()))
        scattered.insert(table.getTable());
    });
  }
  return scattered;
}

static void copyAttributes(KernelOp kernel, gpu::GPUFuncOp function) {
  auto copy = [&](StringRef name, Attribute value) {
    if (value)
      function->setAttr(name, value);
  };
  if (kernel.getSpecializes())
    copy(guardedAttribute, UnitAttr::get(kernel.getContext()));
  if (kernel.getThreads())
    copy(scheduledAttribute, UnitAttr::get(kernel.getContext()));
  else
    copy(openClAttributes, kernel.getOpenclAttributesAttr());
  copy(targetAttribute, kernel.getTargetAttr());
  copy(followsAttribute, kernel.getFollowsAttr());
  copy(registersAttribute, kernel.getRegistersAttr());
}

namespace {

class KernelConversion {
public:
  KernelConversion(KernelOp kernel, gpu::GPUFuncOp function,
                   ArrayRef<StringRef> passedTables, int32_t &printSites)
      : kernel(kernel), function(function), passedTables(passedTables),
        top(kernel.getLoc(),
            OpBuilder::atBlockBegin(&function.getBody().front())),
        arguments(kernel, function, top), printSites(printSites) {}

  void run() {
    Block &source = kernel.getBody().front();
    Block &body = function.getBody().front();
    source.getTerminator()->erase();
    SmallVector<Operation *> operations;
    source.walk([&](Operation *op) { operations.push_back(op); });

    for (Operation *op : operations) {
      if (isa<AllocOp>(op))
        op->moveBefore(&body, body.end());
      if (auto scratch = dyn_cast<ScratchOp>(op);
          scratch && !llvm::all_of(op->getUsers(), llvm::IsaPred<LoadOp>))
        writtenScratch.insert(scratch.getPosition());
    }
    leaveIfSurplus(operations);
    for (BlockArgument parameter : source.getArguments())
      if (isPrimitive(parameter.getType()))
        parameter.replaceAllUsesWith(
            arguments.scalar(parameter.getArgNumber()));
    for (Operation *op : operations)
      convert(op);
    for (BlockArgument parameter : source.getArguments())
      if (isa<ImageType>(parameter.getType()))
        parameter.replaceAllUsesWith(arguments.image(parameter.getArgNumber()));
    body.getOperations().splice(body.end(), source.getOperations());
    gpu::ReturnOp::create(top);
  }

private:
  /// Padding lets the runtime pick a good group size for any grid. An axis that
  /// the kernel ignores is nearly always 1 long, and not worth a test.
  std::array<bool, 3> choosePadding(ArrayRef<Operation *> operations) {
    std::array<bool, 3> padded{};
    if (kernel.getThreads()) {
      for (unsigned axis = 0; axis < 3; ++axis)
        padded[axis] = kernel.getLocalSize() ||
                       threadsOn(axis).getKind() != ExprKind::Constant ||
                       threadsOn(axis).getFirst() != 1;
    } else if (!observesGroup) {
      padded[0] = true;
      for (Operation *op : operations)
        if (isa<GlobalIdOp, ThreadIdOp>(op))
          padded[kernel.getAxisOfDimension(dimensionOf(op))] = true;
    }
    return padded;
  }

  void leaveIfSurplus(ArrayRef<Operation *> operations) {
    std::array<bool, 3> padded = choosePadding(operations);
    function->setAttr(paddedAxesAttribute, top.getDenseBoolArrayAttr(padded));
    // A schedule that fixes its group keeps surplus threads for its barriers.
    if (kernel.getLocalSize() || !llvm::is_contained(padded, true))
      return;

    Value surplus = top.boolean(false);
    for (unsigned axis = 0; axis < 3; ++axis) {
      if (!padded[axis])
        continue;
      unsigned dimension = kernel.getDimensionOnAxis(axis);
      Value threads = kernel.getThreads() ? arguments.computed(threadsOn(axis))
                                          : arguments.globalSize(dimension);
      surplus = top.either(
          top.compare(threadId(dimension), Predicate::uge, threads), surplus);
    }
    top.when(surplus, [&] { ExitOp::create(top); });
  }

  ExprAttr threadsOn(unsigned axis) {
    return cast<ExprAttr>(kernel.getThreadsAttr()[axis]);
  }

  Value threadId(unsigned dimension) {
    if (!threadIds[dimension])
      threadIds[dimension] = arguments.threadId(dimension);
    return threadIds[dimension];
  }

  void convert(Operation *op) {
    top.setLoc(op->getLoc());
    CodeBuilder here(op);
    if (auto report = dyn_cast<ReportOp>(op)) {
      // The ids are worked out on the spot, since a report is rare.
      OpBuilder::InsertionGuard guard(top);
      top.setInsertionPoint(op);
      SmallVector<Value, 3> ids(report.getItem());
      while (ids.size() < 3)
        ids.push_back(report.getItem().empty() ? arguments.threadId(ids.size())
                                               : top.i32(0));
      RecordOp::create(here, /*site=*/1, arguments.faultRecord(), ids[0],
                       ids[1], ids[2], report.getIndex(), report.getLength(),
                       report.getKind(), report.getDetailAttr(),
                       /*site_offset=*/Value());
    } else if (isa<FaultedOp>(op)) {
      Value zero = here.i32(0);
      Value site =
          AtomicOp::create(here, zero.getType(), AtomicKind::Or, zero,
                           arguments.faultRecord(), zero, /*unchecked=*/true);
      op->getResult(0).replaceAllUsesWith(
          here.compare(site, Predicate::ne, zero));
    } else if (auto print = dyn_cast<PrintfOp>(op)) {
      appendPrintRecord(here, arguments.printBuffer(), printSites++,
                        print.getValues());
    } else if (isa<BarrierOp>(op)) {
      gpu::BarrierOp::create(here);
    } else if (Value value = valueOf(op)) {
      op->getResult(0).replaceAllUsesWith(value);
    } else {
      return;
    }
    op->erase();
  }

  /// The answer to a query about the grid or the parameters, or null.
  Value valueOf(Operation *op) {
    auto position = [&] {
      return cast<BlockArgument>(op->getOperand(0)).getArgNumber();
    };
    return TypeSwitch<Operation *, Value>(op)
        .Case<GlobalIdOp, ThreadIdOp>([&](auto id) {
          Value thread = threadId(id.getDimension());
          // It takes the name of the user's variable.
          if (variableNameOf(thread.getLoc()).empty())
            thread.setLoc(id.getLoc());
          return thread;
        })
        .Case([&](GlobalSizeOp size) {
          return arguments.globalSize(size.getDimension());
        })
        .Case(
            [&](LocalIdOp id) { return arguments.localId(id.getDimension()); })
        .Case([&](LocalSizeOp size) {
          return arguments.localSize(size.getDimension());
        })
        .Case(
            [&](GroupIdOp id) { return arguments.groupId(id.getDimension()); })
        .Case([&](NumGroupsOp count) {
          Value size = arguments.localSize(count.getDimension());
          return top.createOrFold<arith::DivUIOp>(
              arguments.globalSize(count.getDimension()), size);
        })
        .Case([&](WorkDimOp) { return arguments.workDim(); })
        .Case([&](LaunchValueOp value) {
          return arguments.computed(value.getExpression());
        })
        .Case([&](ScratchOp scratch) {
          return arguments.scratch(
              scratch.getPosition(), scratch.getType(),
              !writtenScratch.contains(scratch.getPosition()));
        })
        .Case([&](LengthOp) { return arguments.length(position()); })
        .Case([&](QueryOp query) {
          return arguments.property(position(), query.getProperty());
        })
        .Case([&](AddressOp address) {
          return arguments.array(position(), address.getType());
        })
        .Case([&](GetTableOp get) {
          const auto *passed = llvm::find(passedTables, get.getTable());
          return passed == passedTables.end()
                     ? Value()
                     : arguments.table(passed - passedTables.begin(), *passed,
                                       elementTypeOf(get.getType()));
        })
        .Default(Value());
  }

  KernelOp kernel;
  bool observesGroup = kernel.observesGroup();
  gpu::GPUFuncOp function;
  ArrayRef<StringRef> passedTables;
  CodeBuilder top;
  EntryArguments arguments;
  std::array<Value, 3> threadIds;
  /// The dispatches of an entry point number theirs together.
  int32_t &printSites;
  /// The positions of the scratch memory that this dispatch may write.
  llvm::SmallDenseSet<unsigned> writtenScratch;
};

struct ConvertToGPU : impl::ConvertToGPUPassBase<ConvertToGPU> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto tables = llvm::to_vector(module.getOps<TableOp>());
    auto kernels = llvm::to_vector(module.getOps<KernelOp>());
    llvm::StringSet<> taken;
    for (TableOp table : tables)
      taken.insert(table.getSymName());
    auto unique = [&](const std::string &stem) {
      std::string name = stem;
      for (unsigned n = 2; !taken.insert(name).second; ++n)
        name = stem + "_" + std::to_string(n);
      return name;
    };

    auto b = OpBuilder::atBlockEnd(module.getBody());
    auto device =
        gpu::GPUModuleOp::create(b, module.getLoc(), unique("kernels"));
    SmallVector<StringRef> passedTables = embedSmallTables(tables, device);
    b.setInsertionPointToEnd(device.getBody());
    int32_t printSites = 0;
    for (KernelOp kernel : kernels) {
      auto function =
          gpu::GPUFuncOp::create(b, kernel.getLoc(), unique(symbolFor(kernel)),
                                 b.getFunctionType({}, {}));
      function->setAttr(gpu::GPUDialect::getKernelFuncAttrName(),
                        b.getUnitAttr());
      if (auto shape = kernel.getLocalSize())
        function.setKnownBlockSize({{(*shape)[kernel.getDimensionOnAxis(0)],
                                     (*shape)[kernel.getDimensionOnAxis(1)],
                                     (*shape)[kernel.getDimensionOnAxis(2)]}});
      copyAttributes(kernel, function);
      if (!kernel.getFollows())
        printSites = 0;
      KernelConversion(kernel, function, passedTables, printSites).run();
      kernel.erase();
    }
  }

  /// Gives the names of the rest, which stay outside `device`, in their order.
  SmallVector<StringRef> embedSmallTables(ArrayRef<TableOp> tables,
                                          gpu::GPUModuleOp device) {
    SmallVector<StringRef> passed;
    int64_t room = embeddedTableBytes;
    llvm::StringSet<> scattered = findScatteredTables(getOperation());
    for (TableOp table : tables) {
      if (SymbolTable::symbolKnownUseEmpty(table, getOperation())) {
        table.erase();
        continue;
      }
      ElementsAttr values = table.getValues();
      int64_t bytes =
          values.getNumElements() * byteSizeOf(values.getElementType());
      if (bytes > room || scattered.contains(table.getSymName())) {
        passed.push_back(table.getSymName());
        continue;
      }
      room -= bytes;
      table->moveBefore(device.getBody(), device.getBody()->end());
    }
    return passed;
  }
};

} // namespace
} // namespace mlir::jtg
