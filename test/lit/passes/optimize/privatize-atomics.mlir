// RUN: jtg-opt %s --jtg-optimize --verify-diagnostics | FileCheck %s

!ints = !jtg.array<i32, global>

// CHECK-LABEL: jtg.kernel @counts.binned
// CHECK-SAME: le(524288,
// CHECK-SAME: items = array<i32: 256, 1, 1>
// CHECK: %[[BINS:.*]] = jtg.alloc 16 : !jtg.ptr<i32, local>
// CHECK: jtg.store %c0_i32, %[[BINS]]
// CHECK: jtg.barrier
// CHECK: jtg.atomic sub %{{.*}}, %[[BINS]]
// CHECK: jtg.barrier
// CHECK: %[[TOTAL:.*]] = jtg.load %[[BINS]]
// CHECK: jtg.atomic add %[[TOTAL]], %counts
// expected-remark @below {{each group counts in local memory first [binned]}}
jtg.kernel @counts(%counts: !ints) {
  %mask = arith.constant 15 : i32
  %i = jtg.global_id 0
  %bin = arith.andi %i, %mask : i32
  %old = jtg.atomic sub %i, %counts[%bin] : !ints
  jtg.return
}

// CHECK-NOT: .binned

// expected-remark @below {{[not-coarsened]}}
// expected-remark @below {{the order of its atomics shows [not-binned]}}
jtg.kernel @tickets(%next: !ints, %out: !ints) {
  %zero = arith.constant 0 : i32
  %i = jtg.global_id 0
  %old = jtg.atomic add %i, %next[%zero] : !ints
  jtg.store %old, %out[%i] : !ints
  jtg.return
}

// expected-remark @below {{[not-coarsened]}}
// expected-remark @below {{in ways that do not commute [not-binned]}}
jtg.kernel @mixed(%total: !ints) {
  %zero = arith.constant 0 : i32
  %i = jtg.global_id 0
  %0 = jtg.atomic add %i, %total[%zero] : !ints
  %1 = jtg.atomic max %i, %total[%zero] : !ints
  jtg.return
}

// expected-remark @below {{[not-coarsened]}}
// expected-remark @below {{it also reads or writes an array that it updates [not-binned]}}
jtg.kernel @also_read(%total: !ints) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %step = jtg.load %total[%one] : !ints
  %0 = jtg.atomic add %step, %total[%zero] : !ints
  jtg.return
}

// expected-remark @below {{[not-coarsened]}}
// expected-remark @below {{something other than an int[] parameter [not-binned]}}
jtg.kernel @floats(%value: f32, %total: !jtg.array<f32, global>) {
  %zero = arith.constant 0 : i32
  %0 = jtg.atomic add %value, %total[%zero] : !jtg.array<f32, global>
  jtg.return
}
