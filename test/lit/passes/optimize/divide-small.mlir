// RUN: jtg-opt %s --jtg-divide-by-reciprocal | FileCheck %s

!ints = !jtg.array<i32, global>
#one = #jtg.expr<1>

// CHECK-LABEL: @scheduled(
// CHECK: %[[BYTE:.*]] = arith.andi
// CHECK: %[[FACTOR:.*]] = arith.constant 57 : i32
// CHECK-DAG: %[[PRODUCT:.*]] = arith.muli %[[BYTE]], %[[FACTOR]]
// CHECK-DAG: %[[SHIFT:.*]] = arith.constant 9 : i32
// CHECK: arith.shrui %[[PRODUCT]], %[[SHIFT]]
// Nothing bounds the other dividend.
// CHECK: arith.divsi %x
jtg.kernel @scheduled(%x: i32, %out: !ints)
    attributes {specializes = @general, entry = "wide", threads = [#one, #one, #one]} {
  %nine = arith.constant 9 : i32
  %mask = arith.constant 255 : i32
  %thread = jtg.thread_id 0
  %loaded = jtg.load %out[%thread] unchecked : !ints
  %byte = arith.andi %loaded, %mask : i32
  %small = arith.divsi %byte, %nine : i32
  %any = arith.divsi %x, %nine : i32
  jtg.store %small, %out[%any] unchecked : !ints
  jtg.return
}

jtg.kernel @general(%x: i32, %out: !ints) {
  jtg.return
}
