// Kernels, their grid and their faults.

include "dialects/jtg/Interfaces.td"
include "dialects/jtg/Types.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"

def JTG_KernelOp : JTG_Op<"kernel", [
    FunctionOpInterface, IsolatedFromAbove, HasParent<"::mlir::ModuleOp">,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let summary = "The code of one work-item";
  let description = [{
    Parameters are primitives, images, samplers, or arrays in the global, constant
    or local space.
    A parameter is named by its SSA name, or by `jtg.name`. `jtg.unsigned` makes
    an `i16` a Java `char`, and `jtg.half = f16` or `bf16` the bits of such a float. A constant array marked `jtg.single` is a vector or a
    struct that the caller passes by value: it has one element.

    ```mlir
    jtg.kernel @scale(%by: f32, %data: !jtg.array<f32, global>) {
      %i = jtg.global_id 0
      %x = jtg.load %data[%i] : !jtg.array<f32, global>
      %y = arith.mulf %x, %by : f32
      jtg.store %y, %data[%i] : !jtg.array<f32, global>
      jtg.return
    }
    ```

    | Attribute | Meaning |
    |-|-|
    | `local_size` | the only group shape that the kernel runs with |
    | `fast_math` | float operations may be fused, regrouped and approximated |
    | `unoptimized` | the optimizer leaves the kernel alone |
    | `enabled_families`, `disabled_families` | the only families of rewrites that may run, and those that may not |
    | `vectorization` | `prefer` or `avoid` wide accesses |
    | `journaled`, `dumped` | the runtime journals its stages, or dumps its module, without being asked |
    | `unchecked` | no index or divisor is checked |
    | `assume_uniform` | the author vouches that whole groups reach each barrier |
    | `required_features` | what a device must have or be, such as `fp64` or `vendor:nvidia` |
    | `opencl_attributes` | text for `__attribute__((...))` in OpenCL C |
    | `specializes`, `entry`, `guard` | this is the entry point `entry` of another kernel, valid when `guard` holds |
    | `advice` | when it is also expected to be faster than the entry points after it |
    | `target` | the only target whose modules hold it |
    | `threads` | it is scheduled: it takes this many threads along the device's axes, whatever the caller's grid |
    | `follows` | it is no entry point of its own, but the next dispatch of the one before it |
    | `scratch` | the sizes in bytes of the memory that those dispatches share |
    | `registers` | how many registers a thread should be given |
    | `axes` | the dimension that each of the device's x, y and z axes runs |
  }];
  let arguments = (ins
    SymbolNameAttr:$sym_name,
    TypeAttrOf<FunctionType>:$function_type,
    OptionalAttr<DictArrayAttr>:$arg_attrs,
    OptionalAttr<DictArrayAttr>:$res_attrs,
    OptionalAttr<ConfinedAttr<DenseI32ArrayAttr, [
      DenseArrayCount<3>, DenseArrayStrictlyPositive<DenseI32ArrayAttr>]>>:$local_size,
    UnitAttr:$fast_math,
    UnitAttr:$unoptimized,
    OptionalAttr<StrArrayAttr>:$enabled_families,
    OptionalAttr<StrArrayAttr>:$disabled_families,
    OptionalAttr<StrAttr>:$vectorization,
    UnitAttr:$journaled,
    UnitAttr:$dumped,
    UnitAttr:$unchecked,
    UnitAttr:$assume_uniform,
    OptionalAttr<StrArrayAttr>:$required_features,
    OptionalAttr<StrArrayAttr>:$opencl_attributes,
    OptionalAttr<FlatSymbolRefAttr>:$specializes,
    OptionalAttr<StrAttr>:$entry,
    OptionalAttr<JTG_ExprArrayAttr>:$guard,
    OptionalAttr<JTG_ExprArrayAttr>:$advice,
    OptionalAttr<StrAttr>:$target,
    OptionalAttr<ConfinedAttr<JTG_ExprArrayAttr, [ArrayCount<3>]>>:$threads,
    UnitAttr:$follows,
    OptionalAttr<JTG_ExprArrayAttr>:$scratch,
    OptionalAttr<I32Attr>:$registers,
    OptionalAttr<DenseI32ArrayAttr>:$axes);
  let regions = (region MinSizedRegion<1>:$body);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "StringRef":$name, "TypeRange":$parameters)>];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    Region *getCallableRegion() { return &getBody(); }
    ArrayRef<Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ArrayRef<Type> getResultTypes() { return {}; }

    /// The parameter's name, or `argN` where it has none.
    std::string getParameterName(unsigned position);
    /// Adds to the conditions under which this entry point may run.
    void addGuard(ExprAttr condition);
    unsigned getDimensionOnAxis(unsigned axis);
    unsigned getAxisOfDimension(unsigned dimension);
    /// Whether the grouping of work-items shows in the result.
    bool observesGroup();
  }];
}

