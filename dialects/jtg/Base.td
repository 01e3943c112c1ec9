#ifndef JTG_BASE_TD
#define JTG_BASE_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def JTG_Dialect : Dialect {
  let name = "jtg";
  let cppNamespace = "::mlir::jtg";
  let summary = "GPU kernels with Java's semantics";
  let description = [{
    The parts of a kernel that upstream dialects cannot say: arrays that know
    their length, operations that may fault, and the caller's grid. Arithmetic
    and control flow are `arith`, `math`, `scf` and `cf`; helpers are `func`.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
  let hasRegionArgAttrVerify = 1;
  let extraClassDeclaration = [{
    void registerAttributes();
  }];
}

class JTG_Op<string mnemonic, list<Trait> traits = []>
    : Op<JTG_Dialect, mnemonic, traits>;

#endif // JTG_BASE_TD
