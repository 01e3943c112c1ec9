// RUN: jtg-opt %s --jtg-lower-checks | FileCheck %s

!ints = !jtg.array<i32, global>

// CHECK-LABEL: @without_barriers
jtg.kernel @without_barriers(%i: i32, %a: !ints) {
  // CHECK: %[[LENGTH:.*]] = jtg.length %a
  // CHECK: %[[BAD:.*]] = arith.cmpi uge, %i, %[[LENGTH]]
  // CHECK-NEXT: scf.if %[[BAD]] {
  // CHECK-NEXT:   jtg.report bounds "a"[%i, %[[LENGTH]]]
  // CHECK-NEXT:   jtg.exit
  // CHECK: %[[X:.*]] = jtg.load %a[%i] unchecked
  %x = jtg.load %a[%i] : !ints
  // CHECK: arith.cmpi eq, %[[X]]
  // CHECK: jtg.report divisor
  // CHECK: jtg.div %i, %[[X]] unchecked
  %y = jtg.div %i, %x : i32
  jtg.return
}

// CHECK-LABEL: @reaches_the_barrier
// CHECK-NOT: jtg.exit
// CHECK: %[[FAULTED:.*]] = jtg.alloc 1 : !jtg.ptr<i32, private>
// CHECK: jtg.report bounds
// CHECK: jtg.store %{{.*}}, %[[FAULTED]]
// CHECK: scf.if
// CHECK-NEXT: jtg.load %a[%i] unchecked
// CHECK: {{^    }}jtg.barrier
// CHECK: jtg.load %[[FAULTED]]
// CHECK: scf.if
// CHECK-NEXT: jtg.store %{{.*}}, %a[%i] unchecked
jtg.kernel @reaches_the_barrier(%i: i32, %a: !ints) {
  %x = jtg.load %a[%i] : !ints
  jtg.barrier
  jtg.store %x, %a[%i] unchecked : !ints
  jtg.return
}

// CHECK-LABEL: @leaves_the_loop_together
// CHECK: %[[BALLOTS:.*]] = jtg.alloc 2 : !jtg.ptr<i32, local>
// CHECK: scf.while
// CHECK:   jtg.store %{{.*}}, %[[BALLOTS]]
// CHECK:   jtg.barrier
// CHECK:   jtg.load %[[BALLOTS]]
// CHECK:   %[[GO:.*]] = arith.andi
// CHECK:   scf.condition(%[[GO]])
// CHECK:   jtg.report bounds
jtg.kernel @leaves_the_loop_together(%n: i32, %a: !ints) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  scf.for %k = %zero to %n step %one : i32 {
    jtg.store %k, %a[%k] : !ints
    jtg.barrier
  }
  jtg.return
}
