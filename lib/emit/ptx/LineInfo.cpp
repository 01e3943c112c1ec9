#include "lib/emit/ptx/LineInfo.h"

#include "dialects/jtg/Source.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/BinaryFormat/Dwarf.h"

namespace mlir::jtg {

/// A string in PTX ends at any quote, escaped or not.
static LLVM::DIFileAttr fileNamed(MLIRContext *context, StringRef file) {
  std::string name = file.str();
  llvm::replace(name, '"', '_');
  return LLVM::DIFileAttr::get(context, name, "");
}

static Frame innermostFrameOf(Operation *op) {
  SmallVector<Frame> frames = framesOf(op->getLoc());
  return frames.empty() ? Frame() : frames.front();
}

static void addLineInfo(LLVM::LLVMFuncOp kernel, LLVM::DICompileUnitAttr unit) {
  MLIRContext *context = kernel.getContext();
  auto fileOf = [&](const Frame &frame) {
    return fileNamed(context, frame.file);
  };
  auto locate = [&](const Frame &frame, Attribute scope) {
    Location line = FileLineColLoc::get(context, frame.file, frame.line, 0);
    return FusedLoc::get(context, {line}, scope);
  };
  Frame start = innermostFrameOf(kernel);
  auto subprogram = LLVM::DISubprogramAttr::get(
      context, DistinctAttr::create(UnitAttr::get(context)), unit,
      fileOf(start), kernel.getSymNameAttr(), kernel.getSymNameAttr(),
      fileOf(start), start.line, start.line,
      LLVM::DISubprogramFlags::Definition | LLVM::DISubprogramFlags::Optimized,
      LLVM::DISubroutineTypeAttr::get(context, llvm::dwarf::DW_CC_normal, {}),
      /*retainedNodes=*/{}, /*annotations=*/{});
  kernel->setLoc(locate(start, subprogram));
  kernel.getBody().walk([&](Operation *op) {
    Frame frame = innermostFrameOf(op);
    if (frame.file.empty())
      frame.file = start.file;
    op->setLoc(locate(frame, LLVM::DILexicalBlockFileAttr::get(
                                 subprogram, fileOf(frame), 0)));
  });
}

void addLineInfo(gpu::GPUModuleOp module) {
  MLIRContext *context = module.getContext();
  LLVM::DICompileUnitAttr unit;
  for (auto kernel : module.getOps<LLVM::LLVMFuncOp>()) {
    // The math library's code takes the line of its call.
    if (kernel.isExternal() || kernel.getLinkage() == LLVM::Linkage::Internal)
      continue;
    if (!unit)
      unit = LLVM::DICompileUnitAttr::get(
          DistinctAttr::create(UnitAttr::get(context)),
          llvm::dwarf::DW_LANG_Java,
          fileNamed(context, innermostFrameOf(kernel).file),
          StringAttr::get(context, "jtg"), /*isOptimized=*/true,
          LLVM::DIEmissionKind::DebugDirectivesOnly);
    addLineInfo(kernel, unit);
  }
}

} // namespace mlir::jtg
