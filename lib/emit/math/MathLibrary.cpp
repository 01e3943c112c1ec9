#include "lib/emit/math/MathLibrary.h"

#include "dialects/jtg/Dialect.h"
#include "dialects/jtg/NativeOps.h"
#include "dialects/utils/Helpers.h"
#include "lib/Embedded.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/AsmState.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::jtg {
namespace {

/// The library's file. A kernel needs little of it, so a function's body is
/// decoded when it is asked for.
class LibraryFile {
public:
  explicit LibraryFile(MLIRContext *context)
      : config(context, /*verifyAfterParse=*/false),
        reader({::jtg::embedded::mathLibrary(), "the math library"}, config,
               /*lazyLoad=*/true) {
    auto readAtOnce = [](Operation *op) { return isa<ModuleOp>(op); };
    if (failed(reader.readTopLevel(&content, readAtOnce)))
      llvm::report_fatal_error("the math library cannot be decoded");
    module = cast<ModuleOp>(content.front());
  }
  LibraryFile(const LibraryFile &) = delete;
  LibraryFile &operator=(const LibraryFile &) = delete;
  ~LibraryFile() {
    std::ignore = reader.finalize([](Operation *) { return false; });
  }

  /// Null if there is no such function or table.
  Operation *copyOf(StringRef symbol) {
    Operation *found = module.lookupSymbol(symbol);
    if (!found ||
        (reader.isMaterializable(found) && failed(reader.materialize(found))))
      return nullptr;
    return found->clone();
  }

private:
  ParserConfig config;
  Block content;
  BytecodeReader reader;
  ModuleOp module;
};

class Linker {
public:
  Linker(gpu::GPUModuleOp module, ChooseCallee choose, ModuleOp support)
      : symbols(module), choose(choose), support(support) {}

  llvm::Error link(FunctionOpInterface function) {
    function.walk([&](Operation *op) {
      std::string callee = choose(op);
      if (callee.empty())
        return;
      ImplicitLocOpBuilder builder(op->getLoc(), op);
      op->replaceAllUsesWith(func::CallOp::create(
          builder, callee, op->getResultTypes(), op->getOperands()));
      op->erase();
    });
    SmallVector<func::CallOp> calls;
    function.walk([&](func::CallOp call) { calls.push_back(call); });
    for (func::CallOp call : calls)
      if (llvm::Error error = resolve(call, function))
        return error;
    return llvm::Error::success();
  }

private:
  /// No format could take this kernel, so it is an error even in a bundle.
  static llvm::Error fail(func::CallOp call, const Twine &why) {
    emitError(call.getLoc(), why);
    return llvm::createStringError("the math library cannot be linked");
  }

  llvm::Error resolve(func::CallOp call, Operation *caller) {
    StringRef symbol = call.getCallee();
    auto callee = symbols.lookup<func::FuncOp>(symbol);
    bool isNew = !callee;
    if (isNew && !symbol.starts_with(mathPrefix)) {
      callee = support.lookupSymbol<func::FuncOp>(symbol).clone();
    } else if (isNew) {
      if (!file)
        file.emplace(call.getContext());
      callee = copyFromLibrary(symbol);
    }
    if (callee && isNew)
      symbols.insert(callee, caller->getIterator());
    if (!callee || callee.getFunctionType() != call.getCalleeType())
      return fail(call, "the math library has no function '" +
                            symbol.drop_front(mathPrefix.size()) + "' with " +
                            Twine(call.getNumOperands()) + " operands");
    return isNew ? link(callee) : llvm::Error::success();
  }

  func::FuncOp copyFromLibrary(StringRef symbol) {
    auto function = cast_if_present<func::FuncOp>(
        file->copyOf(symbol.drop_front(mathPrefix.size())));
    if (!function)
      return nullptr;
    function.setName(symbol);
    function.setPrivate();
    function.walk([&](GetTableOp use) {
      // A kernel's own table may have the name, and then the copy gets another.
      StringAttr &table = tables[use.getTable()];
      if (!table)
        table = symbols.insert(file->copyOf(use.getTable()),
                               symbols.getOp()->getRegion(0).front().begin());
      use.setTable(table);
    });
    return function;
  }

  SymbolTable symbols;
  ChooseCallee choose;
  ModuleOp support;
  std::optional<LibraryFile> file;
  llvm::StringMap<StringAttr> tables;
};

} // namespace

std::string mathSymbol(StringRef function, Operation *op) {
  return llvm::formatv("{0}{1}_{2}", mathPrefix, function,
                       op->getResult(0).getType());
}

std::string chooseMath(Operation *op, ArrayRef<StringRef> lacking) {
  if (auto call = dyn_cast<MathOp>(op))
    return mathSymbol(call.getFunction(), op);
  const NativeOp *native = findNativeOp(op);
  if (native && !native->isExact())
    return mathSymbol(native->function, op);
  return native && llvm::is_contained(lacking, native->name)
             ? mathSymbol(native->name, op)
             : "";
}

bool isEstimate(Operation *op) {
  StringRef caller = op->getParentOfType<FunctionOpInterface>().getName();
  return caller.starts_with("math.divide_") || caller.starts_with("math.sqrt_");
}

llvm::Error linkMath(gpu::GPUModuleOp module, ChooseCallee choose,
                     ModuleOp support) {
  module.getContext()->loadDialect<func::FuncDialect>();
  Linker linker(module, choose, support);
  for (auto function : llvm::to_vector(module.getOps<FunctionOpInterface>()))
    if (isa<gpu::GPUFuncOp>(function) ||
        function.getName().starts_with(helperPrefix))
      if (llvm::Error error = linker.link(function))
        return error;
  return llvm::Error::success();
}

bool staysCall(func::FuncOp function) {
  return function.getName().starts_with(helperPrefix) ||
         function.getName().drop_front(mathPrefix.size()).starts_with("rare");
}

} // namespace mlir::jtg
