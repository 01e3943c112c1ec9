// RUN: jtg-compile --emit=spir-v %s -o - | spirv-dis | FileCheck %s

// CHECK-DAG: OpEntryPoint GLCompute %pushed "pushed"
// CHECK-DAG: OpEntryPoint GLCompute %spilled "spilled"
// CHECK-DAG: OpDecorate %jtg_constant0 SpecId 0
// CHECK-DAG: OpDecorate %jtg_constant7 SpecId 7
// CHECK-DAG: OpDecorate %jtg_group_size BuiltIn WorkgroupSize

// A byte fills a word, an address is aligned, and local arrays take no room.
// CHECK-DAG: OpMemberDecorate [[BLOCK:%.*]] 1 Offset 8
// CHECK-DAG: OpMemberDecorate [[BLOCK]] 2 Offset 16
// CHECK-DAG: [[BLOCK]] = OpTypeStruct %uint %ulong %float %uint
// CHECK-DAG: OpTypeArray %float %jtg_constant6
// CHECK-DAG: OpTypeArray %uchar %jtg_constant7
gpu.module @kernels {
  // CHECK-LABEL: %pushed = OpFunction
  // CHECK: OpUConvert %uchar
  // CHECK: OpControlBarrier
  // CHECK: OpStore {{.*}} Aligned|NonPrivatePointer 4
  gpu.func @pushed(%flag: i8, %tile: !jtg.ptr<f32, local>, %out: !jtg.ptr<f32, global>,
                   %flags: !jtg.ptr<i8, local>, %x: f32) kernel {
    %thread = gpu.thread_id x
    %i = arith.index_cast %thread : index to i32
    jtg.store %x, %tile[%i] unchecked : !jtg.ptr<f32, local>
    jtg.store %flag, %flags[%i] unchecked : !jtg.ptr<i8, local>
    gpu.barrier
    jtg.store %x, %out[%i] unchecked : !jtg.ptr<f32, global>
    gpu.return
  }

  // 17 longs are past the push constants.
  // CHECK-LABEL: %spilled = OpFunction
  // CHECK: [[ADDRESS:%.*]] = OpLoad %ulong
  // CHECK: OpIAdd %ulong [[ADDRESS]] %ulong_128
  gpu.func @spilled(%out: !jtg.ptr<i64, global>, %a: i64, %b: i64, %c: i64, %d: i64, %e: i64,
                    %f: i64, %g: i64, %h: i64, %i: i64, %j: i64, %k: i64, %l: i64, %m: i64,
                    %n: i64, %o: i64, %last: i64) kernel {
    %zero = arith.constant 0 : i32
    jtg.store %last, %out[%zero] unchecked : !jtg.ptr<i64, global>
    gpu.return
  }
}
