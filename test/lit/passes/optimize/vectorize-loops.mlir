// RUN: jtg-opt %s --jtg-optimize 2>/dev/null | FileCheck %s
// RUN: sed 's/"prefer"/"avoid"/' %s | jtg-opt --jtg-optimize 2>/dev/null \
// RUN:   | FileCheck %s --check-prefix=LEFT
// RUN: sed 's/"prefer"/"auto"/' %s | jtg-opt --jtg-optimize 2>/dev/null \
// RUN:   | FileCheck %s --check-prefix=LEFT

!floats = !jtg.array<f32, global>

// CHECK-LABEL: jtg.kernel @rows.fast
// CHECK-DAG: arith.andi %n, %c3_i32
// CHECK-DAG: jtg.launch_value #jtg.expr<aligned(1, 16)>
// CHECK: scf.if
// CHECK: scf.for {{.*}} step %c4_i32 iter_args(%[[SUM:[a-z0-9]+]] =
// CHECK: %[[FOUR:.*]] = jtg.load {{.*}} vector<4xf32>
// CHECK: %[[FIRST:.*]] = vector.extract %[[FOUR]][0]
// CHECK: %[[MORE:.*]] = arith.addf %[[SUM]], %[[FIRST]]
// CHECK: %[[SECOND:.*]] = vector.extract %[[FOUR]][1]
// CHECK: arith.addf %[[MORE]], %[[SECOND]]
// CHECK: else
// CHECK-NEXT: scf.for {{.*}} step %c1_i32
jtg.kernel @rows(%n: i32, %in: !floats, %out: !floats) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %nothing = arith.constant 0.0 : f32
  %row = jtg.global_id 0
  %start = arith.muli %row, %n : i32
  %total = scf.for %k = %zero to %n step %one iter_args(%sum = %nothing) -> f32 : i32 {
    %at = arith.addi %start, %k : i32
    %x = jtg.load %in[%at] : !floats
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  jtg.store %total, %out[%row] : !floats
  jtg.return
}

// Only every fourth window is aligned, so this is done on request alone.
// CHECK-LABEL: jtg.kernel @windows.fast
// CHECK: vector<4xf32>
// LEFT-LABEL: jtg.kernel @windows.fast
// LEFT-NOT: vector<4xf32>
jtg.kernel @windows(%n: i32, %in: !floats, %out: !floats) attributes {vectorization = "prefer"} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %nothing = arith.constant 0.0 : f32
  %start = jtg.global_id 0
  %total = scf.for %k = %zero to %n step %one iter_args(%sum = %nothing) -> f32 : i32 {
    %at = arith.addi %start, %k : i32
    %x = jtg.load %in[%at] : !floats
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  jtg.store %total, %out[%start] : !floats
  jtg.return
}
