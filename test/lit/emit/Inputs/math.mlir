// Every math op in both precisions, each feeding the next.

gpu.module @kernels {
  gpu.func @floats(%out: !jtg.ptr<f32, global>, %v0: f32, %y: f32) kernel {
    %v1 = math.sin %v0 : f32
    %v2 = math.cos %v1 : f32
    %v3 = math.tan %v2 : f32
    %v4 = math.asin %v3 : f32
    %v5 = math.acos %v4 : f32
    %v6 = math.atan %v5 : f32
    %v7 = math.sinh %v6 : f32
    %v8 = math.cosh %v7 : f32
    %v9 = math.tanh %v8 : f32
    %v10 = math.exp %v9 : f32
    %v11 = math.exp2 %v10 : f32
    %v12 = math.expm1 %v11 : f32
    %v13 = math.log %v12 : f32
    %v14 = math.log2 %v13 : f32
    %v15 = math.log10 %v14 : f32
    %v16 = math.log1p %v15 : f32
    %v17 = math.cbrt %v16 : f32
    %v18 = math.sqrt %v17 : f32
    %v19 = math.floor %v18 : f32
    %v20 = math.ceil %v19 : f32
    %v21 = math.trunc %v20 : f32
    %v22 = math.round %v21 : f32
    %v23 = math.roundeven %v22 : f32
    %v24 = math.absf %v23 : f32
    %v25 = math.atan2 %v24, %y : f32
    %v26 = math.powf %v25, %y : f32
    %v27 = math.copysign %v26, %y : f32
    %v28 = arith.remf %v27, %y : f32
    %v29 = jtg.hypot %v28, %y : f32
    %v30 = jtg.remainder %v29, %y : f32
    %v31 = math.fma %v30, %y, %y : f32
    %v32 = arith.minimumf %v31, %y : f32
    %v33 = arith.maximumf %v32, %y : f32
    %v34 = arith.divf %v33, %y : f32
    %zero = arith.constant 0 : i32
    jtg.store %v34, %out[%zero] unchecked : !jtg.ptr<f32, global>
    gpu.return
  }
  gpu.func @doubles(%out: !jtg.ptr<f64, global>, %v0: f64, %y: f64) kernel {
    %v1 = math.sin %v0 : f64
    %v2 = math.cos %v1 : f64
    %v3 = math.tan %v2 : f64
    %v4 = math.asin %v3 : f64
    %v5 = math.acos %v4 : f64
    %v6 = math.atan %v5 : f64
    %v7 = math.sinh %v6 : f64
    %v8 = math.cosh %v7 : f64
    %v9 = math.tanh %v8 : f64
    %v10 = math.exp %v9 : f64
    %v11 = math.exp2 %v10 : f64
    %v12 = math.expm1 %v11 : f64
    %v13 = math.log %v12 : f64
    %v14 = math.log2 %v13 : f64
    %v15 = math.log10 %v14 : f64
    %v16 = math.log1p %v15 : f64
    %v17 = math.cbrt %v16 : f64
    %v18 = math.sqrt %v17 : f64
    %v19 = math.floor %v18 : f64
    %v20 = math.ceil %v19 : f64
    %v21 = math.trunc %v20 : f64
    %v22 = math.round %v21 : f64
    %v23 = math.roundeven %v22 : f64
    %v24 = math.absf %v23 : f64
    %v25 = math.atan2 %v24, %y : f64
    %v26 = math.powf %v25, %y : f64
    %v27 = math.copysign %v26, %y : f64
    %v28 = arith.remf %v27, %y : f64
    %v29 = jtg.hypot %v28, %y : f64
    %v30 = jtg.remainder %v29, %y : f64
    %v31 = math.fma %v30, %y, %y : f64
    %v32 = arith.minimumf %v31, %y : f64
    %v33 = arith.maximumf %v32, %y : f64
    %v34 = arith.divf %v33, %y : f64
    %zero = arith.constant 0 : i32
    jtg.store %v34, %out[%zero] unchecked : !jtg.ptr<f64, global>
    gpu.return
  }
}
