// RUN: jtg-opt %s --jtg-batch-checks --jtg-simplify | FileCheck %s

!ints = !jtg.array<i32, global>

// The copy has no check and no branch. The original runs only if a test failed.
// CHECK-LABEL: @gather(
// CHECK: %[[END:.*]] = arith.select %{{.*}}, %to, %from
// CHECK: %[[COPY:.*]]:2 = scf.for %[[K:.*]] = %from to %[[END]]
// CHECK-NEXT: %[[PLACE:.*]] = jtg.load %places[%[[K]]] unchecked
// CHECK-NEXT: %[[CLAMPED:.*]] = arith.minui %[[PLACE]]
// CHECK-NEXT: jtg.load %values[%[[CLAMPED]]] unchecked
// CHECK: arith.maxui %{{.*}}, %[[PLACE]]
// CHECK: %[[SOUND:.*]] = arith.cmpi ult, %[[COPY]]#1
// CHECK: %[[REST:.*]] = arith.select %[[SOUND]], %[[END]], %from
// CHECK: scf.for %{{.*}} = %[[REST]] to %to
// CHECK-NEXT: jtg.load %places[%{{.*}}] :
// CHECK-NEXT: jtg.load %values[%{{.*}}] :
jtg.kernel @gather(%from: i32, %to: i32, %places: !ints, %values: !ints)
    attributes {specializes = @general, entry = "fast"} {
  %one = arith.constant 1 : i32
  %total = scf.for %k = %from to %to step %one iter_args(%sum = %one) -> i32 : i32 {
    %place = jtg.load %places[%k] : !ints
    %value = jtg.load %values[%place] : !ints
    %more = arith.addi %sum, %value : i32
    scf.yield %more : i32
  }
  jtg.store %total, %values[%one] : !ints
  jtg.return
}

// A store cannot be taken back, so only the index that moves evenly is tested ahead.
// CHECK-LABEL: @scatter(
// CHECK: arith.cmpi ult, %{{.*}} : i64
// CHECK: scf.for
// CHECK: jtg.load %places[%{{.*}}] unchecked
// CHECK-NEXT: jtg.store %{{.*}}, %values[%{{.*}}] :
// CHECK: scf.for
// CHECK: jtg.load %places[%{{.*}}] :
jtg.kernel @scatter(%from: i32, %to: i32, %stride: i32, %places: !ints, %values: !ints)
    attributes {specializes = @general, entry = "fast"} {
  %one = arith.constant 1 : i32
  scf.for %k = %from to %to step %one : i32 {
    %at = arith.muli %k, %stride : i32
    %place = jtg.load %places[%at] : !ints
    jtg.store %k, %values[%place] : !ints
  }
  jtg.return
}

// CHECK-LABEL: @squares(
// CHECK: scf.for
// CHECK-NOT: scf.for
jtg.kernel @squares(%from: i32, %to: i32, %values: !ints)
    attributes {specializes = @general, entry = "fast"} {
  %one = arith.constant 1 : i32
  scf.for %k = %from to %to step %one : i32 {
    %at = arith.muli %k, %k : i32
    jtg.store %k, %values[%at] : !ints
  }
  jtg.return
}
