#ifndef JTG_TYPES_TD
#define JTG_TYPES_TD

include "dialects/jtg/Attributes.td"

// `jtg-pack-halves` turns the two kinds of 16-bit float into `i16`.
def JTG_Scalar : AnyTypeOf<[I1, I8, I16, I32, I64, F16, BF16, F32, F64], "Java primitive">;
def JTG_Integer : AnyTypeOf<[I32, I64]>;
def JTG_Float : AnyTypeOf<[F32, F64]>;

def JTG_Element : Type<Or<[CPred<"::mlir::jtg::isElementType($_self)">,
                           F16.predicate, BF16.predicate]>,
                       "primitive, vector, fixed array or struct">;

def JTG_StructType : TypeDef<JTG_Dialect, "Struct"> {
  let mnemonic = "struct";
  let summary = "struct";
  let description = [{
    An element of an array parameter; no SSA value has this type. A field is a
    primitive (`ui16` for a `char`), a vector, a `tensor` for an array of a fixed
    length, or a struct.

    Fields lie in order, each at a multiple of its alignment, and the size is a
    multiple of the largest. `packed` lowers every field's alignment to 1, and
    `align` only raises one. A vector is aligned to its size, and three lanes take
    the room of four.

    ```mlir
    !jtg.struct<"Body", {position: vector<3xf32>, id: i32, weights: tensor<4xf32>}>
    !jtg.struct<"Header", packed, align 4, {tag: i8, length: i32 align 2}>
    ```
  }];
  let parameters = (ins "StringAttr":$name, "bool":$packed, "unsigned":$alignment,
                        ArrayRefParameter<"FieldAttr">:$fields);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def JTG_ArrayType : TypeDef<JTG_Dialect, "Array"> {
  let mnemonic = "array";
  let summary = "array";
  let description = [{
    A reference to a run of elements, with its length. Without a space it may
    refer to any memory, and the compiler works out which.

    ```mlir
    !jtg.array<f32, global>
    !jtg.array<i8>
    !jtg.array<vector<4xf32>, local>
    ```
  }];
  let parameters = (ins JTG_Element:$elementType,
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

def JTG_TileType : TypeDef<JTG_Dialect, "Tile"> {
  let mnemonic = "tile";
  let summary = "tile";
  let description = [{
    A two-dimensional block of numbers in the registers of a group's threads. Only the
    compiler's passes create it.
  }];
  let parameters = (ins JTG_Scalar:$elementType, "TileLayoutAttr":$layout);
  let assemblyFormat = "`<` $elementType `,` qualified($layout) `>`";
}

def JTG_ImageType : TypeDef<JTG_Dialect, "Image"> {
  let mnemonic = "image";
  let summary = "image";
  let description = [{
    A parameter whose texels are either read or written. Its size and format are
    known only at launch. The kinds are `1d`, `1d-array`, `1d-buffer`, `2d`,
    `2d-array`, `2d-mipmapped`, `2d-multisampled` and `3d`.

    ```mlir
    !jtg.image<"2d", read>
    !jtg.image<"2d-array", write>
    ```
  }];
  let parameters = (ins "ImageKind":$kind, "ImageAccess":$access);
  let assemblyFormat = "`<` $kind `,` $access `>`";
  let extraClassDeclaration = [{
    /// The size that bounds each coordinate.
    SmallVector<Property, 3> getAxes() const;
    /// The dimensions of the texture that it lies in: 2 or 3.
    unsigned getTextureRank() const;
    bool has(Property property) const;
  }];
}

def JTG_SamplerType : TypeDef<JTG_Dialect, "Sampler"> {
  let mnemonic = "sampler";
  let summary = "sampler";
  let description = "A parameter that says how to address and filter an image.";
}

def JTG_Memory : AnyTypeOf<[JTG_ArrayType, JTG_PointerType]>;

#endif // JTG_TYPES_TD
