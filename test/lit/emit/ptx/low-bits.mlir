// RUN: jtg-compile --emit=ptx %s -o - | FileCheck %s

// NVIDIA's assembler would convert a float that a narrower store is given.
// CHECK: add.rn.f32 [[FLOAT:%r[0-9]+]],
// CHECK: cvt.u16.u32 low, [[FLOAT]]; st.global.b8 {{.*}}, low;
// CHECK: add.rn.f64 [[DOUBLE:%rd[0-9]+]],
// CHECK: cvt.u32.u64 low, [[DOUBLE]]; st.global.b32 {{.*}}, low;
gpu.module @kernels {
  gpu.func @low_bits(%bytes: !jtg.ptr<i8, global>, %ints: !jtg.ptr<i32, global>,
                     %i: i32, %x: f32, %y: f64) kernel {
    %float = arith.addf %x, %x : f32
    %bits32 = arith.bitcast %float : f32 to i32
    %byte = arith.trunci %bits32 : i32 to i8
    jtg.store %byte, %bytes[%i] unchecked : !jtg.ptr<i8, global>
    %double = arith.addf %y, %y : f64
    %bits64 = arith.bitcast %double : f64 to i64
    %int = arith.trunci %bits64 : i64 to i32
    jtg.store %int, %ints[%i] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }
}
