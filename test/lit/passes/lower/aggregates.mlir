// RUN: jtg-opt %s --jtg-lower-arrays --jtg-simplify | FileCheck %s

!point = !jtg.array<!jtg.struct<"Point", {id: f32, at: vector<3xf32>}>, global>
!mixed = !jtg.array<!jtg.struct<"Mixed", {n: i32, x: f64}>, global>
!rows = !jtg.array<tensor<5xi32>, global>

// `at` starts at byte 16 of 32, so lane 2 is unit 6 of 8.
// CHECK-LABEL: @one_type_throughout
// CHECK: %[[FIRST:.*]] = arith.muli %i, %c8_i32
// CHECK: %[[UNIT:.*]] = arith.addi %[[FIRST]], %c6_i32
// CHECK: jtg.store %z, %{{.*}}[%[[UNIT]]] unchecked : !jtg.ptr<f32, global>
jtg.kernel @one_type_throughout(%i: i32, %z: f32, %points: !point) {
  %at = jtg.member %points[1] : !point
  %zs = jtg.member %at[2] : !jtg.array<vector<3xf32>, global>
  jtg.store %z, %zs[%i] unchecked : !jtg.array<f32, global>
  jtg.return
}

// CHECK-LABEL: @wider_than_the_unit
// CHECK: arith.bitcast %x : f64 to i64
// CHECK-COUNT-2: jtg.store {{.*}} : !jtg.ptr<i32, global>
jtg.kernel @wider_than_the_unit(%i: i32, %x: f64, %all: !mixed) {
  %xs = jtg.member %all[1] : !mixed
  jtg.store %x, %xs[%i] unchecked : !jtg.array<f64, global>
  jtg.return
}

// CHECK-LABEL: @rows_are_clamped
// CHECK: arith.minsi %i,
// CHECK: %[[ROW:.*]] = arith.maxsi
// CHECK: arith.muli %[[ROW]], %c5_i32
jtg.kernel @rows_are_clamped(%i: i32, %k: i32, %all: !rows) {
  %row = jtg.row %all[%i] : !rows
  jtg.store %k, %row[%k] unchecked : !jtg.array<i32, global>
  jtg.return
}

// CHECK-LABEL: @float_atomic
// CHECK: %[[NEGATED:.*]] = arith.negf %x
// CHECK: %[[BITS:.*]] = arith.bitcast %[[NEGATED]]
// CHECK: jtg.atomic fadd %[[BITS]], {{.*}} : !jtg.ptr<i32, global>
// A maximum that would change nothing does not loop.
// CHECK: %[[FIRST:.*]] = jtg.load
// CHECK: arith.maximumf
// CHECK: %[[CHANGES:.*]] = arith.cmpi ne, %{{.*}}, %[[FIRST]]
// CHECK: scf.if %[[CHANGES]]
// CHECK:   scf.while (%[[GUESS:.*]] =
// CHECK:     %[[SEEN:.*]] = jtg.cmpxchg %[[GUESS]], {{.*}} : !jtg.ptr<i32, global>
// CHECK:     arith.cmpi ne, %[[SEEN]], %[[GUESS]]
jtg.kernel @float_atomic(%i: i32, %x: f32, %sums: !jtg.array<f32, global>) {
  %old = jtg.atomic sub %x, %sums[%i] unchecked : !jtg.array<f32, global>
  %less = jtg.atomic max %x, %sums[%i] unchecked : !jtg.array<f32, global>
  jtg.return
}
