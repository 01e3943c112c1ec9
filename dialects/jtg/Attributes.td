#ifndef JTG_ATTRIBUTES_TD
#define JTG_ATTRIBUTES_TD

include "dialects/jtg/Base.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

// Each case is [C++ name, keyword].
class JTG_Enum<string name, string summary, list<list<string>> cases>
    : I32EnumAttr<name, summary, !foreach(i, !range(cases),
          I32EnumAttrCase<cases[i][0], i, cases[i][1]>)> {
  let cppNamespace = "::mlir::jtg";
}

def JTG_Space : JTG_Enum<"Space", "address space", [
  ["Any", "any"], ["Global", "global"], ["Constant", "constant"],
  ["Local", "local"], ["Private", "private"]]>;

def JTG_AtomicKind : JTG_Enum<"AtomicKind", "atomic update", [
  ["Add", "add"], ["Sub", "sub"], ["Exchange", "xchg"], ["Min", "min"],
  ["Max", "max"], ["And", "and"], ["Or", "or"], ["Xor", "xor"],
  ["FloatAdd", "fadd"]]>;

def JTG_FaultKind : JTG_Enum<"FaultKind", "kind of fault", [
  ["Bounds", "bounds"], ["Divisor", "divisor"], ["Null", "null"],
  ["Assertion", "assertion"], ["Exception", "exception"], ["Trap", "trap"]]>;

def JTG_ExprKind : JTG_Enum<"ExprKind", "launch expression", [
  ["Constant", "constant"], ["Scalar", "scalar"], ["Length", "length"],
  ["GlobalSize", "global_size"], ["LocalSize", "local_size"],
  ["Aligned", "aligned"], ["Disjoint", "disjoint"], ["Device", "device"],
  ["Add", "add"], ["Sub", "sub"], ["Mul", "mul"], ["FloorDiv", "floordiv"],
  ["FloorMod", "floormod"], ["Min", "min"], ["Max", "max"],
  ["Equal", "eq"], ["LessEqual", "le"]]>;

def JTG_SlotKind : JTG_Enum<"SlotKind", "argument of an entry point", [
  ["Value", "value"], ["Array", "array"], ["Image", "image"],
  ["Width", "width"], ["Height", "height"], ["Depth", "depth"],
  ["ChannelOrder", "channel_order"], ["ChannelType", "channel_type"],
  ["Length", "length"],
  ["Table", "table"], ["GlobalSize", "global_size"],
  ["GroupOffset", "group_offset"], ["WorkDim", "work_dim"],
  ["FaultRecord", "fault_record"], ["PrintBuffer", "print_buffer"],
  ["Computed", "computed"], ["Scratch", "scratch"]]>;

def JTG_Edges : JTG_Enum<"Edges", "treatment of a tile's edges", [
  ["Masked", "masked"], ["MaskedRuns", "masked_runs"], ["Peeled", "peeled"],
  ["Looped", "looped"]]>;

def JTG_HalfFormat : JTG_Enum<"HalfFormat", "format of 16-bit floats", [
  ["F16", "f16"], ["BF16", "bf16"]]>;

def JTG_Scope : JTG_Enum<"Scope", "set of work-items", [
  ["Subgroup", "subgroup"], ["Group", "group"]]>;

def JTG_ImageKind : JTG_Enum<"ImageKind", "kind of image", [
  ["D1", "1d"], ["D1Array", "1d-array"], ["D1Buffer", "1d-buffer"], ["D2", "2d"],
  ["D2Array", "2d-array"], ["D2Mipmapped", "2d-mipmapped"],
  ["D2Multisampled", "2d-multisampled"], ["D3", "3d"]]>;

def JTG_ImageAccess : JTG_Enum<"ImageAccess", "use of an image", [
  ["Read", "read"], ["Write", "write"]]>;

// jtg.lib.Texels numbers them likewise.
def JTG_Property : JTG_Enum<"Property", "property of an image or a sampler", [
  ["Width", "width"], ["Height", "height"], ["Depth", "depth"],
  ["Layers", "layers"], ["Levels", "levels"], ["Samples", "samples"],
  ["ChannelOrder", "channel_order"], ["ChannelType", "channel_type"],
  ["Normalized", "normalized"], ["Addressing", "addressing"], ["Filter", "filter"]]>;

