// RUN: jtg-opt %s --jtg-peephole | FileCheck %s

!floats = !jtg.array<f32, global>

// CHECK-LABEL: @integers(
// CHECK: %[[LOW:.*]] = arith.maxsi %x, %low
// CHECK: arith.minsi %[[LOW]], %high
jtg.kernel @integers(%x: i32, %low: i32, %high: i32, %out: !jtg.array<i32, global>) {
  %below = arith.cmpi slt, %x, %low : i32
  %raised = arith.select %below, %low, %x : i32
  %within = arith.cmpi sle, %raised, %high : i32
  %clamped = arith.select %within, %raised, %high : i32
  jtg.store %clamped, %out[%x] : !jtg.array<i32, global>
  jtg.return
}

// CHECK-LABEL: @nan_gives_bound(
// CHECK: %[[ABOVE:.*]] = arith.cmpf ogt, %x, %[[ZERO:.*]] :
// CHECK-NEXT: %[[RAISED:.*]] = arith.select %[[ABOVE]], %x, %[[ZERO]]
// CHECK-NEXT: jtg.store %[[RAISED]]
jtg.kernel @nan_gives_bound(%x: f32, %i: i32, %out: !floats) {
  %zero = arith.constant 0.0 : f32
  %isNaN = arith.cmpf une, %x, %x : f32
  %larger = arith.maximumf %x, %zero : f32
  %raised = arith.select %isNaN, %zero, %larger : f32
  jtg.store %raised, %out[%i] : !floats
  jtg.return
}

// NaN passes, and so does -0.0 under 0.0. A bound of -0.0 is left alone.
// CHECK-LABEL: @zeros(
// CHECK: arith.cmpf ugt
// CHECK: arith.maximumf
// CHECK: arith.cmpf ule
// CHECK: arith.cmpf ult
// CHECK: arith.minimumf %{{.*}}, %x
jtg.kernel @zeros(%x: f32, %i: i32, %out: !floats) {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %a = arith.maximumf %x, %plus : f32
  %b = arith.maximumf %a, %minus : f32
  %c = arith.minimumf %b, %plus : f32
  %two = arith.constant 2.0 : f32
  %d = arith.minimumf %c, %two : f32
  %e = arith.minimumf %d, %x : f32
  jtg.store %e, %out[%i] : !floats
  jtg.return
}

// CHECK-LABEL: @step(
// CHECK-DAG: %[[ONE:.*]] = arith.constant 1.0
// CHECK-DAG: %[[ZERO:.*]] = arith.constant 0.0
// CHECK: %[[REST:.*]] = arith.select %{{.*}}, %[[ZERO]], %[[ONE]]
// CHECK-NEXT: jtg.store %[[REST]]
jtg.kernel @step(%edge: f32, %x: f32, %i: i32, %out: !floats) {
  %one = arith.constant 1.0 : f32
  %reached = arith.cmpf uge, %x, %edge : f32
  %bit = arith.extui %reached : i1 to i32
  %step = arith.sitofp %bit : i32 to f32
  %rest = arith.subf %one, %step : f32
  jtg.store %rest, %out[%i] : !floats
  jtg.return
}
