// RUN: jtg-compile --emit=spir-v %s -o - | spirv-dis | FileCheck %s --implicit-check-not=%math_cos_f

// CHECK: OpEntryPoint GLCompute %jtg_probe_f32 "jtg.probe_f32"
gpu.module @kernels {
  // CHECK-DAG: %math_divide_f32 = OpFunction
  // CHECK-DAG: %math_log1p_f32 = OpFunction
  // CHECK-LABEL: %exact = OpFunction
  // CHECK: OpFunctionCall %float %jtg_divide_f32
  // CHECK: OpFunctionCall %float %jtg_sqrt_f32
  // CHECK: OpFunctionCall %float %jtg_fma_f32
  // CHECK: OpFunctionCall %float %math_log1p_f32
  // CHECK: OpFDiv %float
  gpu.func @exact(%out: !jtg.ptr<f32, global>, %i: i32, %x: f32, %y: f32) kernel {
    %quotient = arith.divf %x, %y : f32
    %root = math.sqrt %quotient : f32
    %fused = math.fma %root, %x, %y : f32
    %log = math.log1p %fused : f32
    %loose = arith.divf %log, %y fastmath<contract> : f32
    jtg.store %loose, %out[%i] unchecked : !jtg.ptr<f32, global>
    gpu.return
  }
}
