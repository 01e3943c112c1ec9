// RUN: jtg-opt %s --jtg-optimize 2>/dev/null | FileCheck %s

!ints = !jtg.array<i32, global>

// for (k = 0; k <= last; k++, next += 3) data[next] = k
// CHECK-LABEL: jtg.kernel @inclusive.fast
// CHECK-SAME: 2147483646
// CHECK: scf.for %[[K:.*]] = {{.*}} step %c1_i32 : i32
// CHECK:   %[[NEXT:.*]] = arith.muli %[[K]], %c3_i32
// CHECK:   jtg.store %[[K]], %data[%[[NEXT]]] unchecked
// CHECK-LABEL: jtg.kernel @inclusive(
// CHECK: scf.while
jtg.kernel @inclusive(%last: i32, %data: !ints) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  scf.while (%k = %zero, %next = %zero) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi sle, %k, %last : i32
    scf.condition(%more) %k, %next : i32, i32
  } do {
  ^bb0(%k: i32, %next: i32):
    jtg.store %k, %data[%next] : !ints
    %k1 = arith.addi %k, %one : i32
    %next1 = arith.addi %next, %three : i32
    scf.yield %k1, %next1 : i32, i32
  }
  jtg.return
}

// In the general entry point, the stores may change the end.
// CHECK-LABEL: jtg.kernel @end_in_memory.fast
// CHECK: %[[END:.*]] = jtg.load %ends
// CHECK: scf.for %{{.*}} to %[[END]]
// CHECK-LABEL: jtg.kernel @end_in_memory(
// CHECK: scf.while
// CHECK-NEXT: jtg.load %ends
jtg.kernel @end_in_memory(%ends: !ints, %data: !ints) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %i = jtg.global_id 0
  scf.while (%k = %zero) : (i32) -> i32 {
    %end = jtg.load %ends[%i] : !ints
    %more = arith.cmpi slt, %k, %end : i32
    scf.condition(%more) %k : i32
  } do {
  ^bb0(%k: i32):
    jtg.store %k, %data[%k] : !ints
    %k1 = arith.addi %k, %one : i32
    scf.yield %k1 : i32
  }
  jtg.return
}
