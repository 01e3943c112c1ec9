#include "dialects/jtg/NativeOps.h"
#include "dialects/jtg/Source.h"
#include "passes/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_VERIFYOPERATIONSPASS
#include "passes/Passes.h.inc"

static bool isArithmetic(Operation *op) {
  using namespace arith;
  if (auto narrowing = dyn_cast<TruncFOp>(op))
    return !narrowing.getRoundingmode();
  return findNativeOp(op) ||
         isa<ConstantOp, SelectOp, AddIOp, SubIOp, MulIOp, DivSIOp, RemSIOp,
             DivUIOp, RemUIOp, AndIOp, OrIOp, XOrIOp, ShLIOp, ShRSIOp, ShRUIOp,
             MinSIOp, MaxSIOp, MinUIOp, MaxUIOp, CmpIOp, ExtSIOp, ExtUIOp,
             TruncIOp, AddFOp, SubFOp, MulFOp, DivFOp, NegFOp, CmpFOp,
             MinimumFOp, MaximumFOp, ExtFOp, SIToFPOp, UIToFPOp, FPToSIOp,
             BitcastOp, math::AbsIOp, math::CountLeadingZerosOp,
             math::CountTrailingZerosOp, math::CtPopOp, ub::PoisonOp>(op);
}

/// Only logic makes sense on a boolean, and only 32 and 64 bits are divided or
/// have their bits counted, as in Java.
static bool suitsItsWidth(Operation *op) {
  using namespace arith;
  if (isa<DivSIOp, RemSIOp, DivUIOp, RemUIOp, math::AbsIOp, math::CtPopOp,
          math::CountLeadingZerosOp, math::CountTrailingZerosOp, FPToSIOp>(op))
    return op->getResult(0).getType().getIntOrFloatBitWidth() >= 32;
  if (isa<AddIOp, SubIOp, MulIOp, ShLIOp, ShRSIOp, ShRUIOp, MinSIOp, MaxSIOp,
          MinUIOp, MaxUIOp, SIToFPOp>(op))
    return !op->getOperand(0).getType().isInteger(1);
  if (auto compare = dyn_cast<CmpIOp>(op))
    return !compare.getLhs().getType().isInteger(1) ||
           compare.getPredicate() == CmpIPredicate::eq ||
           compare.getPredicate() == CmpIPredicate::ne;
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return !loop.getUnsignedCmp() &&
           loop.getStep().getType().getIntOrFloatBitWidth() >= 32;
  return true;
}

static bool isInputOperation(Operation *op) {
  if (auto kernel = dyn_cast<KernelOp>(op))
    return !kernel.getSpecializes() && !kernel.getAxes() &&
           !kernel.getAdvice() && !kernel.getTarget() && !kernel.getThreads() &&
           !kernel.getFollows() && !kernel.getScratch() &&
           !kernel.getRegisters();
  if (isa<func::FuncOp, TableOp>(op))
    return isa<ModuleOp>(op->getParentOp());
  if (isa<ModuleOp>(op->getParentOp()))
    return false;
  if (auto atomic = dyn_cast<AtomicOp>(op))
    return atomic.getKind() != AtomicKind::FloatAdd;
  if (isa<JTGDialect>(op->getDialect()))
    return !isa<ThreadIdOp, LaunchValueOp, ReportOp, FaultedOp, RecordOp,
                ExitOp, AddressOp, FetchTexelOp, StoreTexelOp, TileMapOp,
                TileYieldOp, TileReduceOp, TileContractOp, MmaOp, CopyAsyncOp,
                AwaitCopiesOp, HalfMmaOp, AwaitMmaOp, MaskedLoadOp,
                MaskedStoreOp, ReplayOp, ScratchOp>(op);
  return isArithmetic(op) ||
         isa<func::CallOp, func::ReturnOp, cf::BranchOp, cf::CondBranchOp,
             cf::SwitchOp, scf::IfOp, scf::ForOp, scf::WhileOp,
             scf::ConditionOp, scf::YieldOp>(op);
}

/// 16-bit floats are only moved and converted. From `f64` that would round
/// twice.
static bool computesWithHalves(Operation *op) {
  using namespace arith;
  bool hasHalves = llvm::any_of(op->getOperandTypes(),
                                llvm::IsaPred<Float16Type, BFloat16Type>) ||
                   llvm::any_of(op->getResultTypes(),
                                llvm::IsaPred<Float16Type, BFloat16Type>);
  if (isa<TruncFOp>(op))
    return hasHalves && !op->getOperand(0).getType().isF32();
  return hasHalves &&
         !isa<ConstantOp, SelectOp, BitcastOp, ExtFOp, LoadOp, StoreOp>(op) &&
         !isa<func::FuncDialect, cf::ControlFlowDialect, scf::SCFDialect>(
             op->getDialect());
}

/// The first type that `op` defines and no kernel may use, or null.
static Type findForeignType(Operation *op) {
  SmallVector<Type> types(op->getResultTypes());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Type type : block.getArgumentTypes())
        if (!isa<ImageType, SamplerType>(type) || !block.isEntryBlock() ||
            !isa<FunctionOpInterface>(op))
          types.push_back(type);
  if (auto table = dyn_cast<TableOp>(op))
    types.push_back(table.getValues().getElementType());
  auto *foreign = llvm::find_if(types, [](Type type) {
    return !isPrimitive(type) && !halfFormatOf(type) && !isa<ArrayType>(type);
  });
  return foreign == types.end() ? Type() : *foreign;
}

namespace {

struct VerifyOperations : impl::VerifyOperationsPassBase<VerifyOperations> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    getOperation().getBodyRegion().walk<WalkOrder::PreOrder>(
        [&](Operation *op) {
          if (succeeded(verify(op)))
            return WalkResult::advance();
          signalPassFailure();
          return WalkResult::skip();
        });
  }

  static LogicalResult verify(Operation *op) {
    StringRef name = op->getName().getStringRef();
    if (!isInputOperation(op)) {
      refuse(op->getLoc(), "unsupported-operation",
             "'" + name + "' cannot be compiled here",
             "docs/dialect.md lists what a kernel may be written with");
      return failure();
    }
    Type type = findForeignType(op);
    if (isa_and_present<ImageType, SamplerType>(type)) {
      refuse(op->getLoc(), "unsupported-type",
             "an image or a sampler can only be a parameter",
             "branch around its uses, rather than choose between two");
      return failure();
    }
    if (type) {
      refuse(op->getLoc(), "unsupported-type",
             llvm::formatv("'{0}' is not a type that kernels have", type),
             "use i1, i8, i16, i32, i64, f16, bf16, f32, f64 or !jtg.array");
      return failure();
    }
    if (computesWithHalves(op)) {
      refuse(op->getLoc(), "unsupported-type",
             "'" + name + "' cannot be compiled for 16-bit floats",
             "compute in f32, between arith.extf and arith.truncf");
      return failure();
    }
    bool typesAreKnown = llvm::all_of(op->getOperandTypes(), isPrimitive);
    if (typesAreKnown && !suitsItsWidth(op)) {
      refuse(op->getLoc(), "unsupported-type",
             "'" + name + "' cannot be compiled for this type",
             "compute with signed i32 or i64, as Java does");
      return failure();
    }
    return success();
  }
};

} // namespace
} // namespace mlir::jtg
