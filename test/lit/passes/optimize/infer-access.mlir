// RUN: jtg-opt %s --jtg-infer-access | FileCheck %s

!ints = !jtg.array<i32, global>

// CHECK: %in: !jtg.array<i32, global> {jtg.readonly}
// CHECK-SAME: %even: !jtg.array<i32, global> {jtg.writeonly}
// CHECK-SAME: %odd: !jtg.array<i32, global> {jtg.writeonly}
// CHECK-SAME: %counts: !jtg.array<i32, global>,
// CHECK-SAME: %unused: !jtg.array<i32, global> {jtg.readonly, jtg.writeonly}
jtg.kernel @k(%c: i1, %in: !ints, %even: !ints, %odd: !ints, %counts: !ints, %unused: !ints) {
  %i = jtg.global_id 0
  %x = jtg.load %in[%i] : !ints
  %out = arith.select %c, %even, %odd : !ints
  jtg.store %x, %out[%i] : !ints
  %old = jtg.atomic add %x, %counts[%i] : !ints
  jtg.return
}
