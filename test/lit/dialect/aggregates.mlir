// RUN: jtg-opt %s --split-input-file --verify-diagnostics | jtg-opt --split-input-file | FileCheck %s

!body = !jtg.struct<"Body", {at: vector<3xf32>, letter: ui16, w: tensor<4xf32>}>
!header = !jtg.struct<"Header", packed, align 4, {"a b": i8, n: i32 align 2}>

// CHECK: !jtg.struct<"Body", { at: vector<3xf32>, letter: ui16, w: tensor<4xf32>}>
// CHECK-SAME: !jtg.struct<"Header", packed, align 4, { "a b": i8, n: i32 align 2}>, constant> {jtg.single}
jtg.kernel @k(%i: i32, %bodies: !jtg.array<!body, global>,
              %header: !jtg.array<!header, constant> {jtg.single}) {
  // CHECK: %[[LETTERS:.*]] = jtg.member %bodies[1]
  // CHECK: jtg.load %[[LETTERS]][%i] : !jtg.array<i16, global>
  %letters = jtg.member %bodies[1] : !jtg.array<!body, global>
  %letter = jtg.load %letters[%i] : !jtg.array<i16, global>
  // CHECK: %[[W:.*]] = jtg.row %{{.*}}[%i] : !jtg.array<tensor<4xf32>, global>
  // CHECK: jtg.load %[[W]][%i] : !jtg.array<f32, global>
  %all = jtg.member %bodies[2] : !jtg.array<!body, global>
  %w = jtg.row %all[%i] : !jtg.array<tensor<4xf32>, global>
  %x = jtg.load %w[%i] : !jtg.array<f32, global>
  jtg.return
}

// -----
jtg.kernel @k(%a: !jtg.array<vector<3xf32>, global>) {
  // expected-error @below {{have no such member}}
  %w = jtg.member %a[3] : !jtg.array<vector<3xf32>, global>
  jtg.return
}

// -----
jtg.kernel @k(%i: i32, %a: !jtg.array<f32, global>) {
  // expected-error @below {{are neither vectors nor fixed arrays}}
  %w = jtg.row %a[%i] : !jtg.array<f32, global>
  jtg.return
}

// -----
// expected-error @below {{is single, which only a constant array can be}}
jtg.kernel @k(%a: !jtg.array<vector<2xf32>, global> {jtg.single}) { jtg.return }

// -----
// expected-error @below {{primitive, vector, fixed array or struct}}
!odd = !jtg.array<vector<5xf32>>

// -----
// expected-error @below {{struct "S" has no fields}}
!s = !jtg.struct<"S", {}>

// -----
// expected-error @below {{field "x" cannot be 'f16'}}
!s = !jtg.struct<"S", {x: f16}>

// -----
// expected-error @below {{has two fields named "x"}}
!s = !jtg.struct<"S", {x: f32, x: f32}>

// -----
// expected-error @below {{must be a power of two}}
!s = !jtg.struct<"S", align 12, {x: f32}>

// -----
// expected-error @below {{is larger than 1048576 bytes}}
!s = !jtg.struct<"S", {x: tensor<200000xf32>, y: tensor<200000xf32>}>
