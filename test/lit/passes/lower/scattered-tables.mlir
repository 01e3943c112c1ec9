// RUN: jtg-opt %s --jtg-lower | FileCheck %s

// CHECK: jtg.table @by_item
// CHECK: gpu.module
// CHECK-NEXT: jtg.table @by_launch
// CHECK-NEXT: gpu.func {{.*}}jtg.name = "by_item"{{.*}}#jtg.slot<table 0>
jtg.table @by_item = dense<[1, 2, 3, 4, 5, 6, 7, 8, 9]> : tensor<9xi32>
jtg.table @by_launch = dense<[9, 8, 7, 6, 5, 4, 3, 2, 1]> : tensor<9xi32>

jtg.kernel @k(%n: i32, %out: !jtg.array<i32, global>) {
  %i = jtg.global_id 0
  %by_item = jtg.get_table @by_item[9] : !jtg.array<i32, constant>
  %by_launch = jtg.get_table @by_launch[9] : !jtg.array<i32, constant>
  %a = jtg.load %by_item[%i] : !jtg.array<i32, constant>
  %b = jtg.load %by_launch[%n] : !jtg.array<i32, constant>
  %sum = arith.addi %a, %b : i32
  jtg.store %sum, %out[%i] : !jtg.array<i32, global>
  jtg.return
}
