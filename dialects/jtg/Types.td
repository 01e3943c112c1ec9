#ifndef JTG_TYPES_TD
#define JTG_TYPES_TD

include "dialects/jtg/Attributes.td"

def JTG_Scalar : AnyTypeOf<[I1, I8, I16, I32, I64, F32, F64], "Java primitive">;
def JTG_Integer : AnyTypeOf<[I32, I64]>;
def JTG_Float : AnyTypeOf<[F32, F64]>;

def JTG_ArrayType : TypeDef<JTG_Dialect, "Array"> {
  let mnemonic = "array";
  let summary = "array";
  let description = [{
    A reference to a run of elements, with its length. Without a space it may
    refer to any memory, and the compiler works out which.

    ```mlir
    !jtg.array<f32, global>
    !jtg.array<i8>
    ```
  }];
  let parameters = (ins JTG_Scalar:$elementType,
                        DefaultValuedParameter<"Space", "Space::Any">:$space);
  let builders = [
    TypeBuilderWithInferredContext<(ins "Type":$elementType,
                                        CArg<"Space", "Space::Any">:$space), [{
      return $_get(elementType.getContext(), elementType, space);
    }]>
  ];
  let assemblyFormat = "`<` $elementType (`,` $space^)? `>`";
}

def JTG_PointerType : TypeDef<JTG_Dialect, "Pointer"> {
  let mnemonic = "ptr";
  let summary = "pointer";
  let description = [{
    The address of elements in one space. It has no length, so no access through
    it is checked. Lowering turns arrays into pointers.
  }];
  let parameters = (ins JTG_Scalar:$elementType, "Space":$space);
  let builders = [
    TypeBuilderWithInferredContext<(ins "Type":$elementType, "Space":$space), [{
      return $_get(elementType.getContext(), elementType, space);
    }]>
  ];
  let assemblyFormat = "`<` $elementType `,` $space `>`";
  let genVerifyDecl = 1;
}

def JTG_Memory : AnyTypeOf<[JTG_ArrayType, JTG_PointerType]>;

#endif // JTG_TYPES_TD
