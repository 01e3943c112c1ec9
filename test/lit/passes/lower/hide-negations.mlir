// RUN: jtg-opt %s --jtg-hide-negations | FileCheck %s

// Only the use that is compared is hidden.
// CHECK-LABEL: @extrema(
// CHECK: %[[NEGATED:.*]] = arith.muli
// CHECK: %[[SIZE:.*]] = jtg.global_size 0
// CHECK: %[[ZERO:.*]] = arith.shrui %[[SIZE]]
// CHECK: %[[HIDDEN:.*]] = arith.addi %[[NEGATED]], %[[ZERO]]
// CHECK: arith.maxsi %a, %[[HIDDEN]]
// CHECK: jtg.store {{.*}}[%[[NEGATED]]]
jtg.kernel @extrema(%a: i32, %b: i32, %out: !jtg.array<i32, global>) {
  %minusOne = arith.constant -1 : i32
  %negated = arith.muli %b, %minusOne : i32
  %larger = arith.maxsi %a, %negated : i32
  %most = arith.maxsi %larger, %b : i32
  jtg.store %most, %out[%negated] : !jtg.array<i32, global>
  jtg.return
}

// CHECK-LABEL: @stored(
// CHECK: %[[LOADED:.*]] = jtg.load
// CHECK: %[[HIDDEN:.*]] = arith.addi %[[LOADED]]
// CHECK: arith.cmpi sgt, %[[HIDDEN]], %a
jtg.kernel @stored(%a: i32, %b: i32, %out: !jtg.array<i32, global>) {
  %difference = arith.subi %a, %b : i32
  jtg.store %difference, %out[%a] : !jtg.array<i32, global>
  %loaded = jtg.load %out[%b] : !jtg.array<i32, global>
  %larger = arith.cmpi sgt, %loaded, %a : i32
  %most = arith.select %larger, %loaded, %a : i32
  jtg.store %most, %out[%b] : !jtg.array<i32, global>
  jtg.return
}

// Unrolled, the minima nest, and the first factor is -1.
// CHECK-LABEL: @carried(
// CHECK: %[[PRODUCT:.*]] = arith.muli
// CHECK: %[[HIDDEN:.*]] = arith.addi %[[PRODUCT]]
// CHECK: arith.minsi %{{.*}}, %[[HIDDEN]]
jtg.kernel @carried(%a: i32, %b: i32, %out: !jtg.array<i32, global>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %least = scf.for %k = %zero to %b step %one iter_args(%sofar = %a) -> i32 : i32 {
    %factor = arith.subi %k, %one : i32
    %product = arith.muli %factor, %a : i32
    %lesser = arith.minsi %sofar, %product : i32
    scf.yield %lesser : i32
  }
  jtg.store %least, %out[%a] : !jtg.array<i32, global>
  jtg.return
}

// Nothing is hidden in a magnitude, a clamp, or a minimum of sums and products.
// CHECK-LABEL: @plain(
// CHECK: math.absi %b
// CHECK-NOT: jtg.global_size
jtg.kernel @plain(%a: i32, %b: i32, %out: !jtg.array<i32, global>) {
  %zero = arith.constant 0 : i32
  %negated = arith.subi %zero, %b : i32
  %size = arith.maxsi %negated, %b : i32
  %product = arith.muli %a, %b : i32
  %sum = arith.addi %product, %b : i32
  %lesser = arith.minsi %sum, %a : i32
  %least = arith.minsi %lesser, %b : i32
  %raised = arith.maxsi %negated, %a : i32
  %place = arith.minsi %raised, %b : i32
  jtg.store %size, %out[%place] : !jtg.array<i32, global>
  jtg.store %least, %out[%a] : !jtg.array<i32, global>
  jtg.return
}
