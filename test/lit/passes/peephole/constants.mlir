// RUN: jtg-opt %s --jtg-peephole | FileCheck %s

!floats = !jtg.array<f32, global>

// CHECK-LABEL: @exact(
// CHECK: %[[EIGHTH:.*]] = arith.constant 1.250000e-01
// CHECK: arith.mulf %x, %[[EIGHTH]]
// CHECK-COUNT-2: arith.divf
// CHECK: arith.addf
jtg.kernel @exact(%x: f32, %i: i32, %out: !floats) {
  %eight = arith.constant 8.0 : f32
  %three = arith.constant 3.0 : f32
  %withSubnormalInverse = arith.constant 0x7F000000 : f32
  %zero = arith.constant 0.0 : f32
  %a = arith.divf %x, %eight : f32
  %b = arith.divf %a, %three : f32
  %c = arith.divf %b, %withSubnormalInverse : f32
  %d = arith.addf %c, %zero : f32
  jtg.store %d, %out[%i] : !floats
  jtg.return
}

// CHECK-LABEL: @fast(
// CHECK: %[[THIRD:.*]] = arith.constant 0.333333343
// CHECK: %[[PRODUCT:.*]] = arith.mulf %x, %[[THIRD]]
// CHECK-NEXT: jtg.store %[[PRODUCT]]
jtg.kernel @fast(%x: f32, %i: i32, %out: !floats) attributes {fast_math} {
  %three = arith.constant 3.0 : f32
  %zero = arith.constant 0.0 : f32
  %a = arith.divf %x, %three : f32
  %b = arith.addf %a, %zero : f32
  jtg.store %b, %out[%i] : !floats
  jtg.return
}

// CHECK-DAG: jtg.table @[[REALS:.*]] = dense<[2.000000e+00, -7.000000e+00, 3.000000e+02]>
// CHECK-DAG: jtg.table @[[RESTS:.*]] = dense<[2, 5, 0]> : tensor<3xi8>
jtg.table @numbers = dense<[2, -7, 300]> : tensor<3xi32>
!table = !jtg.array<i32, constant>

// CHECK-LABEL: @converted(
// CHECK: %[[TABLE:.*]] = jtg.get_table @[[REALS]]
// CHECK: %[[REAL:.*]] = jtg.load %[[TABLE]][%i]
// CHECK-NEXT: jtg.store %[[REAL]]
jtg.kernel @converted(%i: i32, %out: !floats) {
  %table = jtg.get_table @numbers[3] : !table
  %number = jtg.load %table[%i] unchecked : !table
  %real = arith.sitofp %number : i32 to f32
  jtg.store %real, %out[%i] : !floats
  jtg.return
}

// CHECK-LABEL: @remainder(
// CHECK: jtg.get_table @[[RESTS]]
// CHECK-NOT: arith.remsi
// CHECK: jtg.store %c300_i32
jtg.kernel @remainder(%i: i32, %out: !jtg.array<i32, global>) {
  %two = arith.constant 2 : i32
  %twelve = arith.constant 12 : i32
  %table = jtg.get_table @numbers[3] : !table
  %number = jtg.load %table[%i] unchecked : !table
  %more = arith.addi %number, %twelve : i32
  %rest = arith.remsi %more, %twelve : i32
  %last = jtg.load %table[%two] : !table
  jtg.store %last, %out[%rest] : !jtg.array<i32, global>
  jtg.return
}

// A fault must name the user's table.
// CHECK-LABEL: @checked(
// CHECK: jtg.get_table @numbers[
// CHECK: arith.sitofp
jtg.kernel @checked(%i: i32, %out: !floats) {
  %table = jtg.get_table @numbers[3] : !table
  %number = jtg.load %table[%i] : !table
  %real = arith.sitofp %number : i32 to f32
  jtg.store %real, %out[%i] : !floats
  jtg.return
}
