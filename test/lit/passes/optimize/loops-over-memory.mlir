// RUN: jtg-opt %s --jtg-optimize 2>/dev/null | FileCheck %s

!ints = !jtg.array<i32, global>

// The sum stays in a register.
// CHECK-LABEL: jtg.kernel @gather.fast
// CHECK: jtg.load %sums
// CHECK-NOT: jtg.store
// CHECK: %[[SUM:[0-9]+]] = scf.for
// CHECK-NOT: jtg.store
// CHECK: jtg.store %[[SUM]], %sums

// Here the buffers may overlap.
// CHECK-LABEL: jtg.kernel @gather(
// CHECK: scf.for
// CHECK: jtg.store
// CHECK-NEXT: }
jtg.kernel @gather(%n: i32, %places: !ints, %values: !ints, %sums: !ints) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %i = jtg.global_id 0
  scf.for %k = %zero to %n step %one : i32 {
    %place = jtg.load %places[%k] : !ints
    %value = jtg.load %values[%place] : !ints
    %sum = jtg.load %sums[%i] : !ints
    %more = arith.addi %sum, %value : i32
    jtg.store %more, %sums[%i] : !ints
  }
  jtg.return
}

// CHECK-LABEL: jtg.kernel @private.fast
// CHECK-NOT: scf.for
// CHECK: jtg.store %{{.*}}[%c19_i32]
// CHECK-LABEL: jtg.kernel @private(
// CHECK: scf.for
jtg.kernel @private(%out: !ints) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %end = arith.constant 20 : i32
  %i = jtg.global_id 0
  %own = jtg.alloc 20 : !jtg.array<i32, private>
  scf.for %k = %zero to %end step %one : i32 {
    jtg.store %i, %own[%k] : !jtg.array<i32, private>
  }
  %second = jtg.load %own[%one] : !jtg.array<i32, private>
  jtg.store %second, %out[%i] : !ints
  jtg.return
}
