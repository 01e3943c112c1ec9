// RUN: jtg-opt %s --pass-pipeline='builtin.module(jtg.kernel(jtg-order-axes))' --verify-diagnostics | FileCheck %s
// RUN: jtg-opt %s --jtg-optimize --jtg-lower 2>/dev/null | FileCheck %s --check-prefix=LOWERED

!floats = !jtg.array<f32, global>

// CHECK: jtg.kernel @row_first({{.*}} {axes = array<i32: 1, 0, 2>}
// LOWERED-LABEL: gpu.func @row_first_general
// LOWERED-SAME: %[[COLUMNS:[a-z0-9]+]]: i32 {jtg.name = "global_size_y"
// LOWERED: %[[X:.*]] = gpu.thread_id x
// LOWERED: %[[LOCAL:.*]] = arith.index_cast %[[X]]
// LOWERED: %[[ID:.*]] = arith.addi %{{.*}}, %[[LOCAL]]
// LOWERED: arith.cmpi uge, %[[ID]], %[[COLUMNS]]
// expected-remark @below {{neighbouring threads run along dimension 1 [axes-ordered]}}
jtg.kernel @row_first(%width: i32, %value: f32, %out: !floats) {
  %row = jtg.global_id 0
  %column = jtg.global_id 1
  %start = arith.muli %row, %width : i32
  %i = arith.addi %start, %column : i32
  jtg.store %value, %out[%i] : !floats
  jtg.return
}

// CHECK-NOT: axes =

// One access is scattered either way.
jtg.kernel @transpose(%size: i32, %in: !floats, %out: !floats) {
  %x = jtg.global_id 0
  %y = jtg.global_id 1
  %row = arith.muli %y, %size : i32
  %from = arith.addi %row, %x : i32
  %column = arith.muli %x, %size : i32
  %to = arith.addi %column, %y : i32
  %value = jtg.load %in[%from] : !floats
  jtg.store %value, %out[%to] : !floats
  jtg.return
}

jtg.kernel @observes_its_group(%width: i32, %value: f32, %out: !floats) {
  %row = jtg.global_id 0
  %column = jtg.global_id 1
  %start = arith.muli %row, %width : i32
  %i = arith.addi %start, %column : i32
  jtg.store %value, %out[%i] : !floats
  jtg.barrier
  jtg.return
}
