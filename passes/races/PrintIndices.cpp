#include "passes/Passes.h"
#include "passes/analysis/accesses/Sharing.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_PRINTINDICESPASS
#include "passes/Passes.h.inc"

static std::string report(const SharedAccess &access, IndexAnalysis &indices,
                          Sharing &sharing) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  const Polynomial &form = access.element.forms.front();
  indices.print(stream, form);
  if (form.content() > 1)
    stream << "; multiple of " << form.content();

  auto printStride = [&](StringRef along, std::optional<Polynomial> stride) {
    stream << "; " << along << " stride ";
    if (stride)
      indices.print(stream, *stride);
    else
      stream << "varies";
  };
  printStride("x", indices.strideAlong(form, 0U));
  if (auto loop = access.op->getParentOfType<LoopLikeOpInterface>())
    printStride("loop", indices.strideAlong(form, loop));

  std::optional<Assumptions> proof = sharing.proveApart(access, access);
  stream << (proof ? "; private" : "; shared");
  if (proof && !proof->empty())
    stream << " if " << describe(*proof, indices.getKernel());
  return text;
}

namespace {

struct PrintIndices : impl::PrintIndicesPassBase<PrintIndices> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    IndexAnalysis indices(getOperation());
    Sharing sharing(indices);
    for (const SharedAccess &access : sharing.getAccesses())
      emitRemark(access.op->getLoc()) << report(access, indices, sharing);
  }
};

} // namespace
} // namespace mlir::jtg
