// SPIR-V for OpenCL, through LLVM's spirv64 target. It follows OpenCL C's
// calling convention, and leaves optimization to the driver.

#include "dialects/jtg/NativeOps.h"
#include "dialects/utils/ValueFlow.h"
#include "lib/emit/llvm/DeviceToLLVM.h"
#include "lib/emit/spirv/EmitSpirV.h"
#include "lib/emit/spirv/LlvmTarget.h"
#include "lib/emit/spirv/Prepare.h"
#include "lib/emit/workarounds/PoclFaults.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace mlir::jtg;

namespace {

constexpr LLVMMemoryModel memoryModel;

/// The Itanium letter of a scalar; `isSigned` picks among the integers.
char mangle(Type type, bool isSigned) {
  if (isa<FloatType>(type))
    return type.isF32() ? 'f' : 'd';
  unsigned size = llvm::Log2_32(byteSizeOf(type));
  return (isSigned ? "csil" : "htjm")[size];
}

/// Replaces the ops that OpenCL has functions for with calls of them.
class BuiltinCaller {
public:
  explicit BuiltinCaller(ModuleOp module)
      : symbols(module), builder(module.getLoc(), module.getContext()) {}

  void replace(Operation *op) {
    builder.setInsertionPoint(op);
    builder.setLoc(op->getLoc());
    if (isa<gpu::BarrierOp>(op)) {
      constexpr unsigned localAndGlobal = 3;
      call("barrier", {}, word(localAndGlobal));
      return op->erase();
    }
    if (Value result = replacementOf(op)) {
      op->getResult(0).replaceAllUsesWith(result);
      op->erase();
    }
  }

private:
  Value replacementOf(Operation *op) {
    if (const NativeOp *native = findNativeOp(op))
      return callMath(op, native->name);
    return TypeSwitch<Operation *, Value>(op)
        .Case([&](gpu::ThreadIdOp id) { return query("get_local_id", id); })
        .Case([&](gpu::BlockIdOp id) { return query("get_group_id", id); })
        .Case([&](gpu::BlockDimOp id) { return query("get_local_size", id); })
        .Case([&](math::AbsIOp) { return callLike(op, "abs", true); })
        .Case([&](arith::MinSIOp) { return callLike(op, "min", true); })
        .Case([&](arith::MaxSIOp) { return callLike(op, "max", true); })
        .Case([&](arith::MinUIOp) { return callLike(op, "min"); })
        .Case([&](arith::MaxUIOp) { return callLike(op, "max"); })
        .Case([&](math::CtPopOp) { return callLike(op, "popcount"); })
        .Case([&](math::CountLeadingZerosOp) { return callLike(op, "clz"); })
        .Case([&](math::CountTrailingZerosOp) { return callLike(op, "ctz"); })
        .Default(Value());
  }

  Value word(unsigned value) {
    return arith::ConstantOp::create(builder, builder.getI32IntegerAttr(value));
  }

  template <typename Op>
  Value query(StringRef name, Op op) {
    Value size = call(name, builder.getI64Type(),
                      word(static_cast<unsigned>(op.getDimension())));
    return arith::IndexCastOp::create(builder, op.getType(), size);
  }

  Value callMath(Operation *op, StringRef name) {
    SmallVector<Value> operands(op->getOperands());
    if (poclMisfolds(name))
      for (Value &operand : operands)
        operand = hide(operand);
    return call(name, op->getResultTypes(), operands);
  }

  /// Flips the bits that are set in the upper half of the group's number. There
  /// are none, but no optimizer knows that.
  Value hide(Value value) {
    Type wide = builder.getI64Type();
    Type bits = builder.getIntegerType(value.getType().getIntOrFloatBitWidth());
    Value zero = arith::ShRSIOp::create(
        builder, call("get_group_id", wide, word(0)),
        arith::ConstantOp::create(builder, builder.getI64IntegerAttr(32)));
    if (bits != wide)
      zero = arith::TruncIOp::create(builder, bits, zero);
    Value hidden = arith::XOrIOp::create(
        builder, arith::BitcastOp::create(builder, bits, value), zero);
    return arith::BitcastOp::create(builder, value.getType(), hidden);
  }

  Value callLike(Operation *op, StringRef name, bool isSigned = false) {
    return call(name, op->getResultTypes(), op->getOperands(), isSigned);
  }

  Value call(StringRef name, TypeRange results, ValueRange operands,
             bool isSigned = false) {
    std::string symbol = ("_Z" + Twine(name.size()) + name).str();
    for (Type type : operands.getTypes())
      symbol += mangle(type, isSigned);
    if (!symbols.lookup(symbol)) {
      auto declaration = func::FuncOp::create(
          builder.getLoc(), symbol,
          builder.getFunctionType(operands.getTypes(), results));
      declaration.setPrivate();
      symbols.insert(declaration);
    }
    auto op = func::CallOp::create(builder, symbol, results, operands);
    return results.empty() ? Value() : op.getResult(0);
  }

