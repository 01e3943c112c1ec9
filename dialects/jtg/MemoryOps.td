// Arrays, pointers and tables.

include "dialects/jtg/Interfaces.td"
include "dialects/jtg/Types.td"
include "mlir/IR/SymbolInterfaces.td"

def JTG_TableOp : JTG_Op<"table", [Symbol]> {
  let summary = "Constant data";
  let description = [{
    ```mlir
    jtg.table @primes = dense<[2, 3, 5]> : tensor<3xi32>
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, ElementsAttr:$values);
  let assemblyFormat = "$sym_name `=` $values attr-dict";
  let hasVerifier = 1;
}

def JTG_GetTableOp : JTG_Op<"get_table", [
    Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Refers to a table";
  let description = [{
    The length is repeated here so that a kernel can be analysed by itself.

    ```mlir
    %primes = jtg.get_table @primes[3] : !jtg.array<i32, constant>
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$table,
                       ConfinedAttr<I32Attr, [IntNonNegative]>:$length);
  let results = (outs JTG_Memory:$result);
  let assemblyFormat = "$table `` `[` $length `]` attr-dict `:` type($result)";
}

def JTG_AllocOp : JTG_Op<"alloc"> {
  let summary = "Makes an array of a fixed length";
  let description = [{
    A private array starts as zeros each time this runs, as after Java's `new`.
    With a pointer result it is raw private or local storage, which starts
    undefined and stands at the top of its function.

    ```mlir
    %bins = jtg.alloc 4 : !jtg.array<f32, private>
    ```
  }];
  let arguments = (ins ConfinedAttr<I32Attr, [IntNonNegative]>:$length);
  let results = (outs Res<JTG_Memory, "", [MemAlloc<DefaultResource>]>:$result);
  let assemblyFormat = "$length attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def JTG_EmptyOp : JTG_Op<"empty", [Pure]> {
  let summary = "An array with no elements and no memory";
  let results = (outs JTG_ArrayType:$result);
  let assemblyFormat = "attr-dict `:` qualified(type($result))";
}

def JTG_CastOp : JTG_Op<"cast", [Pure,
    TypesMatchWith<"the result is the operand without its space", "source",
      "result", "ArrayType::get(::llvm::cast<ArrayType>($_self).getElementType())">]> {
  let summary = "Forgets an array's space, so that it can meet other arrays";
  let description = [{
    ```mlir
    %any = jtg.cast %data : !jtg.array<f32, global>
    ```
  }];
  let arguments = (ins JTG_ArrayType:$source);
  let results = (outs JTG_ArrayType:$result);
  let assemblyFormat = "$source attr-dict `:` qualified(type($source))";
  let hasFolder = 1;
}

def JTG_SliceOp : JTG_Op<"slice", [Pure, AllTypesMatch<["source", "result"]>]> {
  let summary = "A part of an array, such as a row of a flattened matrix";
  let description = [{
    The offset and length are clamped to the source, so a slice never reaches
    outside it.

    ```mlir
    %row = jtg.slice %matrix[%start, %columns] : !jtg.array<f32, private>
    ```
  }];
  let arguments = (ins JTG_ArrayType:$source, I32:$offset, I32:$length);
  let results = (outs JTG_ArrayType:$result);
  let assemblyFormat = [{
    $source `[` $offset `,` $length `]` attr-dict `:` qualified(type($source))
  }];
}

def JTG_MemberOp : JTG_Op<"member", [Pure, InferTypeOpAdaptor]> {
  let summary = "One field or lane of every element, as an array of the same length";
  let description = [{
    `particles[i].mass`, where `mass` is the second field, is:

    ```mlir
    %masses = jtg.member %particles[1] : !jtg.array<!particle, global>
    %mass = jtg.load %masses[%i] : !jtg.array<f32, global>
    ```
  }];
  let arguments = (ins JTG_ArrayType:$source,
                       ConfinedAttr<I32Attr, [IntNonNegative]>:$position);
  let results = (outs JTG_ArrayType:$result);
  let assemblyFormat = [{
    $source `[` $position `]` attr-dict `:` qualified(type($source))
  }];
}

def JTG_RowOp : JTG_Op<"row", [Pure, InferTypeOpAdaptor]> {
  let summary = "One element of an array of vectors or fixed arrays, as an array";
  let description = [{
    The index is clamped to the source. A row of an empty array is empty.

    ```mlir
    %weights = jtg.row %all[%i] : !jtg.array<tensor<4xf32>, global>
    ```
  }];
  let arguments = (ins JTG_ArrayType:$source, I32:$index);
  let results = (outs JTG_ArrayType:$result);
  let assemblyFormat = [{
    $source `[` $index `]` attr-dict `:` qualified(type($source))
  }];
}

def JTG_AddressOp : JTG_Op<"address", [Pure]> {
  let summary = "The first element of an array parameter";
  let description = "Only the lowering creates it.";
  let arguments = (ins JTG_ArrayType:$array);
  let results = (outs JTG_PointerType:$result);
  let assemblyFormat = [{
    $array attr-dict `:` qualified(type($array)) `to` qualified(type($result))
  }];
}

def JTG_LengthOp : JTG_Op<"length", [Pure]> {
  let summary = "The number of elements in an array";
  let arguments = (ins JTG_ArrayType:$array);
  let results = (outs I32:$result);
  let assemblyFormat = "$array attr-dict `:` qualified(type($array))";
  let hasFolder = 1;
}

class JTG_AccessOp<string mnemonic, string valueType, list<Trait> traits = []>
    : JTG_Op<mnemonic, traits # [JTG_AccessOpInterface,
        DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let hasVerifier = 1;
  let hasFolder = 1;
  let extraClassDeclaration = "Type getValueType() { return " # valueType # "; }";
}

