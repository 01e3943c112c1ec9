// RUN: jtg-opt %s --jtg-normalize | FileCheck %s

// CHECK-LABEL: @undefined_upstream
func.func @undefined_upstream(%a: i32, %b: i32, %x: f32) -> i32 {
  // CHECK: %[[COUNT:.*]] = arith.andi %arg1, %c31_i32
  // CHECK: arith.shli %arg0, %[[COUNT]] : i32
  %0 = arith.shli %a, %b overflow<nsw> : i32
  // CHECK: jtg.div %arg0, %arg1 : i32
  %1 = arith.divsi %a, %b : i32
  // CHECK: %[[SAFE:.*]] = arith.cmpi ne, %arg1
  // CHECK: jtg.assert %[[SAFE]], divisor
  // CHECK: arith.remui
  %2 = arith.remui %a, %b : i32
  // CHECK: jtg.saturate %arg2
  %3 = arith.fptosi %x : f32 to i32
  // CHECK: return %c0_i32
  %4 = ub.poison : i32
  return %4 : i32
}

// CHECK-LABEL: @a_long_step_may_wrap
func.func @a_long_step_may_wrap(%from: i32, %to: i32, %step: i32) {
  // CHECK: scf.while
  scf.for %i = %from to %to step %step : i32 {
  }
  return
}

// CHECK: jtg.kernel @unproven_claims(%a: !jtg.array<f32, global>) {
jtg.kernel @unproven_claims(%a: !jtg.array<f32, global> {jtg.noalias, jtg.readonly}) {
  jtg.return
}
