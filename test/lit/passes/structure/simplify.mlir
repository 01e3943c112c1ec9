// RUN: jtg-opt %s --jtg-simplify | FileCheck %s

// CHECK-LABEL: @rounds_twice
// CHECK-NEXT: arith.sitofp %arg0 : i64 to f64
// CHECK-NEXT: arith.truncf
func.func @rounds_twice(%n: i64) -> f32 {
  %wide = arith.sitofp %n : i64 to f64
  %narrow = arith.truncf %wide : f64 to f32
  return %narrow : f32
}

// CHECK-LABEL: @high_half_stays_plain
// CHECK-NOT: _extended
// CHECK: arith.muli
func.func @high_half_stays_plain(%a: i32, %b: i32) -> i32 {
  %bits = arith.constant 32 : i64
  %x = arith.extsi %a : i32 to i64
  %y = arith.extsi %b : i32 to i64
  %product = arith.muli %x, %y : i64
  %high = arith.shrui %product, %bits : i64
  %narrow = arith.trunci %high : i64 to i32
  return %narrow : i32
}

// CHECK-LABEL: @shares_subexpressions
// CHECK-NEXT: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: return %[[SUM]], %[[SUM]]
func.func @shares_subexpressions(%a: i32, %b: i32) -> (i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %a, %b : i32
  return %0, %1 : i32, i32
}
