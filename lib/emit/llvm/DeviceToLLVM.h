// The part of the way from the device form to LLVM IR that its targets share.
// A target adds patterns for `gpu.func`, the grid, barriers and math functions.

#ifndef JTG_LIB_EMIT_LLVM_DEVICETOLLVM_H
#define JTG_LIB_EMIT_LLVM_DEVICETOLLVM_H

#include "dialects/jtg/Dialect.h"

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

/// How an LLVM target spells the memory model.
struct LLVMMemoryModel {
  unsigned globalSpace = 1;
  unsigned constantSpace = 2;
  unsigned localSpace = 3;
  unsigned privateSpace = 0;
  /// The `syncscope` of the whole device, and of one group.
  StringRef deviceScope = "device";
  StringRef groupScope = "workgroup";

  unsigned addressSpaceOf(Space space) const;
};

/// Converts `!jtg.ptr`, every `jtg` op of the device form but the math
/// functions, and `func`, `cf`, `arith` and `vector`. Run `lowerToBranches`
/// first. Tables and local storage become globals beside the function.
void populateDeviceToLLVMPatterns(LLVMTypeConverter &converter,
                                  RewritePatternSet &patterns,
                                  const LLVMMemoryModel &model);

/// Hides the math library's functions, and keeps the rare ones out of line.
void describeLinkedFunctions(gpu::GPUModuleOp module);

/// Turns `scf` into branches and each `jtg.exit` into a `gpu.return`.
LogicalResult lowerToBranches(Operation *module);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_LLVM_DEVICETOLLVM_H
