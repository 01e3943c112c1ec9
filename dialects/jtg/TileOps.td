// The ops that schedules are written in. Only the compiler's passes create them.

include "dialects/jtg/Interfaces.td"
include "dialects/jtg/Types.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

def JTG_TileMapOp : JTG_Op<"tile_map", [RecursiveMemoryEffects, SingleBlock]> {
  let summary = "Runs scalar code at each point of a tile";
  let description = [{
    The layout deals the points out to threads. The body gets the point's two
    coordinates and its element of each input, and yields an element of each result.
    Points run in any order or interleaving, so none may touch what another writes.

    Only the points below the two `limits` run. Elsewhere a result has any value.

    ```mlir
    %doubled = jtg.tile_map #layout limits(%columns, %rows) (%tile : !jtg.tile<f32, #layout>) -> !jtg.tile<f32, #layout> {
    ^bb0(%column: i32, %row: i32, %x: f32):
      %sum = arith.addf %x, %x : f32
      jtg.tile_yield %sum : f32
    }
    ```

    | `edges` | A thread's points, which are its *lanes* |
    |-|-|
    | `masked` | run in lock step, each under its own mask. |
    | `masked_runs` | do the same, and the limits are multiples of the layout's runs. |
    | `peeled` | run in lock step if all are below the limits, and otherwise in a loop. |
    | `looped` | always run in a loop, which keeps long code short. |
  }];
  let arguments = (ins JTG_TileLayoutAttr:$layout, JTG_Edges:$edges, I32:$limit0,
                       I32:$limit1, Variadic<JTG_TileType>:$inputs);
  let results = (outs Variadic<JTG_TileType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    $edges qualified($layout) `limits` `(` $limit0 `,` $limit1 `)`
    (`(` $inputs^ `:` type($inputs) `)`)? (`->` type($results)^)? $region attr-dict
  }];
  let hasRegionVerifier = 1;
}