class JTG_Attr<string name, string keyword> : AttrDef<JTG_Dialect, name> {
  let mnemonic = keyword;
}

def JTG_ExprAttr : JTG_Attr<"Expr", "expr"> {
  let summary = "An integer that the runtime can compute before a launch";
  let description = [{
    The arithmetic is that of the integers: nothing wraps. Truth is 1. Leaves
    name parameters by position: `scalar(p)`, `length(p)`, `global_size(d)`,
    `local_size(d)`, `aligned(p, bytes)` and `disjoint(p, q)`. `device(0)` is the
    number of compute units, and `device(1)` whether the device is a GPU.

    ```mlir
    #jtg.expr<le(global_size(0), length(1))>
    ```
  }];
  let parameters = (ins "ExprKind":$kind, "int64_t":$first, "int64_t":$second,
                        "ExprAttr":$lhs, "ExprAttr":$rhs);
  let builders = [
    AttrBuilder<(ins "ExprKind":$kind, "int64_t":$first,
                     CArg<"int64_t", "0">:$second), [{
      return $_get($_ctxt, kind, first, second, ExprAttr(), ExprAttr());
    }]>,
    AttrBuilderWithInferredContext<(ins "ExprKind":$kind, "ExprAttr":$lhs,
                                        "ExprAttr":$rhs), [{
      return $_get(lhs.getContext(), kind, 0, 0, lhs, rhs);
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    bool isLeaf() const { return !getLhs(); }
  }];
}

def JTG_ExprArrayAttr
    : TypedArrayAttrBase<JTG_ExprAttr, "list of launch expressions">;

def JTG_TileLayoutAttr : JTG_Attr<"TileLayout", "layout"> {
  let summary = "How the points of a two-dimensional tile are dealt out to threads";
  let description = [{
    The threads form a block of `width` by `height`, with ranks that run along
    dimension 0 first. Along each dimension a thread has a `run` of consecutive points,
    and the whole pattern `repeats`. So lane `e` of repeat `r` in thread `t` is point
    `(r * threads + t) * run + e`. A block of 1 by 1 is a tile of one thread's own.

    With a `strip`, the ranks of a subgroup cover only that many threads along
    dimension 0, and as many more along dimension 1.

    ```mlir
    #jtg.layout<threads <16> x <16>, run [4, 4], repeats [2, 2], strip 8>
    ```
  }];
  let parameters = (ins "ExprAttr":$width, "ExprAttr":$height,
                        ArrayRefParameter<"int32_t">:$run,
                        ArrayRefParameter<"int32_t">:$repeats,
                        DefaultValuedParameter<"int32_t", "0">:$strip);
  let assemblyFormat = [{
    `<` `threads` $width `x` $height `,` `run` ` ` `[` $run `]` `,` `repeats` ` ` `[` $repeats `]`
    (`,` `strip` $strip^)? `>`
  }];
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    ExprAttr getThreads(unsigned dimension) const {
      return dimension == 0 ? getWidth() : getHeight();
    }
    /// The points that one thread has along a dimension, and in all.
    int32_t getLanes(unsigned dimension) const {
      return getRun()[dimension] * getRepeats()[dimension];
    }
    int32_t getLanes() const { return getLanes(0) * getLanes(1); }
    /// The same threads, with one lane each along `dimension`.
    TileLayoutAttr reduced(unsigned dimension) const;
  }];
}

def JTG_FieldAttr : JTG_Attr<"Field", "field"> {
  let summary = "A field of a struct, with the least alignment that it asks for";
  let parameters = (ins "StringAttr":$name, "Type":$type,
                        DefaultValuedParameter<"unsigned", "1">:$alignment);
  let assemblyFormat = "custom<FieldName>($name) `` `:` $type (`align` $alignment^)?";
}

def JTG_SlotAttr : JTG_Attr<"Slot", "slot"> {
  let summary = "What the runtime passes as one argument of a `gpu.func`";
  let description = [{
    ```mlir
    gpu.func @k(%n: i32 {jtg.slot = #jtg.slot<length 1>}) kernel
    ```
  }];
  let parameters = (ins "SlotKind":$kind, "unsigned":$index);
  let assemblyFormat = "`<` $kind $index `>`";
}

#endif // JTG_ATTRIBUTES_TD
