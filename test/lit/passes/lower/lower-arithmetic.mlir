// RUN: jtg-opt %s --jtg-lower-arithmetic | FileCheck %s

// CHECK-LABEL: @never_divides_by_minus_one
// CHECK: %[[NEGATES:.*]] = arith.cmpi eq, %arg1, %c-1_i32
// CHECK: %[[DIVISOR:.*]] = arith.select %[[NEGATES]], %c1_i32, %arg1
// CHECK: %[[QUOTIENT:.*]] = arith.divsi %arg0, %[[DIVISOR]]
// CHECK: %[[NEGATED:.*]] = arith.subi %c0_i32, %arg0
// CHECK: arith.select %[[NEGATES]], %[[NEGATED]], %[[QUOTIENT]]
func.func @never_divides_by_minus_one(%a: i32, %b: i32) -> i32 {
  %0 = jtg.div %a, %b unchecked : i32
  return %0 : i32
}

// CHECK-LABEL: @logic
// CHECK: arith.andi %arg0, %arg1
func.func @logic(%a: i1, %b: i1) -> i1 {
  %false = arith.constant false
  %0 = arith.select %a, %b, %false : i1
  return %0 : i1
}
