// From the prepared device form to the spirv dialect, op for op.

#ifndef JTG_LIB_EMIT_SPIRV_TRANSLATE_H
#define JTG_LIB_EMIT_SPIRV_TRANSLATE_H

#include "dialects/jtg/Dialect.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

namespace mlir::jtg {

/// The `spirv.module` being built, and the globals that its functions share.
class SpirVModule {
public:
  explicit SpirVModule(Location location);

  spirv::ModuleOp get() const { return *module; }
  /// For functions and entry points, which follow the globals.
  OpBuilder atEnd() const { return OpBuilder::atBlockEnd(get().getBody()); }

  /// Each of these makes its global on first use.
  spirv::SpecConstantOp specConstant(unsigned id, TypedAttr byDefault);
  spirv::GlobalVariableOp builtIn(spirv::BuiltIn which);
  spirv::GlobalVariableOp variable(const Twine &name, Type pointee,
                                   spirv::StorageClass storage);

  /// Declares the capabilities that the finished module uses.
  void declareCapabilities();

private:
  OpBuilder afterGlobals() const;

  OwningOpRef<spirv::ModuleOp> module;
  llvm::StringMap<Operation *> globals;
  Operation *lastGlobal = nullptr;
};

/// Adds a `gpu.func` or a `func.func`. Reports an op that has no translation.
LogicalResult translateFunction(FunctionOpInterface function,
                                SpirVModule &target);

/// The type that carries a value. A global pointer is its 64-bit address, and a
/// vector of more than four elements is packed into 32-bit words.
Type spirVTypeOf(Type type);

Value spirVConstant(ImplicitLocOpBuilder &builder, TypedAttr value);

/// Translates an op without effects or regions. Gives null for any other.
Value translateArithmetic(ImplicitLocOpBuilder &builder, Operation *op,
                          ValueRange operands);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_SPIRV_TRANSLATE_H
