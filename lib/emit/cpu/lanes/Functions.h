// The functions and tables of the LLVM module. Those that entry points share
// are made when they are first asked for.

#ifndef JTG_LIB_EMIT_CPU_LANES_FUNCTIONS_H
#define JTG_LIB_EMIT_CPU_LANES_FUNCTIONS_H

#include "dialects/jtg/Dialect.h"
#include "lib/emit/cpu/builders/LaneBuilder.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::jtg::cpu {

/// An empty function that may use the instructions of `set`. It has one block.
llvm::Function *addFunction(llvm::Module &module, const Twine &name,
                            InstructionSet set, llvm::FunctionType *type);

/// Calls the function of this name, which `write` fills in if it is new. It has
/// the types of `arguments`, and is for the instruction set and lanes of `b`.
Ir callShared(LaneBuilder &b, const Twine &name, llvm::Type *result,
              ArrayRef<Ir> arguments,
              function_ref<void(LaneBuilder &, ArrayRef<Ir>)> write);

/// The results of a function of the math library, for the active lanes.
SmallVector<Ir> callLibrary(LaneBuilder &b, func::FuncOp callee,
                            SmallVector<Ir> arguments);

Ir addressOfTable(llvm::Module &module, TableOp table);

} // namespace mlir::jtg::cpu

#endif // JTG_LIB_EMIT_CPU_LANES_FUNCTIONS_H
