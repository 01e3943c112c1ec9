#include "lib/emit/cpu/Entry.h"

#include "dialects/utils/ValueFlow.h"
#include "lib/emit/cpu/Barriers.h"
#include "lib/emit/cpu/lanes/Body.h"
#include "lib/emit/cpu/lanes/Functions.h"
#include "lib/emit/cpu/lanes/Weight.h"

namespace mlir::jtg::cpu {

using ::jtg::backend::cpu::TotalsRecord;

/// None unless `op` is an update whose order and result do not matter.
static std::optional<TotalsRecord::Kind> kindOfTotal(Operation *op) {
  using enum TotalsRecord::Kind;
  auto atomic = dyn_cast<AtomicOp>(op);
  if (!atomic || !op->use_empty())
    return std::nullopt;
  constexpr std::array<std::optional<TotalsRecord::Kind>, 9> kinds{
      Add, Add, std::nullopt, Min, Max, And, Or, Xor, FloatAdd};
  return kinds[static_cast<size_t>(atomic.getKind())];
}

static void findTotals(gpu::GPUFuncOp kernel, FunctionRecord &record) {
  if (!hasDistinctArrays(kernel))
    return;
  for (BlockArgument array : kernel.getArguments()) {
    auto kinds = llvm::map_to_vector(array.getUsers(), kindOfTotal);
    if (!kinds.empty() && kinds.front() && llvm::all_equal(kinds) &&
        isa<PointerType>(array.getType()) &&
        spaceOf(array.getType()) == Space::Global &&
        record.totalsCount < record.totals.size())
      record.totals[record.totalsCount++] = {
          static_cast<uint16_t>(array.getArgNumber()), *kinds.front(),
          static_cast<uint8_t>(byteSizeOf(elementTypeOf(array.getType())))};
  }
}

namespace {

class GroupWriter {
public:
  GroupWriter(llvm::Function *function, gpu::GPUFuncOp kernel, const Plan &plan,
              FunctionRecord &record)
      : b(&function->front()), kernel(kernel), plan(plan), record(record),
        thread(b, kernel, record) {}

  void write() {
    // Sizes are known only at the end, so these two get their operands then.
    auto *framesStart = cast<llvm::Instruction>(
        b.CreatePtrAdd(thread.scratch, b.getInt64(1), "frames"));
    thread.frame = framesStart;
    if (record.hasBarriers)
      writeInPhases(framesStart);
    else
      forEachRow([&](Ir y, Ir z) { writeRow(y, z); });
    framesStart->setOperand(1, b.getInt64(record.localBytes));

    Ir items =
        b.CreateMul(b.CreateMul(thread.groupSize[0], thread.groupSize[1]),
                    thread.groupSize[2]);
    thread.finish(b, b.CreateMul(b.CreateZExt(items, b.getInt64Ty()),
                                 b.getInt64(llvm::divideCeil(
                                     weightInside(kernel), record.lanes))));
    if (phases)
      phases->split(thread);
    record.frameBytes =
        llvm::alignTo(record.frameBytes, ::jtg::backend::cpu::cacheLine);
    if (nextFrame)
      nextFrame->setOperand(1, b.getInt64(record.frameBytes));
    promoteVariables(*b.GetInsertBlock()->getParent());
  }

private:
  void forEachRow(function_ref<void(Ir y, Ir z)> write) {
    Ir zero = b.getInt32(0);
    Ir one = b.getInt32(1);
    b.repeat(zero, thread.groupSize[2], one, [&](Ir z) {
      b.repeat(zero, thread.groupSize[1], one, [&](Ir y) { write(y, z); });
    });
  }

  /// Without `restart`, lanes past the end of the row are masked.
  void writeVector(const std::array<Ir, 3> &id, unsigned lanes,
                   llvm::BasicBlock *restart = nullptr) {
    LaneBuilder vector(b.GetInsertBlock(), plan.set, lanes);
    if (!restart && lanes > 1)
      vector.mask = vector.narrowed(vector.CreateICmpSLT(
          vector.ramp(id[0], 1), vector.splat(thread.groupSize[0])));
    Place place{&thread, id, b.newBlock("done"), restart};
    if (phases)
      phases->begin(vector, place.end);
    Shapes shapes(kernel, lanes, /*speculates=*/restart != nullptr);
    SmallVector<llvm::BasicBlock *> afterBarriers =
        Body(vector, shapes, place).emitKernel(kernel);
    if (phases)
      phases->end(afterBarriers);
    vector.enter(place.end);
    b.SetInsertPoint(place.end);
  }

  void writeRow(Ir y, Ir z) {
    Ir length = thread.groupSize[0];
    auto writeEdge = [&](Ir from, Ir to) {
      b.repeat(from, to, b.getInt32(plan.lanes),
               [&](Ir x) { writeVector({x, y, z}, plan.lanes); });
    };
    if (plan.interiorLanes == 0)
      return writeEdge(b.getInt32(0), length);
    Ir step = b.getInt32(plan.interiorLanes);
    b.repeat(b.getInt32(0), length, step, [&](Ir x) {
      llvm::BasicBlock *edge = b.newBlock("edge");
      llvm::BasicBlock *next = b.newBlock();
      Ir end = b.CreateNSWAdd(x, step);
      b.require(b.CreateICmpSLE(end, length), edge);
      writeVector({x, y, z}, plan.interiorLanes, edge);
      b.leaveTo(next);
      b.enter(edge);
      writeEdge(x, b.CreateBinaryIntrinsic(llvm::Intrinsic::smin, end, length));
      b.enter(next);
    });
  }

  void writeInPhases(Ir framesStart) {
    phases.emplace(b, thread);
    Variable frame = thread.variables.emplace_back(b.variable(b.getPtrTy()));
    phases->repeat(b, [&] {
      b.CreateStore(framesStart, frame);
      forEachRow([&](Ir y, Ir z) {
        b.repeat(b.getInt32(0), thread.groupSize[0], b.getInt32(plan.lanes),
                 [&](Ir x) {
                   thread.frame = b.read(frame);
                   nextFrame = cast<llvm::Instruction>(
                       b.CreatePtrAdd(thread.frame, b.getInt64(1)));
                   b.CreateStore(nextFrame, frame);
                   writeVector({x, y, z}, plan.lanes);
                 });
      });
    });
  }

  FlowBuilder b;
  gpu::GPUFuncOp kernel;
  const Plan &plan;
  FunctionRecord &record;
  ThreadState thread;
  std::optional<Phases> phases;
  llvm::Instruction *nextFrame = nullptr;
};

} // namespace

EntryFunction emitEntry(llvm::Module &module, gpu::GPUFuncOp kernel,
                        const Plan &plan) {
  EntryFunction entry{
      .symbol = kernel.getName().str(),
      .name = (kernel.getName() + "." + nameOf(plan.set)).str(),
      .record = {.instructionSet = plan.set,
                 .lanes = static_cast<uint8_t>(
                     std::max(plan.lanes, plan.interiorLanes)),
                 .hasBarriers = contains<gpu::BarrierOp>(kernel),
                 .row = plan.row}};
  findTotals(kernel, entry.record);
  llvm::LLVMContext &context = module.getContext();
  llvm::Function *function = addFunction(
      module, entry.name, plan.set,
      llvm::FunctionType::get(llvm::Type::getVoidTy(context),
                              llvm::PointerType::get(context, 0), false));
  function->setLinkage(llvm::GlobalValue::ExternalLinkage);
  GroupWriter(function, kernel, plan, entry.record).write();
  return entry;
}

} // namespace mlir::jtg::cpu
