#include "lib/emit/llvm/DeviceToLLVM.h"

#include "lib/emit/math/MathLibrary.h"

#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVM.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::jtg {
namespace {

template <typename Op>
class MemoryPattern : public ConvertOpToLLVMPattern<Op> {
public:
  MemoryPattern(const LLVMTypeConverter &converter,
                const LLVMMemoryModel &model)
      : ConvertOpToLLVMPattern<Op>(converter), model(model) {}

protected:
  using Adaptor = typename Op::Adaptor;

  static Value addressOf(Op op, Adaptor adaptor, OpBuilder &builder) {
    Value base = adaptor.getMemory();
    return LLVM::GEPOp::create(builder, op.getLoc(), base.getType(),
                               elementTypeOf(op.getMemory().getType()), base,
                               ValueRange{adaptor.getIndex()},
                               LLVM::GEPNoWrapFlags::inbounds);
  }

  StringRef scopeOf(Op op) const {
    return spaceOf(op.getMemory().getType()) == Space::Local
               ? model.groupScope
               : model.deviceScope;
  }

  LLVMMemoryModel model;
};

struct ConvertLoad : MemoryPattern<LoadOp> {
  using MemoryPattern::MemoryPattern;
  LogicalResult
  matchAndRewrite(LoadOp op, Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<LLVM::LoadOp>(op, op.getType(),
                                              addressOf(op, adaptor, rewriter),
                                              byteSizeOf(op.getType()));
    return success();
  }
};

struct ConvertStore : MemoryPattern<StoreOp> {
  using MemoryPattern::MemoryPattern;
  LogicalResult
  matchAndRewrite(StoreOp op, Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<LLVM::StoreOp>(op, adaptor.getValue(),
                                               addressOf(op, adaptor, rewriter),
                                               byteSizeOf(op.getValueType()));
    return success();
  }
};

LLVM::AtomicBinOp updateOf(AtomicKind kind) {
  using enum LLVM::AtomicBinOp;
  // clang-format off
  switch (kind) {
  case AtomicKind::Add: return add;
  case AtomicKind::Sub: return sub;
  case AtomicKind::Exchange: return xchg;
  case AtomicKind::Min: return min;
  case AtomicKind::Max: return max;
  case AtomicKind::And: return _and;
  case AtomicKind::Or: return _or;
  case AtomicKind::Xor: return _xor;
  case AtomicKind::FloatAdd: return fadd;
  }
  // clang-format on
  llvm_unreachable("unknown atomic update");
}

struct ConvertAtomic : MemoryPattern<AtomicOp> {
  using MemoryPattern::MemoryPattern;
  LogicalResult
  matchAndRewrite(AtomicOp op, Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    Location loc = op.getLoc();
    auto as = [&](Type type, Value bits) -> Value {
      return type == bits.getType()
                 ? bits
                 : LLVM::BitcastOp::create(rewriter, loc, type, bits);
    };
    Type type = op.getType();
    if (op.getKind() == AtomicKind::FloatAdd)
      type = type.isInteger(32) ? rewriter.getF32Type() : rewriter.getF64Type();
    Value address = addressOf(op, adaptor, rewriter);
    // This is how a kernel polls, and readers need not take turns.
    if (op.getKind() == AtomicKind::Or &&
        matchPattern(op.getValue(), m_Zero())) {
      auto load = rewriter.replaceOpWithNewOp<LLVM::LoadOp>(
          op, type, address, type.getIntOrFloatBitWidth() / 8);
      load.setOrdering(LLVM::AtomicOrdering::monotonic);
      load.setSyncscope(scopeOf(op));
      return success();
    }
    Value old =
        LLVM::AtomicRMWOp::create(rewriter, loc, updateOf(op.getKind()),
                                  address, as(type, adaptor.getValue()),
                                  LLVM::AtomicOrdering::monotonic, scopeOf(op));
    rewriter.replaceOp(op, as(op.getType(), old));
    return success();
  }
};

struct ConvertCompareExchange : MemoryPattern<CompareExchangeOp> {
  using MemoryPattern::MemoryPattern;
  LogicalResult
  matchAndRewrite(CompareExchangeOp op, Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    Value oldAndSuccess = LLVM::AtomicCmpXchgOp::create(
        rewriter, op.getLoc(), addressOf(op, adaptor, rewriter),
        adaptor.getExpected(), adaptor.getValue(),
        LLVM::AtomicOrdering::monotonic, LLVM::AtomicOrdering::monotonic,
        scopeOf(op));
    rewriter.replaceOpWithNewOp<LLVM::ExtractValueOp>(op, oldAndSuccess, 0);
    return success();
  }
};

struct ConvertFence : MemoryPattern<FenceOp> {
  using MemoryPattern::MemoryPattern;
  LogicalResult
  matchAndRewrite(FenceOp op, Adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<LLVM::FenceOp>(
        op, LLVM::AtomicOrdering::seq_cst, model.deviceScope);
    return success();
  }
};

/// The dot keeps a table's name from meeting any function's.
std::string tableSymbol(StringRef table) { return "table." + table.str(); }

struct ConvertTable : MemoryPattern<TableOp> {
  using MemoryPattern::MemoryPattern;
  LogicalResult
  matchAndRewrite(TableOp op, Adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    ElementsAttr values = op.getValues();
    Type element = values.getElementType();
    rewriter.replaceOpWithNewOp<LLVM::GlobalOp>(
        op, LLVM::LLVMArrayType::get(element, values.getNumElements()),
        /*isConstant=*/true, LLVM::Linkage::Internal,
        tableSymbol(op.getSymName()), values, byteSizeOf(element),
        model.constantSpace);
    return success();
  }
};

struct ConvertGetTable : MemoryPattern<GetTableOp> {
  using MemoryPattern::MemoryPattern;
  LogicalResult
  matchAndRewrite(GetTableOp op, Adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<LLVM::AddressOfOp>(
        op, typeConverter->convertType(op.getType()),
        tableSymbol(op.getTable()));
    return success();
  }
};

struct ConvertAlloc : MemoryPattern<AllocOp> {
  using MemoryPattern::MemoryPattern;
  LogicalResult
  matchAndRewrite(AllocOp op, Adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    // Lets LLVM merge the accesses to neighbouring elements.
    constexpr unsigned alignment = 16;
    Type pointer = typeConverter->convertType(op.getType());
    auto array =
        LLVM::LLVMArrayType::get(elementTypeOf(op.getType()), op.getLength());
    if (spaceOf(op.getType()) == Space::Private) {
      Value one = LLVM::ConstantOp::create(rewriter, op.getLoc(),
                                           rewriter.getI32IntegerAttr(1));
      rewriter.replaceOpWithNewOp<LLVM::AllocaOp>(op, pointer, array, one,
                                                  alignment);
      return success();
    }

    Operation *module = SymbolTable::getNearestSymbolTable(op);
    unsigned counter = 0;
    auto name = SymbolTable::generateSymbolName<16>(
        "local.array",
        [&](StringRef name) {
          return SymbolTable::lookupSymbolIn(module, name);
        },
        counter);
    rewriter.setInsertionPointToStart(&module->getRegion(0).front());
    LLVM::GlobalOp::create(rewriter, op.getLoc(), array, /*isConstant=*/false,
                           LLVM::Linkage::Internal, name, Attribute(),
                           alignment, model.localSpace);
    rewriter.setInsertionPoint(op);
    rewriter.replaceOpWithNewOp<LLVM::AddressOfOp>(op, pointer, name);
    return success();
  }
};

struct ConvertSaturate : ConvertOpToLLVMPattern<SaturateOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;
  LogicalResult
  matchAndRewrite(SaturateOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<LLVM::CallIntrinsicOp>(
        op, op.getType(), rewriter.getStringAttr("llvm.fptosi.sat"),
        adaptor.getOperands());
    return success();
  }
};

} // namespace

