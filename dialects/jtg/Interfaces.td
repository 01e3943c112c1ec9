#ifndef JTG_INTERFACES_TD
#define JTG_INTERFACES_TD

include "mlir/IR/OpBase.td"

def JTG_CheckedOpInterface : OpInterface<"CheckedOpInterface"> {
  let cppNamespace = "::mlir::jtg";
  let description = [{
    An operation that faults on bad operands, until it is marked `unchecked`.
  }];
  let methods = [
    InterfaceMethod<"Whether the check is gone.", "bool", "getUnchecked">,
    InterfaceMethod<"Removes or restores the check.", "void", "setUnchecked",
                    (ins "bool":$unchecked)>,
  ];
}

def JTG_AccessOpInterface
    : OpInterface<"AccessOpInterface", [JTG_CheckedOpInterface]> {
  let cppNamespace = "::mlir::jtg";
  let description = "A load, a store or an atomic update.";
  let methods = [
    InterfaceMethod<"The array or pointer.", "::mlir::OpOperand &",
                    "getMemoryMutable">,
    InterfaceMethod<"The position of the first element.",
                    "::mlir::OpOperand &", "getIndexMutable">,
    InterfaceMethod<"The type of what is moved.", "::mlir::Type",
                    "getValueType">,
  ];
  let extraClassDeclaration = [{
    ::mlir::Value getMemory() { return getMemoryMutable().get(); }
    ::mlir::Value getIndex() { return getIndexMutable().get(); }
  }];
}

#endif // JTG_INTERFACES_TD
