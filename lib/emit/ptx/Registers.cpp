#include "lib/emit/ptx/Registers.h"

#include "passes/lower/EntryArguments.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

namespace mlir::jtg {

/// Enough for the loads of 16 turns to be under way at once.
static constexpr int32_t registersToGather = 128;
/// That is also a limit, which a longer kernel might need to pass.
static constexpr unsigned maxOperationsToGather = 256;

/// Whether the runtime may choose smaller groups to make room for registers.
static bool hasFreeGroups(gpu::GPUFuncOp kernel) {
  auto padded = kernel->getAttrOfType<DenseBoolArrayAttr>(paddedAxesAttribute);
  return padded && !padded.empty() && padded[0];
}

static bool readsBuffer(LoadOp load) {
  return load && spaceOf(load.getMemory().getType()) == Space::Global;
}

/// Whether `load` is `x[a[k]]`, perhaps clamped, in a counted loop.
static bool gathersInLoop(LoadOp load) {
  Value index = load.getIndex();
  if (auto clamp = index.getDefiningOp<arith::MinUIOp>())
    index = clamp.getLhs();
  return isa<scf::ForOp>(load->getParentOp()) && readsBuffer(load) &&
         index.getParentBlock() == load->getBlock() &&
         readsBuffer(index.getDefiningOp<LoadOp>());
}

static bool isShortGather(gpu::GPUFuncOp kernel) {
  unsigned operations = 0;
  bool gathers = false;
  bool hasArrays = false;
  kernel.walk([&](Operation *op) {
    ++operations;
    hasArrays |= isa<AllocOp>(op);
    if (auto load = dyn_cast<LoadOp>(op))
      gathers |= gathersInLoop(load);
  });
  return gathers && !hasArrays && operations <= maxOperationsToGather;
}

void budgetRegisters(gpu::GPUFuncOp kernel) {
  using NVVM::NVVMDialect;
  Builder builder(kernel);
  if (kernel->hasAttr(tiledAttribute)) {
    // Two groups of 256 leave a thread 128 registers.
    kernel->setAttr(NVVMDialect::getMinctasmAttrName(),
                    builder.getI32IntegerAttr(2));
    if (!kernel.getKnownBlockSize())
      kernel->setAttr(NVVMDialect::getMaxntidAttrName(),
                      builder.getDenseI32ArrayAttr({256, 1, 1}));
  } else if (hasFreeGroups(kernel) && isShortGather(kernel)) {
    kernel->setAttr(NVVMDialect::getMaxnregAttrName(),
                    builder.getI32IntegerAttr(registersToGather));
  }
}

} // namespace mlir::jtg
