// Long atomics are an extension, which the validator's OpenCL profiles leave out.
// RUN: jtg-compile --emit=spir-v-opencl %s -o %t.spv
// RUN: spirv-val --target-env spv1.2 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: OpCapability Int64Atomics
// CHECK: OpAtomicIAdd %ulong
// CHECK: OpAtomicCompareExchange %ulong
gpu.module @kernels {
  gpu.func @count(%cells: !jtg.ptr<i64, global>, %i: i32, %x: i64) kernel {
    %old = jtg.atomic add %x, %cells[%i] unchecked : !jtg.ptr<i64, global>
    %seen = jtg.cmpxchg %old, %x, %cells[%i] unchecked : !jtg.ptr<i64, global>
    gpu.return
  }
}
