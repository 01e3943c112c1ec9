#include "lib/emit/ptx/DeviceToNVVM.h"

#include "dialects/jtg/NativeOps.h"
#include "dialects/utils/DeviceForm.h"
#include "lib/emit/llvm/DeviceToLLVM.h"
#include "lib/emit/ptx/Architecture.h"
#include "lib/emit/ptx/HalfMma.h"
#include "lib/emit/workarounds/Restrict.h"

#include "mlir/Conversion/ArithCommon/AttrToLLVMConverter.h"
#include "mlir/Conversion/GPUToNVVM/GPUToNVVMPass.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace mlir::jtg {
namespace {

// Tables are global too: constant memory would serialise threads that differ in
// the index.
constexpr LLVMMemoryModel memoryModel{.constantSpace = 1,
                                      .groupScope = "block"};

/// Above upstream's patterns, which call NVIDIA's library even for `floor` and
/// take an approximate square root.
constexpr unsigned preferred = 2;

/// PTX has an instruction for each native op that was not linked.
class ConvertNativeOp : public ConvertToLLVMPattern {
public:
  ConvertNativeOp(const LLVMTypeConverter &converter, const NativeOp &native)
      : ConvertToLLVMPattern(native.op, &converter.getContext(), converter,
                             preferred + 1),
        native(native) {}

  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &rewriter) const override {
    LLVM::FastmathFlagsAttr flags = arith::convertArithFastMathAttrToLLVM(
        cast<arith::ArithFastMathInterface>(op).getFastMathFlagsAttr());
    rewriter.replaceOpWithNewOp<LLVM::CallIntrinsicOp>(
        op, op->getResultTypes(),
        rewriter.getStringAttr(Twine("llvm.") + native.name), operands, flags);
    return success();
  }

private:
  const NativeOp &native;
};

/// `cvt.rzi` saturates, but only from `float` to `int` does it turn NaN into 0.
struct ConvertFloatToInt : ConvertOpToLLVMPattern<SaturateOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;
  LogicalResult
  matchAndRewrite(SaturateOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    Value source = adaptor.getSource();
    Type type = op.getType();
    bool fromFloat = source.getType().isF32();
    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    StringAttr name =
        b.getStringAttr(Twine("llvm.nvvm.") + (fromFloat ? "f2" : "d2") +
                        (type.isInteger(32) ? "i.rz" : "ll.rz"));
    Value result =
        LLVM::CallIntrinsicOp::create(b, type, name, source).getResult(0);
    if (!fromFloat || !type.isInteger(32)) {
      Value isNan =
          LLVM::FCmpOp::create(b, LLVM::FCmpPredicate::uno, source, source);
      result = LLVM::SelectOp::create(
          b, isNan, LLVM::ConstantOp::create(b, type, 0), result);
    }
    rewriter.replaceOp(op, result);
    return success();
  }
};

/// Only `f16` is left to these two.
struct ConvertWiden : ConvertOpToLLVMPattern<WidenOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;
  LogicalResult
  matchAndRewrite(WidenOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<LLVM::FPExtOp>(
        op, op.getType(),
        LLVM::BitcastOp::create(rewriter, op.getLoc(), rewriter.getF16Type(),
                                adaptor.getBits()));
    return success();
  }
};

struct ConvertNarrow : ConvertOpToLLVMPattern<NarrowOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;
  LogicalResult
  matchAndRewrite(NarrowOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<LLVM::BitcastOp>(
        op, op.getType(),
        LLVM::FPTruncOp::create(rewriter, op.getLoc(), rewriter.getF16Type(),
                                adaptor.getSource()));
    return success();
  }
};

/// An image that is read is a texture object, which takes the nearest texel.
struct ConvertFetch : ConvertOpToLLVMPattern<FetchTexelOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;
  LogicalResult
  matchAndRewrite(FetchTexelOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    SmallVector<Value> operands{adaptor.getImage()};
    Value half = LLVM::ConstantOp::create(b, b.getF32FloatAttr(0.5));
    for (Value coordinate : adaptor.getPlace())
      operands.push_back(LLVM::FAddOp::create(
          b, LLVM::SIToFPOp::create(b, b.getF32Type(), coordinate), half));
    Type channels = LLVM::LLVMStructType::getLiteral(
        b.getContext(), SmallVector<Type>(4, b.getI32Type()));
    StringAttr name = b.getStringAttr(
        "llvm.nvvm.tex.unified." + Twine(op.getPlace().size()) + "d.v4u32.f32");
    Value texel =
        LLVM::CallIntrinsicOp::create(b, channels, name, operands).getResult(0);
    Value bits = LLVM::PoisonOp::create(b, op.getType());
    for (int64_t i = 0; i < 4; ++i) {
      Value channel = LLVM::ExtractValueOp::create(b, texel, i);
      bits = LLVM::InsertElementOp::create(
          b, bits, channel, LLVM::ConstantOp::create(b, b.getI32Type(), i));
    }
    rewriter.replaceOp(op, bits);
    return success();
  }
};