void describeLinkedFunctions(gpu::GPUModuleOp module) {
  Builder builder(module);
  for (auto function : module.getOps<func::FuncOp>()) {
    function->setAttr("llvm.linkage", builder.getAttr<LLVM::LinkageAttr>(
                                          LLVM::Linkage::Internal));
    if (staysCall(function))
      function->setAttr("passthrough", builder.getStrArrayAttr({"noinline"}));
  }
}

unsigned LLVMMemoryModel::addressSpaceOf(Space space) const {
  switch (space) {
  case Space::Global:
    return globalSpace;
  case Space::Constant:
    return constantSpace;
  case Space::Local:
    return localSpace;
  default:
    return privateSpace;
  }
}

void populateDeviceToLLVMPatterns(LLVMTypeConverter &converter,
                                  RewritePatternSet &patterns,
                                  const LLVMMemoryModel &model) {
  converter.addConversion([model](PointerType type) {
    return LLVM::LLVMPointerType::get(type.getContext(),
                                      model.addressSpaceOf(type.getSpace()));
  });
  patterns
      .add<ConvertAlloc, ConvertAtomic, ConvertCompareExchange, ConvertFence,
           ConvertGetTable, ConvertLoad, ConvertStore, ConvertTable>(converter,
                                                                     model);
  patterns.add<ConvertSaturate>(converter);
  arith::populateArithToLLVMConversionPatterns(converter, patterns);
  cf::populateControlFlowToLLVMConversionPatterns(converter, patterns);
  populateFuncToLLVMConversionPatterns(converter, patterns);
  ub::populateUBToLLVMConversionPatterns(converter, patterns);
  populateVectorToLLVMConversionPatterns(converter, patterns);
}

LogicalResult lowerToBranches(Operation *module) {
  MLIRContext *context = module->getContext();
  context->loadDialect<cf::ControlFlowDialect>();
  RewritePatternSet patterns(context);
  populateSCFToControlFlowConversionPatterns(patterns);
  ConversionTarget target(*context);
  target.addIllegalDialect<scf::SCFDialect>();
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  // A log for rolling back would hold the rest of the block at each branch.
  if (failed(applyPartialConversion(module, target, std::move(patterns),
                                    {.allowPatternRollback = false})))
    return failure();

  IRRewriter rewriter(context);
  SmallVector<ExitOp> exits;
  module->walk([&](ExitOp op) { exits.push_back(op); });
  for (ExitOp op : exits) {
    rewriter.splitBlock(op->getBlock(), std::next(op->getIterator()));
    rewriter.setInsertionPoint(op);
    if (auto helper = op->getParentOfType<func::FuncOp>())
      rewriter.replaceOpWithNewOp<func::ReturnOp>(
          op, arith::ConstantOp::create(
                  rewriter, op.getLoc(),
                  rewriter.getZeroAttr(helper.getResultTypes()[0]))
                  .getResult());
    else
      rewriter.replaceOpWithNewOp<gpu::ReturnOp>(op);
  }
  // Fails only to say that there was nothing to erase.
  (void)eraseUnreachableBlocks(rewriter, module->getRegions());
  return success();
}

} // namespace mlir::jtg
