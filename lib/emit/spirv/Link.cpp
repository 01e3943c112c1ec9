// Copies into a module the support functions and the math library's bodies that
// its kernels reach.

#include "lib/emit/spirv/Prepare.h"
#include "runtime/vulkan/Convention.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"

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

/// The library's name for an op that needs it, else nothing.
StringRef libraryNameOf(Operation *op) {
  StringRef name = op->getName().stripDialect();
  return llvm::StringSwitch<StringRef>(name)
      .Case("divf", "divide")
      .Case("remf", "fmod")
      .Case("powf", "pow")
      .Cases({"sqrt", "cbrt", "fma", "hypot", "remainder"}, name)
      .Cases({"sin", "cos", "tan", "asin", "acos", "atan", "atan2"}, name)
      .Cases({"sinh", "cosh", "tanh", "exp", "exp2", "expm1"}, name)
      .Cases({"log", "log2", "log10", "log1p"}, name)
      .Default({});
}

bool hasFastPath(StringRef name) {
  return name == "divide" || name == "sqrt" || name == "fma";
}

/// Whether `fastMath` has lifted the rules for this op.
bool mayBeLoose(Operation *op) {
  auto flagged = dyn_cast<arith::ArithFastMathInterface>(op);
  return flagged && flagged.getFastMathFlagsAttr() &&
         flagged.getFastMathFlagsAttr().getValue() !=
             arith::FastMathFlags::none;
}

/// Dividing by a power of two is multiplying by another.
bool replaceWithProduct(Operation *op) {
  auto division = dyn_cast<arith::DivFOp>(op);
  FloatAttr divisor;
  if (!division || !matchPattern(division.getRhs(), m_Constant(&divisor)))
    return false;
  APFloat inverse = divisor.getValue();
  if (!divisor.getValue().getExactInverse(&inverse))
    return false;
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  Value factor = arith::ConstantOp::create(
      builder, builder.getFloatAttr(division.getType(), inverse));
  op->replaceAllUsesWith(
      arith::MulFOp::create(builder, division.getLhs(), factor));
  op->erase();
  return true;
}

void replaceWithCalls(FunctionOpInterface function) {
  // The library's `divide` and `sqrt` correct the device's own results.
  bool startsFromGuess = isa<func::FuncOp>(function) &&
                         hasFastPath(function.getName().rsplit('_').first);
  function.walk([&](Operation *op) {
    StringRef name = libraryNameOf(op);
    if (name.empty() || replaceWithProduct(op))
      return;
    std::string callee = llvm::formatv(
        "{0}_f{1}", name, op->getResult(0).getType().getIntOrFloatBitWidth());
    if (hasFastPath(name)) {
      if (startsFromGuess || mayBeLoose(op))
        return;
      callee = "jtg." + callee;
    }
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    op->replaceAllUsesWith(func::CallOp::create(
        builder, callee, op->getResultTypes(), op->getOperands()));
    op->erase();
  });
}

class Linker {
public:
  Linker(gpu::GPUModuleOp module, StringRef libraryPath)
      : module(module), symbols(module), libraryPath(libraryPath),
        support(parseSourceString<ModuleOp>(supportSource(),
                                            module.getContext())) {}

  llvm::Error run() {
    for (auto kernel : llvm::to_vector(module.getOps<gpu::GPUFuncOp>())) {
      replaceWithCalls(kernel);
      if (llvm::Error error = resolveUses(kernel, *support))
        return error;
      if (runsLoops(kernel))
        if (llvm::Error error = watchLoops(kernel))
          return error;
    }
    addProbe(device_query::fusesFloat, ::jtg::vulkan::floatProbe);
    addProbe(device_query::fusesDouble, ::jtg::vulkan::doubleProbe);
    return llvm::Error::success();
  }

private:
  /// Copies in what `user` refers to. It is a kernel, or came from `origin`.
  llvm::Error resolveUses(Operation *user, ModuleOp origin) {
    SmallVector<Operation *> uses;
    user->walk([&](Operation *op) {
      if (isa<func::CallOp>(op) ||
          (isa<GetTableOp>(op) && origin != support.get()))
        uses.push_back(op);
    });
    for (Operation *use : uses) {
      if (auto table = dyn_cast<GetTableOp>(use)) {
        table.setTable(importTable(origin, table.getTable()));
        continue;
      }
      if (llvm::Error error =
              importFunction(cast<func::CallOp>(use).getCallee()))
        return error;
    }
    return llvm::Error::success();
  }

  /// Gives the table's name here, where a kernel's own may have taken its
  /// first.
  StringAttr importTable(ModuleOp origin, StringRef name) {
    StringAttr &imported = tables[name];
    if (!imported)
      imported = symbols.insert(origin.lookupSymbol(name)->clone());
    return imported;
  }

  llvm::Error importFunction(StringRef name) {
    if (Operation *present = symbols.lookup(name)) {
      if (isa<func::FuncOp>(present))
        return llvm::Error::success();
      return llvm::createStringError("the math library needs the name '" +
                                     name + "'; rename the kernel or table");
    }
    bool isSupport = name.starts_with("jtg.");
    if (!isSupport && !library && llvm::sys::fs::exists(libraryPath))
      library = parseSourceFile<ModuleOp>(libraryPath, module.getContext());
    ModuleOp origin = isSupport ? *support : *library;
    if (!origin)
      return llvm::createStringError("cannot read the math library '" +
                                     libraryPath + "'; reinstall jtg");
    auto found = origin.lookupSymbol<func::FuncOp>(name);
    if (!found)
      return llvm::createStringError("the math library '" + libraryPath +
                                     "' has no function '" + name + "'");
    func::FuncOp copy = found.clone();
    symbols.insert(copy);
    if (!isSupport)
      replaceWithCalls(copy);
    return resolveUses(copy, origin);
  }

  bool runsLoops(Operation *function) {
    auto findLoop = [&](Operation *op) {
      auto call = dyn_cast<func::CallOp>(op);
      bool loops = isa<LoopLikeOpInterface>(op) ||
                   (call && runsLoops(symbols.lookup(call.getCallee())));
      return loops ? WalkResult::interrupt() : WalkResult::advance();
    };
    return function->walk(findLoop).wasInterrupted();
  }

  llvm::Error watchLoops(gpu::GPUFuncOp kernel) {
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
    return resolveUses(kernel, *support);
  }

  void addProbe(StringRef query, StringRef probe) {
    if (!symbols.lookup(query))
      return;
    for (auto holder : support->getOps<gpu::GPUModuleOp>())
      if (Operation *kernel = holder.lookupSymbol(probe))
        symbols.insert(kernel->clone());
  }

  gpu::GPUModuleOp module;
  SymbolTable symbols;
  StringRef libraryPath;
  OwningOpRef<ModuleOp> support;
  OwningOpRef<ModuleOp> library;
  llvm::StringMap<StringAttr> tables;
};

} // namespace

llvm::Error mlir::jtg::linkSupport(gpu::GPUModuleOp module,
                                   StringRef softMathLibrary) {
  return Linker(module, softMathLibrary).run();
}
