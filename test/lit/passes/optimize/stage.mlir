// RUN: jtg-opt %s --jtg-optimize 2>/dev/null | FileCheck %s
// RUN: sed 's/%%k = %%zero to %%n/%%k = %%zero to %%loaded/' %s | jtg-opt --jtg-optimize 2>/dev/null \
// RUN:   | FileCheck %s --check-prefix=TILED --implicit-check-not=.staged
// RUN: sed 's/%%a\[%%in_a\]/%%a[%%k]/' %s | jtg-opt --jtg-optimize 2>/dev/null \
// RUN:   | FileCheck %s --check-prefix=TILED --implicit-check-not=.staged

// A loop whose end is loaded might strand part of a group at a barrier, and one
// with no load for each row is no product.
// TILED: jtg.kernel @product.tiled

!floats = !jtg.array<f32, global>

// CHECK-LABEL: jtg.kernel @product.staged
// CHECK-SAME: le(1048576,
// CHECK-SAME: items = array<i32: 4, 8, 1>, local_size = array<i32: 32, 8, 1>
// CHECK-DAG: %[[ROWS:.*]] = jtg.alloc 1088 : !jtg.ptr<f32, local>
// CHECK-DAG: %[[COLUMNS:.*]] = jtg.alloc 2112 : !jtg.ptr<f32, local>
// CHECK: :32 = scf.for {{.*}} step %c16_i32
// CHECK-COUNT-4: jtg.load %a
// CHECK-COUNT-8: jtg.load %b
// CHECK-NOT: jtg.load
// CHECK: jtg.barrier
// CHECK-COUNT-4: jtg.store %{{.*}}, %[[ROWS]]
// CHECK-COUNT-8: jtg.store %{{.*}}, %[[COLUMNS]]
// CHECK-NEXT: jtg.barrier
// CHECK-NEXT: :32 = scf.for {{.*}} to %c16_i32
// CHECK-NOT: jtg.load %{{[ab]}}[
// CHECK: scf.yield
// CHECK: :32 = scf.for {{.*}} step %c1_i32
// CHECK: jtg.load %a
// A lane that stands in for another stores nothing.
// CHECK: scf.if
// CHECK-NEXT: jtg.store %{{.*}}, %c[
// CHECK-LABEL: jtg.kernel @product.tiled
jtg.kernel @product(%n: i32, %ends: !jtg.array<i32, global>, %a: !floats, %b: !floats, %c: !floats) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %nothing = arith.constant 0.0 : f32
  %end = jtg.load %ends[%zero] : !jtg.array<i32, global>
  %loaded = arith.minsi %end, %n : i32
  %column = jtg.global_id 0
  %row = jtg.global_id 1
  %start = arith.muli %row, %n : i32
  %total = scf.for %k = %zero to %n step %one iter_args(%sum = %nothing) -> f32 : i32 {
    %in_a = arith.addi %start, %k : i32
    %above = arith.muli %k, %n : i32
    %in_b = arith.addi %above, %column : i32
    %x = jtg.load %a[%in_a] : !floats
    %y = jtg.load %b[%in_b] : !floats
    %xy = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %xy : f32
    scf.yield %next : f32
  }
  %i = arith.addi %start, %column : i32
  jtg.store %total, %c[%i] : !floats
  jtg.return
}
