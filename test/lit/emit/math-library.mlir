// RUN: jtg-compile --emit=opencl-c %s -o - | FileCheck %s --implicit-check-not=double --implicit-check-not=jtg_cos
// RUN: jtg-compile --emit=ptx %s -o - | FileCheck %s --check-prefix=PTX
// RUN: sed 's/"sin"/"sine"/' %s > %t.mlir
// RUN: not jtg-compile --emit=ptx %t.mlir -o - 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: sed 's/"sin"/"pow"/' %s > %t.mlir
// RUN: not jtg-compile --emit=spir-v %t.mlir -o - 2>&1 | FileCheck %s --check-prefix=OPERANDS

// Only what is called is linked, once, and floats need no double.
// CHECK:      static __attribute__((noinline)) float jtg_rareSine_f32(
// CHECK:      static inline float jtg_sin_f32(
// CHECK:        jtg_rareSine_f32(
// CHECK:      __kernel void wave(
// CHECK:        jtg_sin_f32(jtg_sin_f32(x))

// PTX:     .func {{.*}}rareSine_f32(
// PTX-NOT: .func
// PTX:     .entry wave(

// UNKNOWN:  the math library has no function 'sine_f32' with 1 operands
// OPERANDS: the math library has no function 'pow_f32' with 1 operands
gpu.module @kernels {
  gpu.func @wave(%out: !jtg.ptr<f32, global>, %i: i32, %x: f32 {jtg.name = "x"}) kernel {
    %once = jtg.math "sin"(%x) : f32
    %twice = math.sin %once : f32
    jtg.store %twice, %out[%i] unchecked : !jtg.ptr<f32, global>
    gpu.return
  }
}
