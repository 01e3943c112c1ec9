// RUN: jtg-compile %s --emit=ptx -o - | FileCheck %s --check-prefixes=CHECK,TURING --implicit-check-not='{{setp|selp}}'
// RUN: jtg-compile %s --emit=ptx --cuda-arch=sm_80 -o - | FileCheck %s --check-prefixes=CHECK,AMPERE --implicit-check-not='{{setp|selp}}'

gpu.module @kernels {
  // CHECK-LABEL: .entry floats
  // TURING-DAG: max.f32
  // TURING-DAG: setp.nan.f32
  // TURING: selp.f32 {{.*}}0f7FC00000
  // AMPERE: max.NaN.f32
  gpu.func @floats(%out: !jtg.ptr<f32, global>, %i: i32, %x: f32) kernel {
    %zero = arith.constant 0.0 : f32
    %larger = arith.maximumf %x, %zero : f32
    jtg.store %larger, %out[%i] unchecked : !jtg.ptr<f32, global>
    gpu.return
  }

  // CHECK-LABEL: .entry doubles
  // CHECK-DAG: min.f64
  // CHECK-DAG: setp.nan.f64
  // CHECK: selp.f64 {{.*}}0d7FF8000000000000
  gpu.func @doubles(%out: !jtg.ptr<f64, global>, %i: i32, %x: f64, %y: f64) kernel {
    %smaller = arith.minimumf %x, %y : f64
    jtg.store %smaller, %out[%i] unchecked : !jtg.ptr<f64, global>
    gpu.return
  }
}
