// RUN: jtg-opt %s --jtg-overlap-loads | FileCheck %s

!ints = !jtg.array<i32, global>

// A copy that takes four iterations runs first, and the loop itself runs the rest.
// CHECK-LABEL: @strided(
// CHECK: %[[LIMIT:.*]] = arith.trunci
// CHECK: %[[AHEAD:.*]]:2 = scf.while
// CHECK-NEXT: arith.cmpi slt, %{{.*}}, %[[LIMIT]]
// CHECK-COUNT-4: jtg.load
// CHECK-NOT: jtg.load
// CHECK: scf.while (%{{.*}} = %[[AHEAD]]#0, %{{.*}} = %[[AHEAD]]#1)
// CHECK-NEXT: arith.cmpi sle, %{{.*}}, %last
jtg.kernel @strided(%last: i32, %values: !ints)
    attributes {specializes = @general, entry = "fast"} {
  %zero = arith.constant 0 : i32
  %first = jtg.global_id 0
  %end:2 = scf.while (%k = %first, %sum = %zero) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi sle, %k, %last : i32
    scf.condition(%more) %k, %sum : i32, i32
  } do {
  ^bb0(%k: i32, %sum: i32):
    %value = jtg.load %values[%k] unchecked : !ints
    %total = arith.addi %sum, %value : i32
    %stride = jtg.global_size 0
    %next = arith.addi %k, %stride : i32
    scf.yield %next, %total : i32, i32
  }
  jtg.store %end#1, %values[%first] unchecked : !ints
  jtg.return
}

// CHECK-LABEL: @gathers(
// CHECK: scf.for
// CHECK-COUNT-16: jtg.load %places
// CHECK-COUNT-16: jtg.load %values
// CHECK: scf.for
// CHECK-COUNT-8: jtg.load %places
// CHECK-COUNT-8: jtg.load %values
jtg.kernel @gathers(%end: i32, %places: !ints, %values: !ints, %out: !ints)
    attributes {specializes = @general, entry = "fast", registers = 128 : i32} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %total = scf.for %k = %zero to %end step %one iter_args(%sum = %zero) -> i32 : i32 {
    %place = jtg.load %places[%k] unchecked : !ints
    %value = jtg.load %values[%place] unchecked : !ints
    %more = arith.addi %sum, %value : i32
    scf.yield %more : i32
  }
  jtg.store %total, %out[%zero] unchecked : !ints
  jtg.return
}

// Its loads may not pass the fence.
// CHECK-LABEL: @fenced(
// CHECK: scf.for
// CHECK-NOT: scf.for
jtg.kernel @fenced(%end: i32, %places: !ints, %values: !ints)
    attributes {specializes = @general, entry = "fast", registers = 128 : i32} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  scf.for %k = %zero to %end step %one : i32 {
    %place = jtg.load %places[%k] unchecked : !ints
    jtg.fence
    %value = jtg.load %values[%place] unchecked : !ints
  }
  jtg.return
}

jtg.kernel @general(%last: i32, %values: !ints) {
  jtg.return
}
