// RUN: jtg-opt %s --jtg-hide-negations | FileCheck %s

// Only the negation that is compared is hidden.
// CHECK-LABEL: @extrema(
// CHECK: %[[SIZE:.*]] = jtg.global_size 0
// CHECK: %[[ZERO:.*]] = arith.shrui %[[SIZE]]
// CHECK: %[[NEGATED:.*]] = arith.subi %[[ZERO]], %b
// CHECK: arith.maxsi %a, %[[NEGATED]]
// CHECK: arith.subi %c0_i32, %a
jtg.kernel @extrema(%a: i32, %b: i32, %out: !jtg.array<i32, global>) {
  %zero = arith.constant 0 : i32
  %minusOne = arith.constant -1 : i32
  %negated = arith.muli %b, %minusOne : i32
  %most = arith.maxsi %a, %negated : i32
  %place = arith.subi %zero, %a : i32
  jtg.store %most, %out[%place] : !jtg.array<i32, global>
  jtg.return
}

// CHECK-LABEL: @magnitude(
// CHECK-NOT: jtg.global_size
// CHECK: %[[SIZE:.*]] = math.absi %b
// CHECK: arith.maxsi %a, %[[SIZE]]
jtg.kernel @magnitude(%a: i32, %b: i32, %out: !jtg.array<i32, global>) {
  %zero = arith.constant 0 : i32
  %negated = arith.subi %zero, %b : i32
  %size = arith.maxsi %negated, %b : i32
  %most = arith.maxsi %a, %size : i32
  jtg.store %most, %out[%a] : !jtg.array<i32, global>
  jtg.return
}
