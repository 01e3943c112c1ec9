// RUN: jtg-compile --emit=spir-v %s -o - | spirv-dis | FileCheck %s

// CHECK-DAG: OpCapability Int64Atomics
// CHECK-DAG: OpCapability StorageBuffer16BitAccess
// CHECK-DAG: [[TAPS:%.*]] = OpConstantComposite %_arr_ushort_uint_3 %ushort_1 %ushort_65534 %ushort_1
gpu.module @kernels {
  jtg.table @taps = dense<[1, -2, 1]> : tensor<3xi16>

  // The offset has 64 bits, since an array may be larger than 4 GiB.
  // CHECK-LABEL: %chosen = OpFunction
  // CHECK: OpVariable {{.*}} Function [[TAPS]]
  // CHECK: [[BASE:%.*]] = OpSelect %ulong
  // CHECK: [[OFFSET:%.*]] = OpIMul %ulong {{.*}} %ulong_2
  // CHECK: OpIAdd %ulong [[BASE]] [[OFFSET]]
  // CHECK: OpStore {{.*}} Aligned 2
  gpu.func @chosen(%a: !jtg.ptr<i16, global>, %b: !jtg.ptr<i16, global>, %i: i32) kernel {
    %taps = jtg.get_table @taps[3] : !jtg.ptr<i16, constant>
    %first = arith.trunci %i : i32 to i1
    %out = arith.select %first, %a, %b : !jtg.ptr<i16, global>
    %tap = jtg.load %taps[%i] unchecked : !jtg.ptr<i16, constant>
    jtg.store %tap, %out[%i] unchecked : !jtg.ptr<i16, global>
    gpu.return
  }

  // Vulkan's vectors have at most four elements, so bytes travel in words.
  // CHECK-LABEL: %bytes = OpFunction
  // CHECK: [[WORDS:%.*]] = OpLoad %v4uint {{.*}} Aligned 16
  // CHECK: [[WORD:%.*]] = OpCompositeExtract %uint [[WORDS]] 3
  // CHECK: OpShiftRightLogical %uint [[WORD]] %uint_8
  // CHECK: OpCompositeConstruct %v2uint
  // CHECK: OpStore {{.*}} Aligned 8
  gpu.func @bytes(%data: !jtg.ptr<i8, global>, %i: i32) kernel {
    %all = jtg.load %data[%i] unchecked : !jtg.ptr<i8, global>, vector<16xi8>
    %x = vector.extract %all[13] : i8 from vector<16xi8>
    %same = vector.from_elements %x, %x, %x, %x, %x, %x, %x, %x : vector<8xi8>
    jtg.store %same, %data[%i] unchecked : !jtg.ptr<i8, global>, vector<8xi8>
    gpu.return
  }

  // The scopes are the group (2) and the queue family (5).
  // CHECK-LABEL: %atomics = OpFunction
  // CHECK: OpAtomicSMax %uint {{%.*}} %uint_2 %uint_0
  // CHECK: OpMemoryBarrier %uint_5
  // CHECK: OpAtomicCompareExchange %uint {{%.*}} %uint_5 %uint_0 %uint_0
  gpu.func @atomics(%cells: !jtg.ptr<i32, global>, %i: i32) kernel {
    %bins = jtg.alloc 64 : !jtg.ptr<i32, local>
    %old = jtg.atomic max %i, %bins[%i] unchecked : !jtg.ptr<i32, local>
    jtg.fence
    %seen = jtg.cmpxchg %old, %i, %cells[%i] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }

  // CHECK-LABEL: %long_atomics = OpFunction
  // CHECK: OpAtomicIAdd %ulong
  // CHECK: OpAtomicCompareExchange %ulong
  gpu.func @long_atomics(%cells: !jtg.ptr<i64, global>, %i: i32, %x: i64) kernel {
    %bins = jtg.alloc 64 : !jtg.ptr<i64, local>
    %old = jtg.atomic add %x, %bins[%i] unchecked : !jtg.ptr<i64, local>
    %seen = jtg.cmpxchg %old, %x, %cells[%i] unchecked : !jtg.ptr<i64, global>
    gpu.return
  }
}
