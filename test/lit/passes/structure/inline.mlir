// RUN: jtg-opt %s --jtg-inline --jtg-apply-options --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not=func.

func.func @square(%x: f32) -> f32 {
  %0 = arith.divf %x, %x : f32 loc("Helper.java":3:0)
  return %0 : f32
}
func.func @read(%a: !jtg.array<f32, global>, %i: i32) -> f32 {
  %0 = jtg.load %a[%i] : !jtg.array<f32, global>
  %1 = func.call @square(%0) : (f32) -> f32 loc("Helper.java":7:0)
  return %1 : f32
}

// CHECK-LABEL: jtg.kernel @exact
// CHECK-NEXT: jtg.load %a[%i] : !jtg.array
// CHECK-NEXT: arith.divf %0, %0 : f32 loc(callsite("Helper.java":3:0 at callsite("Helper.java":7:0 at "Kernel.java":9:0)))
jtg.kernel @exact(%a: !jtg.array<f32, global>, %i: i32) {
  %0 = func.call @read(%a, %i) : (!jtg.array<f32, global>, i32) -> f32 loc("Kernel.java":9:0)
  jtg.return
}

// CHECK-LABEL: jtg.kernel @opted_out
// CHECK-NEXT: jtg.load %a[%i] unchecked
// CHECK-NEXT: arith.divf %0, %0 fastmath<arcp,afn>
jtg.kernel @opted_out(%a: !jtg.array<f32, global>, %i: i32) attributes {fast_math, unchecked} {
  %0 = func.call @read(%a, %i) : (!jtg.array<f32, global>, i32) -> f32
  jtg.return
}
