// Copies into a module the support functions and the math library's bodies that
// its kernels reach.

#include "dialects/utils/Helpers.h"
#include "lib/emit/math/MathLibrary.h"
#include "lib/emit/spirv/Prepare.h"
#include "protocol/VulkanConvention.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::jtg;

namespace {

#include "lib/emit/spirv/SupportText.inc"

std::string substitute(StringRef text,
                       ArrayRef<std::pair<StringRef, StringRef>> values) {
  std::string result = text.str();
  for (auto [name, value] : values) {
    SmallVector<StringRef> parts;
    StringRef(result).split(parts, name);
    result = llvm::join(parts, value);
  }
  return result;
}

std::string supportSource() {
  return substitute(exactFloatText, {{"$F", "f32"},
                                     {"$HALF_ULP", "0x33800000"},
                                     {"$INFINITY", "0x7F800000"},
                                     {"$I", "i32"}}) +
         substitute(exactFloatText, {{"$F", "f64"},
                                     {"$HALF_ULP", "0x3CA0000000000000"},
                                     {"$INFINITY", "0x7FF0000000000000"},
                                     {"$I", "i64"}}) +
         loopWatchText;
}

/// Whether `fastMath` has lifted the rules for this op.
bool mayBeLoose(Operation *op) {
  auto flagged = dyn_cast<arith::ArithFastMathInterface>(op);
  return flagged && flagged.getFastMathFlagsAttr() &&
         flagged.getFastMathFlagsAttr().getValue() !=
             arith::FastMathFlags::none;
}

/// Dividing by a power of two is multiplying by another.
void replaceWithProduct(arith::DivFOp division) {
  FloatAttr divisor;
  if (!matchPattern(division.getRhs(), m_Constant(&divisor)))
    return;
  APFloat inverse = divisor.getValue();
  if (!divisor.getValue().getExactInverse(&inverse))
    return;
  ImplicitLocOpBuilder builder(division.getLoc(), division);
  Value factor = arith::ConstantOp::create(
      builder, builder.getFloatAttr(division.getType(), inverse));
  division->replaceAllUsesWith(
      arith::MulFOp::create(builder, division.getLhs(), factor));
  division.erase();
}

std::string chooseCallee(Operation *op) {
  StringRef support = TypeSwitch<Operation *, StringRef>(op)
                          .Case([](arith::DivFOp) { return "divide"; })
                          .Case([](math::SqrtOp) { return "sqrt"; })
                          .Case([](math::FmaOp) { return "fma"; })
                          .Default(StringRef());
  if (support.empty())
    return chooseMath(op, {"fmod", "remainder"});
  // The support functions correct the device's own results too.
  StringRef caller = op->getParentOfType<FunctionOpInterface>().getName();
  if (mayBeLoose(op) || caller.starts_with("jtg.") || isEstimate(op))
    return "";
  if (support == "fma" && caller.starts_with(mathPrefix))
    support = "moderate_fma";
  return llvm::formatv("jtg.{0}_{1}", support, op->getResult(0).getType());
}

bool runsLoops(Operation *function, const SymbolTable &symbols) {
  auto findLoop = [&](Operation *op) {
    auto call = dyn_cast<func::CallOp>(op);
    bool loops = isa<LoopLikeOpInterface>(op) ||
                 (call && runsLoops(symbols.lookup(call.getCallee()), symbols));
    return loops ? WalkResult::interrupt() : WalkResult::advance();
  };
  return function->walk(findLoop).wasInterrupted();
}

void watchLoops(gpu::GPUFuncOp kernel) {
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(kernel.getLoc(), &kernel.front());
  auto spare =
      func::CallOp::create(builder, "jtg.is_spare_lane", builder.getI1Type());
  auto leave = scf::IfOp::create(builder, spare.getResult(0),
                                 /*withElseRegion=*/false);
  builder.setInsertionPoint(leave.thenYield());
  ExitOp::create(builder);
  builder.setInsertionPoint(kernel.front().getTerminator());
  func::CallOp::create(builder, "jtg.check_loops", TypeRange());
}

/// Mesa 22.3 inlines every call, and then takes seconds for each few thousand
/// operations.
void shareLargeFunctions(gpu::GPUFuncOp kernel) {
  constexpr int64_t largeKernel = 12000;
  constexpr int64_t largeFunction = 150;
  if (compileWeightOf(kernel) > largeKernel)
    shareCalls(kernel, [](func::CallOp call) {
      return compileWeightOf(call) > largeFunction;
    });
}

void addProbe(gpu::GPUModuleOp module, ModuleOp support, StringRef query,
              StringRef probe) {
  if (!module.lookupSymbol(query))
    return;
  for (auto holder : support.getOps<gpu::GPUModuleOp>())
    if (Operation *kernel = holder.lookupSymbol(probe))
      module.push_back(kernel->clone());
}

} // namespace

llvm::Error mlir::jtg::linkSupport(gpu::GPUModuleOp module) {
  auto support =
      parseSourceString<ModuleOp>(supportSource(), module.getContext());
  module.walk(replaceWithProduct);
  if (llvm::Error error = linkMath(module, chooseCallee, *support))
    return error;
  for (auto kernel : module.getOps<gpu::GPUFuncOp>())
    shareLargeFunctions(kernel);
  // The library's loops count too, so the watch is linked after it.
  SymbolTable symbols(module);
  for (auto kernel : module.getOps<gpu::GPUFuncOp>())
    if (runsLoops(kernel, symbols))
      watchLoops(kernel);
  if (llvm::Error error = linkMath(module, chooseCallee, *support))
    return error;
  addProbe(module, *support, device_query::fusesFloat,
           ::jtg::vulkan::floatProbe);
  addProbe(module, *support, device_query::fusesDouble,
           ::jtg::vulkan::doubleProbe);
  return llvm::Error::success();
}