/// One that is written is a surface object. `sust.p` suits any format.
struct ConvertStoreTexel : ConvertOpToLLVMPattern<StoreTexelOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;
  LogicalResult
  matchAndRewrite(StoreTexelOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    SmallVector<Value> operands(adaptor.getOperands());
    std::ranges::rotate(operands, operands.begin() + op.getChannels().size());
    rewriter.replaceOpWithNewOp<LLVM::CallIntrinsicOp>(
        op,
        rewriter.getStringAttr("llvm.nvvm.sust.p." +
                               Twine(op.getPlace().size()) + "d.v4i32.trap"),
        operands);
    return success();
  }
};

/// A lane that the group does not have counts as one that has exited.
struct ConvertBallot : ConvertOpToLLVMPattern<BallotOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;
  LogicalResult
  matchAndRewrite(BallotOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    Value allLanes =
        LLVM::ConstantOp::create(rewriter, op.getLoc(), op.getType(), -1);
    rewriter.replaceOpWithNewOp<NVVM::VoteSyncOp>(op, op.getType(), allLanes,
                                                  adaptor.getCondition(),
                                                  NVVM::VoteSyncKind::ballot);
    return success();
  }
};

/// Each instruction takes one word from every thread. Rows and columns are
/// dealt out alike, so the order of their 64 products does not show.
struct ConvertMma : ConvertOpToLLVMPattern<MmaOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;
  LogicalResult
  matchAndRewrite(MmaOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    constexpr int64_t words = 4;
    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    Type word = b.getI32Type();
    Type vector = VectorType::get(words, word);
    Value row = LLVM::BitcastOp::create(b, vector, adaptor.getRow());
    Value column = LLVM::BitcastOp::create(b, vector, adaptor.getColumn());
    std::string name = "llvm.nvvm.mma.m8n8k16.row.col";
    name += op.getUnsignedRow() ? ".u8" : ".s8";
    if (op.getUnsignedColumn() != op.getUnsignedRow())
      name += op.getUnsignedColumn() ? ".u8" : ".s8";
    Type pair = LLVM::LLVMStructType::getLiteral(b.getContext(), {word, word});
    std::array<Value, 2> sums{adaptor.getFirst(), adaptor.getSecond()};
    for (int64_t i = 0; i < words; ++i) {
      Value position = LLVM::ConstantOp::create(b, word, i);
      std::array<Value, 4> operands{
          LLVM::ExtractElementOp::create(b, row, position),
          LLVM::ExtractElementOp::create(b, column, position), sums[0],
          sums[1]};
      Value next = LLVM::CallIntrinsicOp::create(b, pair, b.getStringAttr(name),
                                                 operands)
                       .getResult(0);
      for (int64_t half : {0, 1})
        sums[half] = LLVM::ExtractValueOp::create(b, next, half);
    }
    rewriter.replaceOp(op, ArrayRef(sums));
    return success();
  }
};

constexpr unsigned sharedAlignment = 16;

LLVM::GlobalOp dynamicSharedMemoryOf(gpu::GPUModuleOp module) {
  constexpr StringLiteral name = "jtg_shared";
  if (auto existing = module.lookupSymbol<LLVM::GlobalOp>(name))
    return existing;
  auto builder = OpBuilder::atBlockBegin(module.getBody());
  return LLVM::GlobalOp::create(
      builder, module.getLoc(),
      LLVM::LLVMArrayType::get(builder.getI8Type(), 0),
      /*isConstant=*/false, LLVM::Linkage::External, name, Attribute(),
      sharedAlignment, memoryModel.localSpace);
}

/// A local array arrives as an offset into the launch's shared memory.
void receiveAsOffset(gpu::GPUFuncOp kernel, BlockArgument array) {
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(array.getLoc(), array.getOwner());
  Value base = LLVM::AddressOfOp::create(
      builder,
      dynamicSharedMemoryOf(kernel->getParentOfType<gpu::GPUModuleOp>()));
  // The mask changes nothing, but shows LLVM the alignment.
  Value mask = LLVM::ConstantOp::create(
      builder, builder.getI32IntegerAttr(-static_cast<int>(sharedAlignment)));
  auto offset = LLVM::AndOp::create(builder, builder.getI32Type(), array, mask);
  Value address = LLVM::GEPOp::create(
      builder, base.getType(), builder.getI8Type(), base, offset->getResults());
  auto pointer =
      UnrealizedConversionCastOp::create(builder, array.getType(), address);
  array.replaceAllUsesExcept(pointer.getResult(0), offset);
  array.setType(builder.getI32Type());
}

/// The factors of a product take more shared memory than a kernel may declare.
/// Such a kernel has no other, and the launch gives it that much.
void receiveFactors(gpu::GPUFuncOp kernel) {
  constexpr unsigned factorAlignment = 1024;
  for (AllocOp memory : llvm::to_vector(kernel.getOps<AllocOp>())) {
    if (llvm::none_of(memory->getUsers(), llvm::IsaPred<HalfMmaOp>))
      continue;
    LLVM::GlobalOp shared =
        dynamicSharedMemoryOf(kernel->getParentOfType<gpu::GPUModuleOp>());
    shared.setAlignment(factorAlignment);
    ImplicitLocOpBuilder b(memory.getLoc(), memory);
    memory->replaceAllUsesWith(UnrealizedConversionCastOp::create(
        b, memory.getType(), LLVM::AddressOfOp::create(b, shared).getResult()));
    memory.erase();
  }
}

