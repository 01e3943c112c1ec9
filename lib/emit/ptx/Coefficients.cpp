#include "lib/emit/ptx/Coefficients.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/NVPTXAddrSpace.h"

namespace mlir::jtg {

/// More would not fit the cache for constant memory.
static constexpr size_t maxCoefficients = 256;

static bool fitsInstruction(const llvm::ConstantFP &number) {
  return number.getValue().bitcastToAPInt().countr_zero() >= 32;
}

void storeCoefficients(llvm::Module &module) {
  llvm::Function *fma = module.getFunction("llvm.fma.f64");
  if (!fma)
    return;
  llvm::MapVector<llvm::Constant *, llvm::SmallVector<llvm::Use *>> uses;
  for (llvm::User *call : fma->users())
    for (llvm::Use &operand : call->operands())
      if (auto *number = llvm::dyn_cast<llvm::ConstantFP>(operand);
          number && !fitsInstruction(*number))
        uses[number].push_back(&operand);
  if (uses.empty() || uses.size() > maxCoefficients)
    return;

  llvm::Type *element = fma->getReturnType();
  auto *type = llvm::ArrayType::get(element, uses.size());
  auto *table = new llvm::GlobalVariable(
      module, type, /*isConstant=*/true, llvm::GlobalValue::InternalLinkage,
      llvm::ConstantArray::get(type, llvm::to_vector(uses.keys())),
      "math.coefficients", nullptr, llvm::GlobalValue::NotThreadLocal,
      llvm::NVPTXAS::ADDRESS_SPACE_CONST, /*isExternallyInitialized=*/true);
  unsigned position = 0;
  for (const auto &[number, operands] : uses) {
    for (llvm::Use *operand : operands) {
      llvm::IRBuilder<> builder(
          llvm::cast<llvm::Instruction>(operand->getUser()));
      operand->set(builder.CreateLoad(
          element, builder.CreateConstGEP1_32(element, table, position)));
    }
    ++position;
  }
}

} // namespace mlir::jtg