def JTG_ReturnOp : JTG_Op<"return", [
    Pure, Terminator, ReturnLike, HasParent<"KernelOp">]> {
  let summary = "Ends the work-item";
  let assemblyFormat = "attr-dict";
}

class JTG_GridOp<string mnemonic, string what, list<Trait> traits = []>
    : JTG_Op<mnemonic, traits # [Pure]> {
  let summary = what;
  let arguments = (ins
    ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<2>]>:$dimension);
  let results = (outs I32:$result);
  let assemblyFormat = "$dimension attr-dict";
}

def JTG_ObservesGroup : NativeOpTrait<"ObservesGroup"> {
  let cppNamespace = "::mlir::jtg";
}

def JTG_GlobalIdOp : JTG_GridOp<"global_id", "The work-item's place in the caller's grid">;
def JTG_GlobalSizeOp : JTG_GridOp<"global_size", "The size of the caller's grid">;
def JTG_LocalIdOp : JTG_GridOp<"local_id", "The work-item's place in its group", [JTG_ObservesGroup]>;
def JTG_LocalSizeOp : JTG_GridOp<"local_size", "The size of a group", [JTG_ObservesGroup]>;
def JTG_GroupIdOp : JTG_GridOp<"group_id", "The group's place in the grid", [JTG_ObservesGroup]>;
def JTG_NumGroupsOp : JTG_GridOp<"num_groups", "The number of groups", [JTG_ObservesGroup]>;

def JTG_ThreadIdOp : JTG_GridOp<"thread_id", "The thread's place in the device's grid"> {
  let description = [{
    Where the grid is padded or a thread runs several work-items, this differs
    from `jtg.global_id`. Only the compiler's passes create it.
  }];
}

def JTG_WorkDimOp : JTG_Op<"work_dim", [Pure]> {
  let summary = "How many dimensions the caller's grid has";
  let results = (outs I32:$result);
  let assemblyFormat = "attr-dict";
}

def JTG_LaunchValueOp : JTG_Op<"launch_value", [Pure]> {
  let summary = "The low 32 bits of an integer that the runtime computes for the launch";
  let description = [{
    Only the compiler's passes create it.

    ```mlir
    %aligned = jtg.launch_value #jtg.expr<aligned(1, 16)>
    ```
  }];
  let arguments = (ins JTG_ExprAttr:$expression);
  let results = (outs I32:$result);
  let assemblyFormat = "qualified($expression) attr-dict";
}

def JTG_BarrierOp : JTG_Op<"barrier", [JTG_ObservesGroup]> {
  let summary = "Waits for the whole group";
  let description = [{
    Every work-item of the group then sees what the others wrote before it, to
    local and to global memory.
  }];
  let assemblyFormat = "attr-dict";
}

def JTG_ShuffleOp : JTG_Op<"shuffle", [JTG_ObservesGroup]> {
  let summary = "Gives the value that another work-item offers";
  let description = [{
    `source` is a rank within the scope. Ranks run through a group with x fastest,
    and a subgroup is 32 consecutive ranks on every device. Where there is no such
    rank, a work-item gets its own value. As with a barrier, the whole group must
    reach it; unlike one, it orders no memory.

    ```mlir
    %theirs = jtg.shuffle subgroup %mine, %neighbour
    ```
  }];
  let arguments = (ins JTG_Scope:$scope, I32:$value, I32:$source);
  let results = (outs I32:$result);
  let assemblyFormat = "$scope $value `,` $source attr-dict";
}

def JTG_BallotOp : JTG_Op<"ballot", [JTG_ObservesGroup]> {
  let summary = "A bit for each rank in the subgroup, set where a condition holds";
  let description = [{
    As with `jtg.shuffle`, the whole group must reach it.

    ```mlir
    %ranks = jtg.ballot %isKept
    ```
  }];
  let arguments = (ins I1:$condition);
  let results = (outs I32:$result);
  let assemblyFormat = "$condition attr-dict";
}

def JTG_PrintfOp : JTG_Op<"printf"> {
  let summary = "Has the host print a line of text after the launch";
  let description = [{
    The format is a part of `java.util.Formatter`'s.

    ```mlir
    jtg.printf "%d: %.2f%n"(%i, %x) : i32, f32
    ```
  }];
  let arguments = (ins StrAttr:$format, Variadic<JTG_Scalar>:$values);
  let assemblyFormat = "$format `(` $values `)` attr-dict (`:` type($values)^)?";
}

