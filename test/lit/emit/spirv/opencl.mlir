// RUN: jtg-compile --emit=spir-v-opencl %s -o %t.spv
// RUN: spirv-val --target-env opencl2.2 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: OpEntryPoint Kernel %wave "wave"
// CHECK: OpExecutionMode %wave ContractionOff
gpu.module @kernels {
  // A global pointer is followed by its offset; a local one is not.
  // CHECK-LABEL: %wave = OpFunction
  // CHECK-NEXT: OpFunctionParameter %_ptr_CrossWorkgroup_
  // CHECK-NEXT: OpFunctionParameter %ulong
  // CHECK-NEXT: OpFunctionParameter %_ptr_Workgroup_
  // CHECK-NEXT: OpFunctionParameter %double
  // PoCL must not know the argument of a math function.
  // CHECK: [[BITS:%.*]] = OpBitwiseXor %ulong
  // CHECK-NEXT: [[HIDDEN:%.*]] = OpBitcast %double [[BITS]]
  // CHECK-NEXT: OpExtInst %double {{%.*}} floor [[HIDDEN]]
  // CHECK: OpControlBarrier
  // CHECK: OpStore {{.*}} Volatile
  gpu.func @wave(%out: !jtg.ptr<f64, global>, %tile: !jtg.ptr<f64, local>, %x: f64) kernel {
    %thread = gpu.thread_id x
    %i = arith.index_cast %thread : index to i32
    %y = math.floor %x : f64
    jtg.store %y, %tile[%i] unchecked : !jtg.ptr<f64, local>
    gpu.barrier
    jtg.store %y, %out[%i] unchecked : !jtg.ptr<f64, global>
    gpu.return
  }
}