  SymbolTable symbols;
  ImplicitLocOpBuilder builder;
};

/// A global pointer is followed by an offset in bytes.
void addOffset(ImplicitLocOpBuilder &builder, BlockArgument pointer) {
  Value offset = pointer.getOwner()->insertArgument(
      pointer.getArgNumber() + 1, builder.getI64Type(), pointer.getLoc());
  Type type = pointer.getType();
  pointer.setType(
      builder.getType<LLVM::LLVMPointerType>(memoryModel.globalSpace));
  auto start = LLVM::GEPOp::create(builder, pointer.getType(),
                                   builder.getI8Type(), pointer, offset);
  auto typed = UnrealizedConversionCastOp::create(builder, type, Value(start));
  pointer.replaceAllUsesExcept(typed.getResult(0), start);
}

void turnIntoFunction(gpu::GPUFuncOp kernel) {
  ImplicitLocOpBuilder builder(kernel.getLoc(), kernel);
  auto function =
      func::FuncOp::create(builder, kernel.getName(), kernel.getFunctionType());
  function.getBody().takeBody(kernel.getBody());
  kernel.erase();
  builder.setInsertionPointToStart(&function.front());
  for (BlockArgument argument : llvm::to_vector(function.getArguments()))
    if (auto type = dyn_cast<PointerType>(argument.getType());
        type && type.getSpace() == Space::Global)
      addOffset(builder, argument);
  function.setType(
      builder.getFunctionType(function.front().getArgumentTypes(), {}));
  function.walk([&](gpu::ReturnOp op) {
    builder.setInsertionPoint(op);
    func::ReturnOp::create(builder);
    op.erase();
  });
}

OwningOpRef<ModuleOp> convertToLLVM(gpu::GPUModuleOp source) {
  OwningOpRef<gpu::GPUModuleOp> clone = source.clone();
  describeLinkedFunctions(*clone);
  expandOps(*clone);
  if (failed(lowerToBranches(*clone)))
    return {};
  OwningOpRef<ModuleOp> module = ModuleOp::create(source.getLoc());
  module->getBodyRegion().takeBody(clone->getBodyRegion());
  for (auto kernel : llvm::to_vector(module->getOps<gpu::GPUFuncOp>()))
    turnIntoFunction(kernel);
  BuiltinCaller caller(*module);
  module->walk([&](Operation *op) { caller.replace(op); });

  MLIRContext *context = source.getContext();
  LLVMTypeConverter converter(context);
  RewritePatternSet patterns(context);
  populateDeviceToLLVMPatterns(converter, patterns, memoryModel);
  ConversionTarget target(*context);
  target.addLegalDialect<LLVM::LLVMDialect>();
  target.addLegalOp<ModuleOp, UnrealizedConversionCastOp>();
  if (failed(applyFullConversion(*module, target, std::move(patterns))))
    return {};
  SmallVector<UnrealizedConversionCastOp> casts;
  module->walk([&](UnrealizedConversionCastOp op) { casts.push_back(op); });
  reconcileUnrealizedCasts(casts);
  return module;
}

/// PoCL 3.1 adds barriers of its own at loops and branches, and has the group
/// take the first work-item's way at a branch that comes straight after a
/// barrier. So in a kernel with barriers, a volatile store comes before each
/// branch.
void separateBranchesFromBarriers(llvm::Module &module) {
  llvm::SetVector<llvm::Function *> kernels;
  if (llvm::Function *barrier = module.getFunction("_Z7barrierj"))
    for (llvm::User *call : barrier->users())
      kernels.insert(cast<llvm::CallInst>(call)->getFunction());
  for (llvm::Function *kernel : kernels) {
    llvm::IRBuilder<> builder(&kernel->front().front());
    llvm::Value *kept = builder.CreateAlloca(builder.getInt32Ty());
    for (llvm::BasicBlock &block : *kernel) {
      builder.SetInsertPoint(block.getTerminator());
      builder.CreateStore(builder.getInt32(0), kept, /*isVolatile=*/true);
    }
  }
}

/// A function is a builtin, one of the math library's, or a kernel.
void setCallingConventions(llvm::Module &module) {
  for (llvm::Function &function : module) {
    if (function.isIntrinsic())
      continue;
    function.setCallingConv(function.isDeclaration() ||
                                    function.hasLocalLinkage()
                                ? llvm::CallingConv::SPIR_FUNC
                                : llvm::CallingConv::SPIR_KERNEL);
    for (llvm::User *user : function.users())
      cast<llvm::CallInst>(user)->setCallingConv(function.getCallingConv());
  }
}

} // namespace

::jtg::Module mlir::jtg::emitOpenClSpirV(gpu::GPUModuleOp source) {
  MLIRContext *context = source.getContext();
  context->loadDialect<func::FuncDialect, LLVM::LLVMDialect>();
  registerBuiltinDialectTranslation(*context);
  registerLLVMDialectTranslation(*context);

  ::jtg::Module result{.fields = {{"spirv.environment", "opencl"}}};
  if (contains<FetchTexelOp, StoreTexelOp>(source)) {
    result.unsupportedReason = "on OpenCL, only OpenCL C has images";
    return result;
  }
  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> module;
  if (OwningOpRef<ModuleOp> converted = convertToLLVM(source))
    module = translateModuleToLLVMIR(*converted, llvmContext);
  if (!module) {
    result.unsupportedReason = "the kernel is not in the device form";
    return result;
  }
  separateBranchesFromBarriers(*module);
  setCallingConventions(*module);
  if (llvm::Error error = generateOpenClSpirV(*module).moveInto(result.code))
    result.unsupportedReason = llvm::toString(std::move(error));
  return result;
}
