// RUN: split-file %s %t
// RUN: jtg-compile --emit=metal-shading-language %t/two.mlir -o - | FileCheck %s
// RUN: not jtg-compile --emit=metal-shading-language %t/double.mlir -o - 2>&1 | FileCheck %s --check-prefix=DOUBLE

// CHECK: #define JTG_ENTRY 1
// CHECK: #if JTG_ENTRY == 0
// CHECK: kernel void fast(
// CHECK: threadgroup float {{.*}}[jtg_constant6];
// CHECK: threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup);
// CHECK: reinterpret_cast<device float*>
// CHECK: #if JTG_ENTRY == 1
// CHECK: kernel void general(

// DOUBLE: Metal has no double

//--- two.mlir
gpu.module @kernels {
  gpu.func @fast(%tile: !jtg.ptr<f32, local>, %out: !jtg.ptr<f32, global>, %i: i32) kernel {
    %x = jtg.load %tile[%i] unchecked : !jtg.ptr<f32, local>
    gpu.barrier
    jtg.store %x, %out[%i] unchecked : !jtg.ptr<f32, global>
    gpu.return
  }
  gpu.func @general() kernel {
    gpu.return
  }
}

//--- double.mlir
gpu.module @kernels {
  gpu.func @k(%out: !jtg.ptr<f64, global>, %i: i32, %x: f64) kernel {
    jtg.store %x, %out[%i] unchecked : !jtg.ptr<f64, global>
    gpu.return
  }
}