def JTG_RawOp : JTG_Op<"raw", [JTG_ObservesGroup]> {
  let summary = "Calls a function whose body is OpenCL C text";
  let description = [{
    It confines the kernel to OpenCL. Nothing in it is checked, and it counts as
    reading and writing every array that it is given.

    ```mlir
    %y = jtg.raw "return a[0] * k;"(a: %a, k: %k) : (!jtg.array<f32, global>, f32) -> f32
    ```
  }];
  let arguments = (ins StrAttr:$code, StrArrayAttr:$names,
                       Variadic<AnyTypeOf<[JTG_Scalar, JTG_Memory]>>:$values);
  let results = (outs Optional<JTG_Scalar>:$result);
  let assemblyFormat = [{
    $code `` custom<NamedOperands>($names, $values) attr-dict `:`
    functional-type($values, results)
  }];
  let hasVerifier = 1;
}

def JTG_FenceOp : JTG_Op<"fence"> {
  let summary = "Orders this work-item's accesses as other work-items see them";
  let assemblyFormat = "attr-dict";
}

def JTG_AssertOp : JTG_Op<"assert", [
    MemoryEffects<[MemWrite<Resource<"::mlir::jtg::FaultResource">>]>]> {
  let summary = "Faults unless a condition holds";
  let description = [{
    A fault of the kind `bounds` may report an index and a length.

    ```mlir
    jtg.assert %positive, assertion "size must be positive"
    jtg.assert %inside, bounds "picture.width" [%x, %width]
    ```
  }];
  let arguments = (ins I1:$condition, JTG_FaultKind:$kind,
                       OptionalAttr<StrAttr>:$detail, Variadic<I32>:$reported);
  let builders = [OpBuilder<(ins "Value":$condition, "FaultKind":$kind,
                                 "StringAttr":$detail), [{
    build($_builder, $_state, condition, kind, detail, ValueRange());
  }]>];
  let assemblyFormat =
      "$condition `,` $kind ($detail^)? (`[` $reported^ `]`)? attr-dict";
  let hasVerifier = 1;
  let hasCanonicalizeMethod = 1;
}

def JTG_ThrowOp : JTG_Op<"throw", [Terminator]> {
  let summary = "Faults, and ends the block";
  let description = [{
    ```mlir
    jtg.throw exception "java.lang.IllegalStateException"
    ```
  }];
  let arguments = (ins JTG_FaultKind:$kind, OptionalAttr<StrAttr>:$detail);
  let assemblyFormat = "$kind ($detail^)? attr-dict";
  let hasVerifier = 1;
}

def JTG_ReportOp : JTG_Op<"report"> {
  let summary = "Writes the fault record, unless another work-item was first";
  let description = [{
    What a failed check lowers to. Its location is the line that the user sees. It names
    the work-item `item`, or else the thread's own.
  }];
  let arguments = (ins JTG_FaultKind:$kind, OptionalAttr<StrAttr>:$detail,
                       I32:$index, I32:$length, Variadic<I32>:$item);
  let assemblyFormat = [{
    $kind ($detail^)? `[` $index `,` $length `]` (`in` `(` $item^ `)`)? attr-dict
  }];
}

def JTG_FaultedOp : JTG_Op<"faulted"> {
  let summary = "Whether any work-item has written the fault record";
  let description = [{
    A loop that waits on an atomic tests this, since the work-item that it waits for
    may have faulted.
  }];
  let results = (outs I1:$result);
  let assemblyFormat = "attr-dict";
}

def JTG_RecordOp : JTG_Op<"record"> {
  let summary = "`jtg.report` in the device form";
  let description = [{
    `site` numbers the check within its entry point, from 1. If the record's
    first word is still 0, it becomes `site`, atomically, and the next five
    become the work-item's global id, the index and the length. In a helper, each
    call adds its own offset to the site.

    ```mlir
    jtg.record 1, %fault[%x, %y, %z, %index, %length] bounds "data" : !jtg.ptr<i32, global>
    ```
  }];
  let arguments = (ins ConfinedAttr<I32Attr, [IntPositive]>:$site,
                       JTG_PointerType:$record, I32:$x, I32:$y, I32:$z,
                       I32:$index, I32:$length, JTG_FaultKind:$kind,
                       OptionalAttr<StrAttr>:$detail, Optional<I32>:$site_offset);
  let assemblyFormat = [{
    $site (`+` $site_offset^)? `,` $record `[` $x `,` $y `,` $z `,` $index `,` $length `]` $kind
    ($detail^)? attr-dict `:` qualified(type($record))
  }];
}

def JTG_ExitOp : JTG_Op<"exit"> {
  let summary = "Ends the thread from inside structured control flow";
  let description = [{
    Only the compiler's passes create it, just before the terminator of an
    `scf.if` region, and never in a kernel with barriers.
  }];
  let assemblyFormat = "attr-dict";
}
