// RUN: jtg-compile --emit=opencl-c %s -o %t.cl
// RUN: FileCheck %s --match-full-lines < %t.cl
// RUN: clang -cl-std=CL1.2 -fsyntax-only %t.cl

// CHECK:      __kernel void names(
// CHECK-NEXT:   __global int *global_, ulong global_offset_1,
// CHECK-NEXT:   int global_offset,
// CHECK-NEXT:   int kernel_,
// CHECK-NEXT:   int kernel_1,
// CHECK-NEXT:   int float4_,
// CHECK-NEXT:   int sinf_,
// CHECK-NEXT:   int threadIdx_,
// CHECK-NEXT:   int M_PI_,
// CHECK-NEXT:   int jtg_fault_,
// CHECK-NEXT:   int a_b,
// CHECK-NEXT:   int a_b_1,
// CHECK-NEXT:   int u03c0,
// CHECK-NEXT:   int t1,
// CHECK-NEXT:   int v1_drop,
// CHECK-NEXT:   int N) {
gpu.module @kernels {
  gpu.func @names(%0: !jtg.ptr<i32, global> {jtg.name = "global"},
                  %1: i32 {jtg.name = "global_offset"},
                  %2: i32 {jtg.name = "kernel"},
                  %3: i32 {jtg.name = "__kernel"},
                  %4: i32 {jtg.name = "float4"},
                  %5: i32 {jtg.name = "sinf"},
                  %6: i32 {jtg.name = "threadIdx"},
                  %7: i32 {jtg.name = "M_PI"},
                  %8: i32 {jtg.name = "jtg_fault"},
                  %9: i32 {jtg.name = "a$b"},
                  %10: i32 {jtg.name = "a_b"},
                  %11: i32 {jtg.name = "π"},
                  %12: i32 {jtg.name = "$"},
                  %13: i32 {jtg.name = "1); drop"},
                  %14: i32 {jtg.name = "N"}) kernel {
    gpu.return
  }
}
