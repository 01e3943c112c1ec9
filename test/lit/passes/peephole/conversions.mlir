// RUN: jtg-opt %s --jtg-peephole | FileCheck %s

!floats = !jtg.array<f32, global>
!ints = !jtg.array<i32, global>

// CHECK-LABEL: @root(
// CHECK-NEXT: %[[SIZE:.*]] = math.absf %x : f32
// CHECK-NEXT: %[[ROOT:.*]] = math.sqrt %[[SIZE]] : f32
// CHECK-NEXT: %[[WHOLE:.*]] = math.floor %x : f32
// CHECK-NEXT: %[[I:.*]] = jtg.saturate %[[WHOLE]] : f32 to i32
// CHECK-NEXT: jtg.store %[[ROOT]], %out[%[[I]]]
jtg.kernel @root(%x: f32, %out: !floats) {
  %wide = arith.extf %x : f32 to f64
  %size = math.absf %wide : f64
  %root = math.sqrt %size : f64
  %narrow = arith.truncf %root : f64 to f32
  %whole = math.floor %wide : f64
  %i = jtg.saturate %whole : f64 to i32
  jtg.store %narrow, %out[%i] : !floats
  jtg.return
}

// Two operations in double, or a constant that is no float, stay in double.
// CHECK-LABEL: @stays(
// CHECK: math.sqrt %{{.*}} : f64
// CHECK: arith.addf %{{.*}} : f64
// CHECK: arith.mulf %{{.*}} : f64
jtg.kernel @stays(%x: f32, %i: i32, %out: !floats) {
  %tenth = arith.constant 0.1 : f64
  %wide = arith.extf %x : f32 to f64
  %root = math.sqrt %wide : f64
  %sum = arith.addf %root, %wide : f64
  %first = arith.truncf %sum : f64 to f32
  jtg.store %first, %out[%i] : !floats
  %product = arith.mulf %wide, %tenth : f64
  %second = arith.truncf %product : f64 to f32
  jtg.store %second, %out[%i] : !floats
  jtg.return
}

// A float does not hold every int.
// CHECK-LABEL: @casts(
// CHECK-NEXT: %[[REAL:.*]] = arith.sitofp %n : i32 to f32
// CHECK-NEXT: %[[ROUNDED:.*]] = jtg.saturate %[[REAL]]
// CHECK-NEXT: jtg.store %[[ROUNDED]], %out[%n]
jtg.kernel @casts(%n: i32, %out: !ints) {
  %double = arith.sitofp %n : i32 to f64
  %same = jtg.saturate %double : f64 to i32
  %float = arith.sitofp %n : i32 to f32
  %whole = math.trunc %float : f32
  %rounded = jtg.saturate %whole : f32 to i32
  jtg.store %rounded, %out[%same] : !ints
  jtg.return
}

// CHECK-LABEL: @upper_half(
// CHECK-DAG: jtg.widen bf16 %bits
// CHECK-DAG: %[[OTHER:.*]] = arith.shli %{{.*}}, %c15_i32
// CHECK-DAG: arith.bitcast %[[OTHER]]
jtg.kernel @upper_half(%bits: i16, %out: !floats) {
  %low = arith.constant 65535 : i32
  %sixteen = arith.constant 16 : i32
  %fifteen = arith.constant 15 : i32
  %wide = arith.extsi %bits : i16 to i32
  %masked = arith.andi %wide, %low : i32
  %upper = arith.shli %masked, %sixteen : i32
  %x = arith.bitcast %upper : i32 to f32
  jtg.store %x, %out[%sixteen] : !floats
  %other = arith.shli %wide, %fifteen : i32
  %y = arith.bitcast %other : i32 to f32
  jtg.store %y, %out[%fifteen] : !floats
  jtg.return
}
