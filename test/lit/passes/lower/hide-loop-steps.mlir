// RUN: jtg-opt %s --jtg-hide-loop-steps | FileCheck %s

// CHECK-LABEL: @may_wrap
// CHECK: %[[SIZE:.*]] = jtg.global_size
// CHECK: %[[ZERO:.*]] = arith.shrui %[[SIZE]], %c31_i32
// CHECK: %[[STEP:.*]] = arith.addi %[[ZERO]], %c3_i32
// CHECK: arith.addi %{{.*}}, %[[STEP]]
jtg.kernel @may_wrap(%from: i32, %to: i32) {
  %three = arith.constant 3 : i32
  %last = scf.while (%k = %from) : (i32) -> i32 {
    %more = arith.cmpi slt, %k, %to : i32
    scf.condition(%more) %k : i32
  } do {
  ^iteration(%k: i32):
    %next = arith.addi %k, %three : i32
    scf.yield %next : i32
  }
  jtg.return
}

// CHECK-LABEL: @counted
// CHECK-NOT: jtg.global_size
// CHECK: scf.for {{.*}} step %c3_i32
// CHECK: jtg.global_size
// CHECK: %[[STEP:.*]] = arith.addi %{{.*}}, %c4_i32
// CHECK: scf.for {{.*}} step %[[STEP]]
jtg.kernel @counted(%from: i32, %to: i32) {
  %three = arith.constant 3 : i32
  %four = arith.constant 4 : i32
  %first = jtg.local_id 0
  scf.for %k = %first to %to step %three : i32 {
  }
  scf.for %k = %from to %to step %four : i32 {
  }
  jtg.return
}
