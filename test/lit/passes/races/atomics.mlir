// RUN: jtg-opt %s --jtg-races --jtg-simplify | FileCheck %s
// RUN: jtg-opt %s --jtg-races --jtg-add-fast-entry | FileCheck %s --check-prefix=FAST

!ints = !jtg.array<i32, global>
!floats = !jtg.array<f32, global>

// The load stays for its check, which comes before that of 'x'.
// CHECK-LABEL: @total
// CHECK: jtg.load %total[
// CHECK: %[[X:.*]] = jtg.load %x[
// CHECK: jtg.atomic add %[[X]], %total[{{.*}}] unchecked
// CHECK-NOT: jtg.store
jtg.kernel @total(%x: !floats, %total: !floats) attributes {unoptimized} {
  %zero = arith.constant 0 : i32
  %i = jtg.global_id 0
  %old = jtg.load %total[%zero] : !floats
  %v = jtg.load %x[%i] : !floats
  %new = arith.addf %old, %v : f32
  jtg.store %new, %total[%zero] : !floats
  jtg.return
}

// CHECK-LABEL: @append
// CHECK: %[[SLOT:.*]] = jtg.atomic add
// CHECK-NEXT: jtg.store %{{.*}}, %out[%[[SLOT]]]
// CHECK-NEXT: jtg.return
jtg.kernel @append(%n: !ints, %out: !ints) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %i = jtg.global_id 0
  %slot = jtg.load %n[%zero] : !ints
  jtg.store %i, %out[%slot] : !ints
  %again = jtg.load %n[%zero] : !ints
  %next = arith.addi %again, %one : i32
  jtg.store %next, %n[%zero] : !ints
  jtg.return
}

// CHECK-LABEL: @product
// CHECK: scf.while (%[[OLD:.*]] =
// CHECK: %[[NEW:.*]] = arith.muli %[[OLD]]
// CHECK: jtg.cmpxchg %[[OLD]], %[[NEW]], %p[
// CHECK-NOT: jtg.store
jtg.kernel @product(%p: !ints) {
  %zero = arith.constant 0 : i32
  %i = jtg.global_id 0
  %old = jtg.load %p[%zero] : !ints
  %new = arith.muli %old, %i : i32
  jtg.store %new, %p[%zero] : !ints
  jtg.return
}

// CHECK-LABEL: @rows
// CHECK: jtg.launch_value #jtg.expr<le(global_size(0), scalar(0))>
// CHECK: jtg.atomic add
// CHECK: jtg.store

// FAST-LABEL: @rows.fast
// FAST-SAME: jtg.noalias
// FAST-NOT: jtg.atomic
// FAST-NOT: scf.if
// FAST: jtg.return
jtg.kernel @rows(%w: i32, %c: !ints) {
  %x = jtg.global_id 0
  %y = jtg.global_id 1
  %row = arith.muli %y, %w : i32
  %at = arith.addi %row, %x : i32
  %old = jtg.load %c[%at] : !ints
  %new = arith.addi %old, %x : i32
  jtg.store %new, %c[%at] : !ints
  jtg.return
}
