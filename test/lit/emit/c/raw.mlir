// RUN: jtg-compile --emit=opencl-c %s -o %t.cl
// RUN: FileCheck %s < %t.cl
// RUN: clang -cl-std=CL1.2 -fsyntax-only %t.cl

// The text is kept as it is, once for each signature.
// CHECK:      static inline float jtg_raw_1(__global float *a, float k) {
// CHECK-NEXT: return a[0] * k; // $T {0}
// CHECK-NEXT: }
// CHECK-EMPTY:
// CHECK-NEXT: static inline void jtg_raw_2(void) {
// CHECK:      __attribute__((vec_type_hint(float4)))
// CHECK-NEXT: __kernel void scale(
// CHECK-NEXT:   __global float *data,
// CHECK:        float y = jtg_raw_1(data, x);
// CHECK-NEXT:   jtg_raw_1(data, y);
// CHECK-NEXT:   jtg_raw_2();
gpu.module @kernels {
  gpu.func @scale(%data: !jtg.ptr<f32, global> {jtg.name = "data", jtg.noalias},
                  %x: f32 {jtg.name = "x"})
      kernel attributes {jtg.opencl_attributes = ["vec_type_hint(float4)"]} {
    %y = jtg.raw "return a[0] * k; // $T {0}"(a: %data, k: %x) : (!jtg.ptr<f32, global>, f32) -> f32 loc("y")
    %z = jtg.raw "return a[0] * k; // $T {0}"(a: %data, k: %y) : (!jtg.ptr<f32, global>, f32) -> f32
    jtg.raw "barrier(CLK_GLOBAL_MEM_FENCE);"() : () -> ()
    gpu.return
  }
}