/// A count of groups is the better way to say it: the assembler takes that as
/// leave to use the whole budget, and a count of registers only as a limit.
void budgetRegisters(gpu::GPUFuncOp kernel) {
  auto budget = kernel->getAttrOfType<IntegerAttr>(registersAttribute);
  if (!budget)
    return;
  // What a multiprocessor holds at least.
  constexpr int64_t registerFile = 65536;
  constexpr int64_t mostThreads = 1024;
  constexpr int64_t mostGroups = 16;
  auto shape = kernel.getKnownBlockSize();
  int64_t registers = std::clamp<int64_t>(budget.getInt(), 24, 255);
  int64_t threads = shape ? llvm::product_of(*shape) : 0;
  int64_t groups =
      shape ? std::max<int64_t>(registerFile / registers / threads, 1) : 0;
  Builder builder(kernel);
  if (shape && groups <= mostGroups && groups * threads <= mostThreads)
    kernel->setAttr(NVVM::NVVMDialect::getMinctasmAttrName(),
                    builder.getI32IntegerAttr(groups));
  else
    kernel->setAttr(NVVM::NVVMDialect::getMaxnregAttrName(),
                    builder.getI32IntegerAttr(registers));
}

/// Applies the calling convention, and restates each argument's facts for LLVM.
void adaptSignature(gpu::GPUFuncOp kernel) {
  Builder builder(kernel);
  RestrictRules restrictRules(kernel);
  SmallVector<DictionaryAttr> attributes;
  for (BlockArgument argument : kernel.getArguments()) {
    NamedAttrList facts;
    auto pointer = dyn_cast<PointerType>(argument.getType());
    if (pointer && pointer.getSpace() == Space::Local) {
      receiveAsOffset(kernel, argument);
    } else if (pointer) {
      if (restrictRules.allow(argument))
        facts.set(LLVM::LLVMDialect::getNoAliasAttrName(),
                  builder.getUnitAttr());
      if (kernel.getArgAttr(argument.getArgNumber(), parameter::readOnly))
        facts.set(LLVM::LLVMDialect::getReadonlyAttrName(),
                  builder.getUnitAttr());
    }
    attributes.push_back(facts.getDictionary(builder.getContext()));
  }
  kernel.setAllArgAttrs(attributes);
  receiveFactors(kernel);
  budgetRegisters(kernel);
  kernel.setFunctionType(
      builder.getFunctionType(kernel.front().getArgumentTypes(), {}));
}

} // namespace

LogicalResult convertDeviceToNVVM(gpu::GPUModuleOp module, StringRef arch) {
  MLIRContext *context = module.getContext();
  context->loadDialect<LLVM::LLVMDialect, NVVM::NVVMDialect>();
  for (auto kernel : module.getOps<gpu::GPUFuncOp>())
    adaptSignature(kernel);
  for (auto helper : module.getOps<func::FuncOp>())
    helper.removeArgAttrsAttr();
  describeLinkedFunctions(module);
  if (failed(lowerToBranches(module)))
    return failure();

  // Only the grid's queries are of type `index`; addresses have 64 bits.
  LowerToLLVMOptions options(context);
  options.overrideIndexBitwidth(32);
  LLVMTypeConverter converter(context, options);
  configureGpuToNVVMTypeConverter(converter);
  RewritePatternSet patterns(context);
  populateDeviceToLLVMPatterns(converter, patterns, memoryModel);
  populateGpuToNVVMConversionPatterns(converter, patterns);
  populateMathToLLVMConversionPatterns(converter, patterns,
                                       /*approximateLog1p=*/false, preferred);
  patterns.add<ConvertFloatToInt>(converter, preferred);
  converter.addConversion(
      [&](ImageType) -> Type { return IntegerType::get(context, 64); });
  patterns.add<ConvertBallot, ConvertFetch, ConvertMma, ConvertNarrow,
               ConvertStoreTexel, ConvertWiden>(converter);
  populateHalfMmaPatterns(converter, patterns, arch == architecture::hopper);
  for (const NativeOp &native : allNativeOps())
    patterns.add<ConvertNativeOp>(converter, native);

  ConversionTarget target(*context);
  target.addLegalDialect<LLVM::LLVMDialect, NVVM::NVVMDialect>();
  target.addLegalOp<gpu::GPUModuleOp, UnrealizedConversionCastOp>();
  if (failed(applyFullConversion(module, target, std::move(patterns))))
    return failure();
  SmallVector<UnrealizedConversionCastOp> casts;
  module.walk([&](UnrealizedConversionCastOp cast) { casts.push_back(cast); });
  reconcileUnrealizedCasts(casts);
  return success();
}

} // namespace mlir::jtg
