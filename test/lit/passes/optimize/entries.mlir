// RUN: jtg-opt %s --jtg-infer-access --jtg-add-fast-entry | FileCheck %s
// RUN: jtg-opt %s --jtg-infer-access --jtg-add-fast-entry --jtg-remove-checks --jtg-prune-entries \
// RUN:   | FileCheck %s --check-prefix=PRUNED

!ints = !jtg.array<i32, global>

// Two arrays that are only read may overlap.
// CHECK-LABEL: jtg.kernel @add.fast
// CHECK-SAME: %sum: !jtg.array<i32, global> {jtg.noalias, jtg.overwritten = #jtg.expr<le(length(2), global_size(0))>
// CHECK-SAME: guard = [#jtg.expr<disjoint(0, 2)>, #jtg.expr<disjoint(1, 2)>]
// CHECK: jtg.kernel @add(
// CHECK-NOT: noalias
// CHECK: jtg.return

// `a[i + 1]` in range settles `a[i]`.
// PRUNED-LABEL: jtg.kernel @add.fast
// PRUNED-NOT: le(global_size(0), length(0))
// PRUNED-SAME: le(add(global_size(0), 1), length(0))
jtg.kernel @add(%a: !ints, %b: !ints, %sum: !ints) {
  %one = arith.constant 1 : i32
  %i = jtg.global_id 0
  %next = arith.addi %i, %one : i32
  %0 = jtg.load %a[%i] : !ints
  %1 = jtg.load %a[%next] : !ints
  %2 = jtg.load %b[%i] : !ints
  jtg.store %0, %sum[%i] : !ints
  jtg.return
}

// CHECK-LABEL: jtg.kernel @sometimes_stores.fast
// CHECK-NOT: overwritten
// CHECK: jtg.return
jtg.kernel @sometimes_stores(%c: i1, %out: !ints) {
  %i = jtg.global_id 0
  scf.if %c {
    jtg.store %i, %out[%i] : !ints
  }
  jtg.return
}

// CHECK-LABEL: jtg.kernel @communicates.fast
// CHECK-SAME: %in: !jtg.array<i32, global> {jtg.noalias, jtg.readonly}, %shared: !jtg.array<i32, global>)
jtg.kernel @communicates(%in: !ints, %shared: !ints) {
  %i = jtg.global_id 0
  %x = jtg.load %in[%i] : !ints
  jtg.store %x, %shared[%i] : !ints
  jtg.barrier
  %y = jtg.load %shared[%x] : !ints
  jtg.return
}

// PRUNED-NOT: @needs_no_guard.fast
// PRUNED: jtg.kernel @needs_no_guard(%a: !jtg.array<i32, global> {jtg.noalias
jtg.kernel @needs_no_guard(%a: !ints) {
  %i = jtg.global_id 0
  %length = jtg.length %a : !ints
  %inside = arith.cmpi slt, %i, %length : i32
  scf.if %inside {
    jtg.store %i, %a[%i] : !ints
  }
  jtg.return
}
