// RUN: not jtg-compile --emit=opencl-c %s -o - 2>&1 | FileCheck %s

// CHECK: 'math.erf' is not part of the device form
gpu.module @kernels {
  gpu.func @odd(%x: f32) kernel {
    %y = math.erf %x : f32
    gpu.return
  }
}
