// RUN: jtg-opt %s --jtg-simplify | FileCheck %s

// CHECK-LABEL: @division_wraps
func.func @division_wraps() -> (i32, i32) {
  // CHECK-DAG: %[[MIN:.*]] = arith.constant -2147483648
  // CHECK-DAG: %[[ZERO:.*]] = arith.constant 0
  // CHECK: return %[[MIN]], %[[ZERO]]
  %min = arith.constant -2147483648 : i32
  %minus_one = arith.constant -1 : i32
  %quotient = jtg.div %min, %minus_one : i32
  %remainder = jtg.rem %min, %minus_one : i32
  return %quotient, %remainder : i32, i32
}

// CHECK-LABEL: @only_zero_needs_a_check
func.func @only_zero_needs_a_check(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
  // CHECK: jtg.div %arg0, %c0_i32 : i32
  %unused = jtg.div %x, %zero : i32
  // CHECK: jtg.rem %arg0, %c7_i32 unchecked
  %remainder = jtg.rem %x, %seven : i32
  return %remainder : i32
}

// CHECK-LABEL: @saturate
func.func @saturate() -> (i32, i32) {
  // CHECK-DAG: %[[MAX:.*]] = arith.constant 2147483647
  // CHECK-DAG: %[[ZERO:.*]] = arith.constant 0
  // CHECK: return %[[MAX]], %[[ZERO]]
  %huge = arith.constant 1.0e30 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %0 = jtg.saturate %huge : f32 to i32
  %1 = jtg.saturate %nan : f32 to i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @known_length
func.func @known_length() -> i32 {
  // CHECK: return %c4_i32
  %bins = jtg.alloc 4 : !jtg.array<f32, private>
  %any = jtg.cast %bins : !jtg.array<f32, private>
  %length = jtg.length %any : !jtg.array<f32>
  return %length : i32
}

// CHECK-LABEL: @a_check_keeps_an_unused_load
func.func @a_check_keeps_an_unused_load(%a: !jtg.array<f32, global>, %i: i32) {
  // CHECK-NEXT: jtg.load %arg0[%arg1] : !jtg.array<f32, global>
  // CHECK-NEXT: return
  %any = jtg.cast %a : !jtg.array<f32, global>
  %checked = jtg.load %any[%i] : !jtg.array<f32>
  %unchecked = jtg.load %a[%i] unchecked : !jtg.array<f32, global>
  %true = arith.constant true
  jtg.assert %true, assertion
  return
}
