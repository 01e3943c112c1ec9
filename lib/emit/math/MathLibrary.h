// Links the math library, which the build compiles from `jtg.lib.SoftMath`.

#ifndef JTG_LIB_EMIT_MATH_MATHLIBRARY_H
#define JTG_LIB_EMIT_MATH_MATHLIBRARY_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/Error.h"

namespace mlir::jtg {

/// Starts the symbol of each linked function, as in `math.sin_f64`. No
/// kernel's symbol has a dot.
inline constexpr StringLiteral mathPrefix = "math.";

/// Gives the symbol of the function to call in place of `op`, or "" to keep it.
using ChooseCallee = function_ref<std::string(Operation *op)>;

/// The symbol of the library's `function` for the type of `op`.
std::string mathSymbol(StringRef function, Operation *op);

/// Chooses the library for the ops that every target takes from it, and for the
/// exact ops with these C names, which a target lacks.
std::string chooseMath(Operation *op, ArrayRef<StringRef> lacking = {});

/// Whether a division or a square root stays the device's own, because it is
/// the estimate that the library's `divide` or `sqrt` corrects.
bool isEstimate(Operation *op);

/// Replaces the chosen ops with calls, and copies in each function that is
/// called, before its callers. Those come from `support` if it defines them,
/// and else from the library, which is decoded only then.
llvm::Error linkMath(gpu::GPUModuleOp module, ChooseCallee choose,
                     ModuleOp support = {});

/// Whether a function is better not inlined: it is a large helper, or one of
/// the library's that handles rare arguments.
bool staysCall(func::FuncOp function);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_MATH_MATHLIBRARY_H
