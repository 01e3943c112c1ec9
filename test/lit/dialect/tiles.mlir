// RUN: jtg-opt %s | jtg-opt --mlir-print-local-scope | FileCheck %s
// RUN: jtg-opt %s --mlir-print-op-generic | jtg-opt --mlir-print-local-scope | FileCheck %s
// RUN: jtg-opt %s --emit-bytecode | jtg-opt --mlir-print-local-scope | FileCheck %s

// Only the passes may create these ops.
// RUN: not jtg-opt %s --jtg-verify-operations 2>&1 | FileCheck %s --check-prefix=INPUT
// INPUT-DAG: error: 'jtg.kernel' cannot be compiled here
// INPUT-DAG: error: 'jtg.tile_map' cannot be compiled here
// INPUT-DAG: error: 'jtg.tile_reduce' cannot be compiled here
// INPUT-DAG: error: 'jtg.tile_contract' cannot be compiled here
// INPUT-DAG: error: 'jtg.mma' cannot be compiled here
// INPUT-DAG: error: 'jtg.masked_load' cannot be compiled here
// INPUT-DAG: error: 'jtg.masked_store' cannot be compiled here
// INPUT-DAG: error: 'jtg.replay' cannot be compiled here
// INPUT-DAG: error: 'jtg.scratch' cannot be compiled here
// INPUT-DAG: error: 'jtg.atomic' cannot be compiled here

#whole = #jtg.layout<threads <16> x <scalar(0)>, run [4, 1], repeats [2, 2], strip 8>
#partial = #jtg.layout<threads <16> x <scalar(0)>, run [1, 1], repeats [1, 2], strip 8>
!tile = !jtg.tile<i32, #whole>
!bytes = !jtg.ptr<i8, local>
!floats = !jtg.array<f32, global>

// CHECK-LABEL: @tiles(
jtg.kernel @tiles(%n: i32) {
  // CHECK: jtg.tile_map masked_runs #jtg.layout<threads <16> x <scalar(0)>, run [4, 1], repeats [2, 2], strip 8>
  // CHECK-SAME: limits(%n, %n) -> !jtg.tile<i32, #jtg.layout<
  %tile = jtg.tile_map masked_runs #whole limits(%n, %n) -> !tile {
  ^bb0(%x: i32, %y: i32):
    // CHECK: jtg.tile_yield %{{.*}} : i32
    jtg.tile_yield %x : i32
  }
  // CHECK: jtg.tile_map looped {{.*}} limits(%n, %n) (%{{.*}} : !jtg.tile<i32,
  jtg.tile_map looped #whole limits(%n, %n) (%tile : !tile) {
  ^bb0(%x: i32, %y: i32, %element: i32):
    jtg.tile_yield
  }
  // CHECK: jtg.tile_reduce max %{{.*}} along 0 : {{.*}} to !jtg.tile<i32, {{.*}} run [1, 1], repeats [1, 2]
  %most = jtg.tile_reduce max %tile along 0 : !tile to !jtg.tile<i32, #partial>
  %bytes = jtg.alloc 64 : !bytes
  // CHECK: jtg.tile_contract %{{.*}}[%n] {unsigned_rows} : !jtg.tile<i32,
  %sums = jtg.tile_contract %tile, %bytes, %bytes[%n] {unsigned_rows} : !tile, !bytes, !bytes
  %ones = arith.constant dense<1> : vector<16xi8>
  // CHECK: jtg.mma %{{.*}}, %n, %n {unsigned_row} : vector<16xi8>, vector<16xi8>
  %first, %second = jtg.mma %ones, %ones, %n, %n {unsigned_row} : vector<16xi8>, vector<16xi8>
  jtg.return
}

// CHECK-LABEL: @masks(
jtg.kernel @masks(%i: i32, %on: i1, %data: !floats, %bits: !jtg.array<i32, global>) {
  // CHECK: %[[X:.*]] = jtg.masked_load %data[%i] if %on : !jtg.array<f32, global>
  %x = jtg.masked_load %data[%i] if %on : !floats
  // CHECK: jtg.masked_store %[[X]], %data[%i] if %on : !jtg.array<f32, global>
  jtg.masked_store %x, %data[%i] if %on : !floats
  // CHECK: jtg.atomic fadd %i, %bits[%i]
  %old = jtg.atomic fadd %i, %bits[%i] : !jtg.array<i32, global>
  // CHECK: jtg.replay(%i, %i, %i) {
  jtg.replay(%i, %i, %i) {
    jtg.tile_yield
  }
  // CHECK: jtg.scratch 1 : !jtg.ptr<f32, global>
  %sums = jtg.scratch 1 : !jtg.ptr<f32, global>
  jtg.return
}

// CHECK-LABEL: @scheduled(
// CHECK-SAME: advice = [#jtg.expr<device(1)>], follows, registers = 64 : i32, scratch = [#jtg.expr<8>],
// CHECK-SAME: target = "cuda", threads = [#jtg.expr<device(0)>, #jtg.expr<1>, #jtg.expr<1>]
jtg.kernel @scheduled() attributes {
  advice = [#jtg.expr<device(1)>], follows, registers = 64 : i32, scratch = [#jtg.expr<8>],
  target = "cuda", threads = [#jtg.expr<device(0)>, #jtg.expr<1>, #jtg.expr<1>]
} { jtg.return }
