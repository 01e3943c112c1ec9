// RUN: jtg-opt %s --jtg-infer-access --jtg-lower-checks --jtg-lower-arrays \
// RUN:   --jtg-convert-to-gpu=embedded-table-bytes=8 --jtg-simplify --jtg-finalize-device-form -o %t
// RUN: FileCheck %s < %t
// RUN: jtg-opt %t --jtg-expand-fault-records | FileCheck %s --check-prefix=EXPANDED

!ints = !jtg.array<i32, global>

// CHECK: jtg.table @large
// CHECK-NEXT: gpu.module
// CHECK-NEXT: jtg.table @small
// CHECK-NOT: @unused
jtg.table @unused = dense<1> : tensor<1xi32>
jtg.table @small = dense<[1, 2]> : tensor<2xi32>
jtg.table @large = dense<[1, 2, 3]> : tensor<3xi32>

// CHECK-LABEL: gpu.func @Tables_look_up_general(
// CHECK-SAME: "out", jtg.slot = #jtg.slot<array 1>
// CHECK-SAME: #jtg.slot<length 1>
// CHECK-SAME: !jtg.ptr<i32, global> {jtg.name = "large", jtg.noalias, jtg.readonly, jtg.slot = #jtg.slot<table 0>}
// CHECK-SAME: #jtg.slot<global_size 0>
// CHECK-SAME: #jtg.slot<fault_record 0>
// CHECK-SAME: jtg.padded = array<i1: true, false, false>
// CHECK: %[[SURPLUS:.*]] = arith.cmpi uge
// CHECK-NEXT: scf.if %[[SURPLUS]] {
// CHECK-NEXT: jtg.exit
// CHECK: jtg.record 1, {{.*}} bounds "small"
// CHECK: jtg.record 2, {{.*}} bounds "out"

// EXPANDED: %[[EARLIER:.*]] = jtg.cmpxchg %c0_i32{{.*}}, %c1_i32
// EXPANDED-NEXT: %[[FIRST:.*]] = arith.cmpi eq, %[[EARLIER]]
// EXPANDED-NEXT: scf.if %[[FIRST]] {
// EXPANDED-COUNT-5: jtg.store
jtg.kernel @"pkg.Tables.look$up(int)"(%ignored: f64, %out: !ints) {
  %i = jtg.global_id 0
  %small = jtg.get_table @small[2] : !jtg.array<i32, constant>
  %large = jtg.get_table @large[3] : !jtg.array<i32, constant>
  %j = jtg.load %small[%i] : !jtg.array<i32, constant>
  %x = jtg.load %large[%j] unchecked : !jtg.array<i32, constant>
  jtg.store %x, %out[%i] : !ints
  jtg.return
}

// CHECK-LABEL: gpu.func @grouped_general(
// CHECK-SAME: i8 {jtg.name = "flag"
// CHECK-SAME: jtg.padded = array<i1: false, false, false>, known_block_size = array<i32: 8, 1, 1>
// CHECK-NOT: jtg.exit
// CHECK: arith.divui %{{.*}}, %c8_i32
// CHECK: gpu.barrier
jtg.kernel @grouped(%flag: i1, %out: !ints) attributes {local_size = array<i32: 8, 1, 1>} {
  %group = jtg.group_id 0
  %groups = jtg.num_groups 0
  jtg.barrier
  scf.if %flag {
    jtg.store %groups, %out[%group] unchecked : !ints
  }
  jtg.return
}
