// RUN: jtg-opt %s --jtg-infer-access --jtg-lower-arrays --jtg-clear-local-arrays --jtg-simplify | FileCheck %s

!points = !jtg.array<vector<3xf32>, local>
!tile = !jtg.array<f32, local>

// CHECK: %read: !jtg.array<vector<3xf32>, local>, %written
// CHECK: %[[READ:.*]] = jtg.address %read
// CHECK: %[[UNITS:.*]] = arith.muli %{{.*}}, %c4_i32
// CHECK-NEXT: scf.for %[[K:.*]] = %{{.*}} to %[[UNITS]]
// CHECK-NEXT:   jtg.store %cst, %[[READ]][%[[K]]] unchecked
// CHECK-NEXT: }
// CHECK-NEXT: jtg.barrier
// CHECK: jtg.load %[[READ]]
jtg.kernel @k(%i: i32, %read: !points, %written: !tile) {
  %xs = jtg.member %read[0] : !points
  %x = jtg.load %xs[%i] unchecked : !tile
  jtg.store %x, %written[%i] unchecked : !tile
  jtg.return
}
