// RUN: jtg-opt %s --jtg-infer-access --jtg-clear-local-arrays | FileCheck %s

!tile = !jtg.array<f32, local>

// CHECK: %read: !jtg.array<f32, local>, %written
// CHECK: %[[LENGTH:.*]] = jtg.length %read
// CHECK-NEXT: scf.for %[[K:.*]] = %{{.*}} to %[[LENGTH]]
// CHECK-NEXT:   %[[ZERO:.*]] = arith.constant 0.0
// CHECK-NEXT:   jtg.store %[[ZERO]], %read[%[[K]]] unchecked
// CHECK-NEXT: }
// CHECK-NEXT: jtg.barrier
// CHECK-NEXT: jtg.load %read
jtg.kernel @k(%i: i32, %read: !tile, %written: !tile) {
  %x = jtg.load %read[%i] : !tile
  jtg.store %x, %written[%i] : !tile
  jtg.return
}