def JTG_Moved : AnyTypeOf<[JTG_Scalar,
    VectorOfLengthAndType<[2, 4, 8, 16], [I1, I8, I16, I32, I64, F32, F64]>]>;

def JTG_LoadOp : JTG_AccessOp<"load", "getType()"> {
  let summary = "Reads an element; faults on a bad index";
  let description = [{
    A vector result reads consecutive elements. Such an access is `unchecked`,
    and its address is a multiple of the vector's size.

    ```mlir
    %x = jtg.load %data[%i] : !jtg.array<f32, global>
    %v = jtg.load %data[%i] unchecked : !jtg.array<f32, global>, vector<4xf32>
    ```
  }];
  let arguments = (ins JTG_Memory:$memory, I32:$index, UnitAttr:$unchecked);
  let results = (outs JTG_Moved:$result);
  let builders = [OpBuilder<(ins "Value":$memory, "Value":$index,
                                 CArg<"bool", "false">:$unchecked)>];
  let assemblyFormat = [{
    $memory `[` $index `]` (`unchecked` $unchecked^)? attr-dict `:`
    custom<AccessTypes>(type($memory), type($result))
  }];
}

def JTG_StoreOp : JTG_AccessOp<"store", "getValue().getType()"> {
  let summary = "Writes an element; faults on a bad index";
  let description = [{
    ```mlir
    jtg.store %x, %data[%i] : !jtg.array<f32, global>
    ```
  }];
  let arguments = (ins JTG_Moved:$value, JTG_Memory:$memory, I32:$index,
                       UnitAttr:$unchecked);
  let assemblyFormat = [{
    $value `,` $memory `[` $index `]` (`unchecked` $unchecked^)? attr-dict `:`
    custom<AccessTypes>(type($memory), type($value))
  }];
}

def JTG_Updated : AnyTypeOf<[I32, I64, F32, F64]>;

class JTG_UpdateOp<string mnemonic, list<string> values>
    : JTG_AccessOp<mnemonic, "getType()", !foreach(value, values,
        TypesMatchWith<value # " has the type of the elements", "memory", value,
                       "::mlir::jtg::elementTypeOf($_self)">)>;

def JTG_AtomicOp : JTG_UpdateOp<"atomic", ["result", "value"]> {
  let summary = "Updates an element indivisibly, and gives its old value";
  let description = [{
    `min` and `max` are those of `java.lang.Math`.

    ```mlir
    %old = jtg.atomic add %one, %counts[%bin] : !jtg.array<i32, global>
    ```
  }];
  let arguments = (ins JTG_AtomicKind:$kind, JTG_Updated:$value,
                       JTG_Memory:$memory, I32:$index, UnitAttr:$unchecked);
  let results = (outs JTG_Updated:$result);
  let assemblyFormat = [{
    $kind $value `,` $memory `[` $index `]` (`unchecked` $unchecked^)? attr-dict
    `:` type($memory)
  }];
}

def JTG_CompareExchangeOp : JTG_UpdateOp<"cmpxchg", ["result", "expected", "value"]> {
  let summary = "Replaces an element if it is as expected, and gives its old value";
  let description = [{
    Floats are compared by their bits.

    ```mlir
    %old = jtg.cmpxchg %expected, %new, %cells[%i] : !jtg.array<i32, global>
    ```
  }];
  let arguments = (ins JTG_Updated:$expected, JTG_Updated:$value,
                       JTG_Memory:$memory, I32:$index, UnitAttr:$unchecked);
  let results = (outs JTG_Updated:$result);
  let assemblyFormat = [{
    $expected `,` $value `,` $memory `[` $index `]` (`unchecked` $unchecked^)?
    attr-dict `:` type($memory)
  }];
}
