// Helpers that stay functions in the device form.

#ifndef JTG_DIALECTS_UTILS_HELPERS_H
#define JTG_DIALECTS_UTILS_HELPERS_H

#include "dialects/jtg/Dialect.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::jtg {

/// Starts the symbol of each. No kernel's symbol has a dot.
inline constexpr StringLiteral helperPrefix = "helper.";

/// About how long a driver takes to compile `op`, in operations. It includes
/// the functions that `op` calls, as if they were inlined.
int64_t compileWeightOf(Operation *op);

/// Leaves each block with one call of each function that `wanted` picks, in a
/// loop whose iterations run the code between the original calls in turn:
///
///   a = f(x);               for (step = 0; step < 2; step++) {
///   b = f(a + 1);     ->      argument = step == 0 ? x : result + 1;
///                             result = f(argument);
///                           }
///
/// It is for targets that inline every call, or have none.
void shareCalls(FunctionOpInterface function,
                function_ref<bool(func::CallOp)> wanted);

} // namespace mlir::jtg

#endif // JTG_DIALECTS_UTILS_HELPERS_H
