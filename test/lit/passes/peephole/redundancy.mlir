// RUN: jtg-opt %s --jtg-peephole | FileCheck %s

!ints = !jtg.array<i32, global>

// CHECK-LABEL: @distinct(
// CHECK-NEXT: jtg.store %j, %b[%j]
// CHECK-NEXT: jtg.store %x, %a[%i]
// CHECK-NEXT: jtg.return
jtg.kernel @distinct(%x: i32, %i: i32, %j: i32, %a: !ints {jtg.noalias}, %b: !ints) {
  jtg.store %x, %a[%i] unchecked : !ints
  jtg.store %j, %b[%j] : !ints
  %again = jtg.load %a[%i] : !ints
  jtg.store %again, %a[%i] : !ints
  jtg.return
}

// CHECK-LABEL: @may_overlap(
// CHECK-NEXT: jtg.store
// CHECK-NEXT: jtg.store
// CHECK-NEXT: jtg.load
// CHECK-NEXT: jtg.store
jtg.kernel @may_overlap(%x: i32, %i: i32, %j: i32, %a: !ints, %b: !ints) {
  jtg.store %x, %a[%i] unchecked : !ints
  jtg.store %j, %b[%j] : !ints
  %again = jtg.load %a[%i] : !ints
  jtg.store %again, %a[%i] : !ints
  jtg.return
}

// Another work-item may look in between, and a checked store may fault.
// CHECK-LABEL: @observed(
// CHECK-NEXT: jtg.store
// CHECK-NEXT: jtg.barrier
// CHECK-NEXT: jtg.load
// CHECK-NEXT: jtg.store
// CHECK-NEXT: jtg.store
jtg.kernel @observed(%x: i32, %i: i32, %a: !ints {jtg.noalias}) {
  jtg.store %x, %a[%i] unchecked : !ints
  jtg.barrier
  %again = jtg.load %a[%i] unchecked : !ints
  jtg.store %x, %a[%again] : !ints
  jtg.store %i, %a[%again] unchecked : !ints
  jtg.return
}

// CHECK-LABEL: @mirrored(
// CHECK-NEXT: %[[XY:.*]] = arith.muli %x, %y
// CHECK-NEXT: jtg.store %[[XY]], %a[%[[XY]]]
// CHECK-NEXT: jtg.return
jtg.kernel @mirrored(%x: i32, %y: i32, %a: !ints) {
  %xy = arith.muli %x, %y : i32
  %yx = arith.muli %y, %x : i32
  %unread = jtg.alloc 4 : !jtg.array<i32, private>
  jtg.store %x, %unread[%y] unchecked : !jtg.array<i32, private>
  jtg.store %xy, %a[%yx] : !ints
  jtg.return
}
