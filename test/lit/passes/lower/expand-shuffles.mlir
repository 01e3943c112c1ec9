// RUN: jtg-opt %s --jtg-expand-shuffles | FileCheck %s --check-prefixes=CHECK,MEMORY
// RUN: jtg-opt %s --jtg-expand-shuffles=native | FileCheck %s --check-prefixes=CHECK,NATIVE

// CHECK: %[[OFFERS:.*]] = jtg.alloc 96 : !jtg.ptr<i32, local>
// NATIVE: gpu.shuffle idx %arg0
// MEMORY: jtg.store %arg0, %[[OFFERS]]
// CHECK: jtg.store %arg1, %[[OFFERS]]
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: jtg.load %[[OFFERS]]
// CHECK-NEXT: gpu.barrier
gpu.module @kernels {
  gpu.func @k(%a: i32, %b: i32) kernel attributes {known_block_size = array<i32: 48, 2, 1>} {
    %0 = jtg.shuffle subgroup %a, %b
    %1 = jtg.shuffle group %b, %a
    gpu.return
  }
}
