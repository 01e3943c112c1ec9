// RUN: jtg-opt %s --jtg-remove-checks | FileCheck %s

!ints = !jtg.array<i32, global>
!own = !jtg.array<i32, private>

// CHECK-LABEL: @masked
jtg.kernel @masked(%x: i32) {
  %bins = jtg.alloc 16 : !own
  %c15 = arith.constant 15 : i32
  %c16 = arith.constant 16 : i32
  %inside = arith.andi %x, %c15 : i32
  %one_past = arith.andi %x, %c16 : i32
  %may_be_negative = jtg.rem %x, %c16 : i32
  // CHECK: jtg.load {{.*}}] unchecked
  %0 = jtg.load %bins[%inside] : !own
  // CHECK-NEXT: jtg.load {{.*}}] :
  %1 = jtg.load %bins[%one_past] : !own
  // CHECK-NEXT: jtg.load {{.*}}] :
  %2 = jtg.load %bins[%may_be_negative] : !own
  jtg.return
}

// CHECK-LABEL: @up_to_the_length
jtg.kernel @up_to_the_length(%a: !ints, %other: !ints) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %length = jtg.length %a : !ints
  scf.for %i = %zero to %length step %one : i32 {
    // CHECK: jtg.load %a[{{.*}}] unchecked
    %0 = jtg.load %a[%i] : !ints
    // CHECK: jtg.load %other[{{.*}}] :
    %1 = jtg.load %other[%i] : !ints
    %next = arith.addi %i, %one : i32
    // CHECK: jtg.load %a[{{.*}}] :
    %2 = jtg.load %a[%next] : !ints
  }
  jtg.return
}

// CHECK-LABEL: @checked_before
jtg.kernel @checked_before(%c: i1, %i: i32, %a: !ints) {
  scf.if %c {
    // CHECK: jtg.store %i, %a[%i] :
    jtg.store %i, %a[%i] : !ints
  }
  // CHECK: jtg.load %a[%i] :
  %x = jtg.load %a[%i] : !ints
  // CHECK: jtg.store {{.*}} unchecked
  jtg.store %x, %a[%i] : !ints
  jtg.return
}

// CHECK-LABEL: @under_a_guard
// CHECK-SAME: #jtg.expr<le(add(global_size(0), 1), length(1))>
// CHECK-SAME: #jtg.expr<le(1, scalar(0))>
jtg.kernel @under_a_guard(%n: i32, %a: !ints) attributes {specializes = @k, entry = "fast"} {
  %one = arith.constant 1 : i32
  %i = jtg.global_id 0
  // CHECK: %[[NEXT:.*]] = arith.addi {{.*}} overflow<nsw>
  %next = arith.addi %i, %one : i32
  // CHECK: %[[X:.*]] = jtg.load %a[%[[NEXT]]] unchecked
  %x = jtg.load %a[%next] : !ints
  // CHECK: jtg.load %a[%[[X]]] :
  %gathered = jtg.load %a[%x] : !ints
  // CHECK: arith.divsi %[[X]], %n
  %0 = jtg.div %x, %n : i32
  // CHECK: jtg.div %n, %[[X]] :
  %1 = jtg.div %n, %x : i32
  jtg.return
}

// No launch could meet the guard that this would need.
// CHECK-LABEL: @always_off_the_front
// CHECK-NOT: guard
// CHECK: jtg.load %a[{{.*}}] :
jtg.kernel @always_off_the_front(%a: !ints) attributes {specializes = @k, entry = "fast"} {
  %one = arith.constant 1 : i32
  %i = jtg.global_id 0
  %previous = arith.subi %i, %one : i32
  %x = jtg.load %a[%previous] : !ints
  jtg.return
}
