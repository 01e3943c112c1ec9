#include "lib/emit/cpu/lanes/Functions.h"

#include "lib/emit/cpu/lanes/Body.h"

#include "llvm/IR/Module.h"

namespace mlir::jtg::cpu {

llvm::Function *addFunction(llvm::Module &module, const Twine &name,
                            InstructionSet set, llvm::FunctionType *type) {
  constexpr std::array levels{"x86-64", "x86-64-v3", "x86-64-v4"};
  auto *function = llvm::Function::Create(
      type, llvm::GlobalValue::InternalLinkage, name, module);
  function->addFnAttr("target-cpu", levels[static_cast<size_t>(set)]);
  function->addFnAttr("tune-cpu", "generic");

  function->addFnAttr("prefer-vector-width", "512");
  // A large frame must not step over the stack's guard page.
  function->addFnAttr("probe-stack", "inline-asm");
  // Windows may overwrite what lies below the stack pointer.
  function->addFnAttr(llvm::Attribute::NoRedZone);
  function->addFnAttr("no-builtins");
  function->setDoesNotThrow();
  llvm::BasicBlock::Create(module.getContext(), "", function);
  return function;
}

Ir callShared(LaneBuilder &b, const Twine &name, llvm::Type *result,
              ArrayRef<Ir> arguments,
              function_ref<void(LaneBuilder &, ArrayRef<Ir>)> write) {
  llvm::Module &module = *b.GetInsertBlock()->getModule();
  std::string symbol =
      llvm::formatv("{0}.{1}.x{2}", name, nameOf(b.set), b.lanes);
  llvm::Function *function = module.getFunction(symbol);
  if (!function) {
    auto types =
        llvm::map_to_vector(arguments, [](Ir each) { return each->getType(); });
    function = addFunction(module, symbol, b.set,
                           llvm::FunctionType::get(result, types, false));
    LaneBuilder inside(&function->front(), b.set, b.lanes);
    write(inside, SmallVector<Ir>(llvm::make_pointer_range(function->args())));
    promoteVariables(*function);
  }
  return b.CreateCall(function, arguments);
}

SmallVector<Ir> callLibrary(LaneBuilder &b, func::FuncOp callee,
                            SmallVector<Ir> arguments) {
  auto types = llvm::map_to_vector(callee.getResultTypes(), [&](Type type) {
    return b.vectorOf(convertType(b.getContext(), type));
  });
  if (b.lanes > 1)
    arguments.push_back(b.mask ? b.mask : b.keep(b.active()));
  auto write = [&](LaneBuilder &inside, ArrayRef<Ir> given) {
    if (inside.lanes > 1)
      inside.mask = given.back();
    Shapes shapes(callee, inside.lanes, /*speculates=*/false);
    SmallVector<Ir> results = Body(inside, shapes).emitFunction(callee, given);
    inside.CreateAggregateRet(results.data(), results.size());
  };
  Ir all = callShared(b, callee.getName(),
                      llvm::StructType::get(b.getContext(), types), arguments,
                      write);
  return llvm::map_to_vector<6>(
      llvm::seq(callee.getNumResults()),
      [&](unsigned i) { return b.CreateExtractValue(all, i); });
}

Ir addressOfTable(llvm::Module &module, TableOp table) {
  // The copies of one kernel's module may name their tables differently, so
  // LLVM's own uniquing of constants finds the global.
  auto values = cast<DenseElementsAttr>(table.getValues());
  std::string bytes;
  for (int64_t n = values.isSplat() ? values.size() : 1; n > 0; --n)
    llvm::append_range(bytes, values.getRawData());
  llvm::Constant *content = llvm::ConstantDataArray::getString(
      module.getContext(), bytes, /*AddNull=*/false);
  for (llvm::GlobalVariable &known : module.globals())
    if (known.getInitializer() == content)
      return &known;
  auto *global = new llvm::GlobalVariable(
      module, content->getType(), /*isConstant=*/true,
      llvm::GlobalValue::PrivateLinkage, content, table.getSymName());
  global->setAlignment(llvm::Align(sizeof(int64_t)));
  return global;
}

} // namespace mlir::jtg::cpu
