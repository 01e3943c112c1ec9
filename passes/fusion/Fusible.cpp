#include "dialects/jtg/Hidden.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/fusion/Fusion.h"

namespace mlir::jtg {

/// A longer kernel would gain little, and would swell its bundle.
static constexpr int mostFusibleOperations = 300;

bool isFusible(KernelOp kernel) {
  int operations = 0;
  kernel.walk([&](Operation *) { ++operations; });
  auto isPlain = [&](BlockArgument each) {
    return !isa<ImageType, SamplerType>(each.getType()) &&
           !kernel.getArgAttr(each.getArgNumber(), hidden::identity);
  };
  return operations <= mostFusibleOperations &&
         kernel.getBody().hasOneBlock() && !kernel.getUnoptimized() &&
         !kernel.getUnchecked() && !kernel.getOpenclAttributes() &&
         !kernel.observesGroup() && !communicates(kernel) &&
         contains<GlobalIdOp>(kernel) &&
         !contains<PrintfOp, WorkDimOp, CallOpInterface>(kernel) &&
         llvm::all_of(kernel.getArguments(), isPlain);
}

std::string fusibleFormOf(KernelOp kernel) {
  if (!isFusible(kernel))
    return "";
  OwningOpRef<KernelOp> bare = kernel.clone();
  (*bare)->setDiscardableAttrs(ArrayRef<NamedAttribute>());
  for (unsigned position = 0; position < bare->getNumArguments(); ++position)
    bare->removeArgAttr(position, hidden::staticState);
  SetVector<Operation *> members;
  kernel.walk([&](GetTableOp use) {
    members.insert(
        SymbolTable::lookupNearestSymbolFrom(use, use.getTableAttr()));
  });
  members.insert(*bare);

  std::string text;
  llvm::raw_string_ostream stream(text);
  for (Operation *member : members) {
    member->print(stream, OpPrintingFlags().assumeVerified().useLocalScope());
    stream << '\n';
  }
  constexpr size_t mostBytes = 32 << 10;
  return text.size() <= mostBytes ? text : "";
}

} // namespace mlir::jtg
