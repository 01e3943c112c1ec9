// RUN: jtg-compile %s --emit=ptx -o - | FileCheck %s

!ints = !jtg.array<i32, global>

// CHECK-LABEL: .entry gather_fast
// CHECK: .maxnreg
// CHECK-LABEL: .entry plain_general
// CHECK-NOT: .maxnreg
jtg.kernel @gather(%n: i32, %places: !ints, %values: !ints, %out: !ints) {
  %one = arith.constant 1 : i32
  %total = scf.for %k = %one to %n step %one iter_args(%sum = %one) -> i32 : i32 {
    %place = jtg.load %places[%k] : !ints
    %value = jtg.load %values[%place] : !ints
    %more = arith.addi %sum, %value : i32
    scf.yield %more : i32
  }
  jtg.store %total, %out[%n] : !ints
  jtg.return
}

jtg.kernel @plain(%n: i32, %places: !ints, %out: !ints) {
  %place = jtg.load %places[%n] : !ints
  %value = jtg.load %places[%place] : !ints
  jtg.store %value, %out[%n] : !ints
  jtg.return
}
