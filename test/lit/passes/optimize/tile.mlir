// RUN: jtg-opt %s --jtg-optimize --verify-diagnostics | FileCheck %s

!floats = !jtg.array<f32, global>

// Twelve loads feed 32 sums, in each of four turns.
// CHECK-LABEL: jtg.kernel @product.tiled
// CHECK-SAME: le(256000,
// CHECK-SAME: items = array<i32: 4, 8, 1>
// CHECK: :32 = scf.for {{.*}} step %c4_i32
// CHECK-COUNT-48: jtg.load
// CHECK-NOT: jtg.load
// CHECK: :32 = scf.for {{.*}} step %c1_i32
// CHECK-COUNT-12: jtg.load
// CHECK-NOT: jtg.load
// CHECK-COUNT-32: jtg.store
// CHECK-NEXT: jtg.return
// expected-remark @below {{a thread runs a tile of 4 by 8 work-items [tiled]}}
jtg.kernel @product(%n: i32, %a: !floats, %b: !floats, %c: !floats) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %nothing = arith.constant 0.0 : f32
  %column = jtg.global_id 0
  %row = jtg.global_id 1
  %start = arith.muli %row, %n : i32
  // expected-remark @below {{[staged]}}
  // expected-remark @below {{[loop-vectorization]}}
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

// CHECK-NOT: .tiled

// expected-remark @below {{[not-coarsened]}}
// expected-remark @below {{whether it stores differs from work-item to work-item [not-tiled]}}
jtg.kernel @stores_sometimes(%n: i32, %limit: f32, %data: !floats) {
  %column = jtg.global_id 0
  %row = jtg.global_id 1
  %start = arith.muli %row, %n : i32
  %i = arith.addi %start, %column : i32
  %x = jtg.load %data[%i] : !floats
  %large = arith.cmpf ogt, %x, %limit : f32
  scf.if %large {
    %less = arith.subf %x, %limit : f32
    jtg.store %less, %data[%i] : !floats
  }
  jtg.return
}