def JTG_TileYieldOp : JTG_Op<"tile_yield", [
    Pure, Terminator, ParentOneOf<["TileMapOp", "ReplayOp"]>]> {
  let summary = "Ends the code of one point";
  let arguments = (ins Variadic<JTG_Scalar>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def JTG_TileReduceOp : JTG_Op<"tile_reduce", [Pure]> {
  let summary = "Combines each thread's lanes along one dimension";
  let description = [{
    The result has one lane for each thread along that dimension.

    ```mlir
    %partial = jtg.tile_reduce max %tile along 0 : !jtg.tile<f32, #whole> to !jtg.tile<f32, #partial>
    ```
  }];
  let arguments = (ins JTG_AtomicKind:$kind, JTG_TileType:$source,
                       ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<1>]>:$dimension);
  let results = (outs JTG_TileType:$result);
  let assemblyFormat = [{
    $kind $source `along` $dimension attr-dict `:` qualified(type($source)) `to`
    qualified(type($result))
  }];
  let hasVerifier = 1;
}

def JTG_TileContractOp : JTG_Op<"tile_contract", [
    AllTypesMatch<["sums", "result"]>, MemoryEffects<[MemRead]>]> {
  let summary = "Adds a product of bytes in local memory to a tile of `i32`";
  let description = [{
    From `offset` on, `columns` holds 64 bytes for each column of the tile, and `rows`
    64 for each row. Each point gains the dot product of its two. The whole group must
    reach it, and the layout must be that of `jtg.mma`.
  }];
  let arguments = (ins JTG_TileType:$sums, JTG_PointerType:$columns,
                       JTG_PointerType:$rows, I32:$offset,
                       UnitAttr:$unsigned_columns, UnitAttr:$unsigned_rows);
  let results = (outs JTG_TileType:$result);
  let assemblyFormat = [{
    $sums `,` $columns `,` $rows `[` $offset `]` attr-dict `:` qualified(type($sums))
    `,` qualified(type($columns)) `,` qualified(type($rows))
  }];
}

def JTG_MmaOp : JTG_Op<"mma"> {
  let summary = "Multiplies 8 by 64 bytes with 64 by 8 on a matrix unit";
  let description = [{
    A whole subgroup must reach it. Rank `r` gives quarter `r % 4` of row `r / 4` and of
    column `r / 4`. It holds the sums of row `r / 4` in columns `2 * (r % 4)` and the
    next, which wrap as Java's do.
  }];
  let arguments = (ins VectorOfLengthAndType<[16], [I8]>:$row,
                       VectorOfLengthAndType<[16], [I8]>:$column, I32:$first, I32:$second,
                       UnitAttr:$unsigned_row, UnitAttr:$unsigned_column);
  let results = (outs I32:$next_first, I32:$next_second);
  let assemblyFormat = [{
    $row `,` $column `,` $first `,` $second attr-dict `:` type($row) `,` type($column)
  }];
}

def JTG_CopyAsyncOp : JTG_Op<"copy_async"> {
  let summary = "Starts to copy 16 aligned bytes from global to local memory";
  let description = [{
    Only the first `count` elements are read, and the rest become zeros. They have
    arrived once a `jtg.await_copies` says so.
  }];
  let arguments = (ins Arg<JTG_Memory, "", [MemRead]>:$source, I32:$from,
                       Arg<JTG_PointerType, "", [MemWrite]>:$target, I32:$to, I32:$count);
  let assemblyFormat = [{
    $source `[` $from `]` `to` $target `[` $to `]` `count` $count attr-dict `:`
    type($source) `,` qualified(type($target))
  }];
}

def JTG_AwaitCopiesOp : JTG_Op<"await_copies"> {
  let summary = "Ends a batch of copies, and waits until at most `pending` batches are under way";
  let description = [{
    After the next barrier, `jtg.half_mma` sees what the others have brought, and what the
    thread has stored in local memory.
  }];
  let arguments = (ins ConfinedAttr<I32Attr, [IntNonNegative]>:$pending);
  let assemblyFormat = "$pending attr-dict";
}

def JTG_HandsOnSums : RangedTypesMatchWith<"the results are like the sums", "sums", "results",
                                           "$_self">;

def JTG_HalfMmaOp : JTG_Op<"half_mma", [JTG_HandsOnSums]> {
  let summary = "Starts to add a product of 16-bit floats in local memory to a tile of `f32`";
  let description = [{
    A whole group of 256 must reach it. The tile has 128 rows, and the layout
    `threads <4> x <64>, run [2, 1]`. It is one value, or later a thread's lanes.

    Each operand has 64 terms for each of its rows or columns, in blocks of 64 lines of 64
    elements that are aligned to 1,024 bytes. A line holds the terms of one row or column; or,
    if the operand is `transposed`, one term of each. Within line `l`, the run of 8 elements
    number `r` lies at `r ^ (l % 8)`. Row `64 * h + 8 * s + i` counts as `16 * s + 8 * h + i`.

    The operands must stay, and only another `jtg.half_mma` may take the sums, until a
    `jtg.await_mma` has seen it end.
  }];
  let arguments = (ins JTG_HalfFormat:$format, JTG_PointerType:$factors, I32:$columns,
                       I32:$rows, UnitAttr:$transposed_columns, UnitAttr:$transposed_rows,
                       Variadic<AnyTypeOf<[JTG_TileType, F32]>>:$sums);
  let results = (outs Variadic<AnyTypeOf<[JTG_TileType, F32]>>:$results);
  let assemblyFormat = [{
    $format $factors `[` $columns `,` $rows `]` `(` $sums `)` attr-dict `:`
    qualified(type($factors)) `,` type($sums)
  }];
}

def JTG_AwaitMmaOp : JTG_Op<"await_mma", [JTG_HandsOnSums]> {
  let summary = "Waits until at most `pending` products are under way, and hands on the sums";
  let arguments = (ins ConfinedAttr<I32Attr, [IntNonNegative]>:$pending,
                       Variadic<AnyTypeOf<[JTG_TileType, F32]>>:$sums);
  let results = (outs Variadic<AnyTypeOf<[JTG_TileType, F32]>>:$results);
  let assemblyFormat = "$pending `(` $sums `)` attr-dict `:` type($sums)";
}

def JTG_MaskedLoadOp : JTG_Op<"masked_load", [
    TypesMatchWith<"the result has the type of the elements", "memory", "result",
                   "::mlir::jtg::elementTypeOf($_self)">]> {
  let summary = "Reads an element if a mask is set, and otherwise gives any value";
  let description = [{
    ```mlir
    %x = jtg.masked_load %data[%i] if %inside : !jtg.array<f32, global>
    ```
  }];
  let arguments = (ins Arg<JTG_Memory, "", [MemRead]>:$memory, I32:$index, I1:$mask);
  let results = (outs JTG_Scalar:$result);
  let assemblyFormat = "$memory `[` $index `]` `if` $mask attr-dict `:` type($memory)";
}

def JTG_MaskedStoreOp : JTG_Op<"masked_store", [
    TypesMatchWith<"the value has the type of the elements", "memory", "value",
                   "::mlir::jtg::elementTypeOf($_self)">]> {
  let summary = "Writes an element if a mask is set";
  let arguments = (ins JTG_Scalar:$value, Arg<JTG_Memory, "", [MemWrite]>:$memory,
                       I32:$index, I1:$mask);
  let assemblyFormat = [{
    $value `,` $memory `[` $index `]` `if` $mask attr-dict `:` type($memory)
  }];
}

def JTG_ReplayOp : JTG_Op<"replay", [RecursiveMemoryEffects, SingleBlock]> {
  let summary = "Runs a work-item's checks, so that it faults as Java does";
  let description = [{
    A fault in the region names the work-item `(x, y, z)` and ends the thread. No
    barrier may follow.
  }];
  let arguments = (ins I32:$x, I32:$y, I32:$z);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "`(` $x `,` $y `,` $z `)` $region attr-dict";
}

def JTG_ScratchOp : JTG_Op<"scratch", [Pure]> {
  let summary = "Global memory that the dispatches of one entry point share";
  let description = [{
    It has as many bytes as the entry point's `scratch` attribute gives at `position`,
    and starts undefined.
  }];
  let arguments = (ins ConfinedAttr<I32Attr, [IntNonNegative]>:$position);
  let results = (outs JTG_PointerType:$result);
  let assemblyFormat = "$position attr-dict `:` qualified(type($result))";
}
