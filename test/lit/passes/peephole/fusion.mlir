// RUN: jtg-opt %s --jtg-peephole | FileCheck %s
// RUN: sed 's/ attributes {fast_math}//' %s | jtg-opt --jtg-peephole 2>&1 \
// RUN:   | FileCheck %s --check-prefix=EXACT --implicit-check-not=math.fma --implicit-check-not=remark

// EXACT: @mix(
!floats = !jtg.array<f32, global>

// CHECK-LABEL: @mix(
// CHECK-NEXT: %[[SPAN:.*]] = arith.subf %b, %a
// CHECK-NEXT: %[[MIXED:.*]] = math.fma %t, %[[SPAN]], %a
// CHECK-NEXT: jtg.store %[[MIXED]]
jtg.kernel @mix(%a: f32, %b: f32, %t: f32, %i: i32, %out: !floats) attributes {fast_math} {
  %one = arith.constant 1.0 : f32
  %rest = arith.subf %one, %t : f32
  %ofB = arith.mulf %t, %b : f32
  %ofA = arith.mulf %a, %rest : f32
  %mixed = arith.addf %ofB, %ofA : f32
  jtg.store %mixed, %out[%i] : !floats
  jtg.return
}

// CHECK-LABEL: @dot(
// CHECK-NEXT: %[[FIRST:.*]] = math.fma %a, %b, %s
// CHECK-NEXT: %[[SECOND:.*]] = math.fma %c, %d, %[[FIRST]]
// CHECK-NEXT: jtg.store %[[SECOND]]
jtg.kernel @dot(%a: f32, %b: f32, %c: f32, %d: f32, %s: f32, %i: i32, %out: !floats)
    attributes {fast_math} {
  %ab = arith.mulf %a, %b : f32
  %cd = arith.mulf %c, %d : f32
  %dot = arith.addf %ab, %cd : f32
  %total = arith.addf %dot, %s : f32
  jtg.store %total, %out[%i] : !floats
  jtg.return
}

// CHECK-LABEL: @differences(
// CHECK-NEXT: %[[MINUS_C:.*]] = arith.negf %c
// CHECK-NEXT: %[[FIRST:.*]] = math.fma %a, %b, %[[MINUS_C]]
// CHECK-NEXT: %[[MINUS_B:.*]] = arith.negf %b
// CHECK-NEXT: math.fma %[[MINUS_B]], %b, %[[FIRST]]
jtg.kernel @differences(%a: f32, %b: f32, %c: f32, %i: i32, %out: !floats) attributes {fast_math} {
  %ab = arith.mulf %a, %b : f32
  %first = arith.subf %ab, %c : f32
  %bb = arith.mulf %b, %b : f32
  %second = arith.subf %first, %bb : f32
  jtg.store %second, %out[%i] : !floats
  jtg.return
}
