// RUN: jtg-compile %s --emit=ptx -o - | FileCheck %s

gpu.module @kernels {
  // A schedule has unrolled what it wants unrolled. Math functions are still inlined.
  // CHECK-LABEL: .entry scheduled
  // CHECK-NOT: {{call|nounroll}}
  // CHECK: st.global
  // CHECK-NOT: {{st.global|call}}
  gpu.func @scheduled(%out: !jtg.ptr<f32, global>, %x: f32) kernel attributes {jtg.scheduled} {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c4 = arith.constant 4 : i32
    %y = jtg.math "exp"(%x) : f32
    scf.for %i = %c0 to %c4 step %c1 : i32 {
      jtg.store %y, %out[%i] unchecked : !jtg.ptr<f32, global>
    }
    gpu.return
  }

  // CHECK-LABEL: .entry plain
  // CHECK-COUNT-4: st.global
  gpu.func @plain(%out: !jtg.ptr<f32, global>, %x: f32) kernel {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c4 = arith.constant 4 : i32
    scf.for %i = %c0 to %c4 step %c1 : i32 {
      jtg.store %x, %out[%i] unchecked : !jtg.ptr<f32, global>
    }
    gpu.return
  }
}
