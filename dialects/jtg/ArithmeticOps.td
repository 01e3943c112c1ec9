// The arithmetic in which Java differs from `arith`.

include "dialects/jtg/Interfaces.td"
include "dialects/jtg/Types.td"

class JTG_DivisionOp<string mnemonic> : JTG_Op<mnemonic, [
    SameOperandsAndResultType, JTG_CheckedOpInterface,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins JTG_Integer:$lhs, JTG_Integer:$rhs, UnitAttr:$unchecked);
  let results = (outs JTG_Integer:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs (`unchecked` $unchecked^)? attr-dict `:` type($result)
  }];
  let hasFolder = 1;
}

def JTG_DivOp : JTG_DivisionOp<"div"> {
  let summary = "Java's integer `/`: faults on zero, and `MIN / -1` wraps";
}

def JTG_RemOp : JTG_DivisionOp<"rem"> {
  let summary = "Java's integer `%`: faults on zero, and `MIN % -1` is 0";
}

def JTG_SaturateOp : JTG_Op<"saturate", [Pure]> {
  let summary = "Java's cast from a float to an integer";
  let description = [{
    Rounds towards zero, clamps to the result's range, and turns NaN into 0.

    ```mlir
    %n = jtg.saturate %x : f32 to i32
    ```
  }];
  let arguments = (ins JTG_Float:$source);
  let results = (outs JTG_Integer:$result);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
  let hasFolder = 1;
}

def JTG_WidenOp : JTG_Op<"widen", [Pure]> {
  let summary = "The `f32` that equals a 16-bit float";
  let description = [{
    A 16-bit float travels as its bits, since Java has no such type, nor have all devices.

    ```mlir
    %x = jtg.widen bf16 %bits
    ```
  }];
  let arguments = (ins JTG_HalfFormat:$format, I16:$bits);
  let results = (outs F32:$result);
  let assemblyFormat = "$format $bits attr-dict";
  let hasFolder = 1;
}

def JTG_NarrowOp : JTG_Op<"narrow", [Pure]> {
  let summary = "The bits of the nearest 16-bit float";
  let description = "Ties go to even. A NaN keeps only its sign.";
  let arguments = (ins JTG_HalfFormat:$format, F32:$source);
  let results = (outs I16:$result);
  let assemblyFormat = "$format $source attr-dict";
  let hasFolder = 1;
}

// The builtin table makes its ops from this where `math` has none.
class JTG_BinaryMathOp<string mnemonic, string what>
    : JTG_Op<mnemonic, [Pure, SameOperandsAndResultType]> {
  let summary = what;
  let arguments = (ins JTG_Float:$lhs, JTG_Float:$rhs);
  let results = (outs JTG_Float:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}
