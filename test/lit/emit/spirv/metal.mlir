// RUN: split-file %s %t
// RUN: jtg-compile --emit=metal-shading-language %t/two.mlir -o - | FileCheck %s
// RUN: not jtg-compile --emit=metal-shading-language %t/double.mlir -o - 2>&1 | FileCheck %s --check-prefix=DOUBLE
// RUN: jtg-compile --emit=metal-shading-language %t/Swap.java -O0 -o - | FileCheck %s --check-prefix=SWAP
// RUN: not jtg-compile --emit=metal-shading-language %t/Wide.java -o - 2>&1 | FileCheck %s --check-prefix=WIDE

// CHECK: #define JTG_ENTRY 1
// CHECK: #if JTG_ENTRY == 0
// CHECK: kernel void fast(
// CHECK: threadgroup float {{.*}}[jtg_constant6];
// CHECK: threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup);
// CHECK: reinterpret_cast<device float*>
// CHECK: #if JTG_ENTRY == 1
// CHECK: kernel void general(

// DOUBLE: Metal has no double
// WIDE: Metal has no atomics on 64 bits

// A failed check claims the fault's record, and a load stays before the store that follows it.
// SWAP: while (!atomic_compare_exchange_weak_explicit((device atomic_int*)
// SWAP: float [[OLD:_[0-9]+]] = *
// SWAP: = 2.5;
// SWAP: = [[OLD]];
// SWAP: atomic_fetch_max_explicit((device atomic_int*)

//--- Swap.java
final class Swap {
    @jtg.api.annotations.GPU
    static void kernel(float[] a, float[] b, int[] most) {
        int i = jtg.api.GPU.get_global_id(0);
        float old = a[i];
        a[i] = 2.5f;
        b[i] = old;
        jtg.api.GPU.atomic_max(most, 0, -3);
    }
}

//--- Wide.java
final class Wide {
    @jtg.api.annotations.GPU
    static void kernel(long[] sum) {
        jtg.api.GPU.atomic_add(sum, 0, 3L);
    }
}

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
