// Shapes that NVIDIA's compilers get wrong never reach them.
// RUN: jtg-compile %s --emit=ptx -o - | FileCheck %s --check-prefix=PTX --implicit-check-not='{{neg|abs}}.s16'
// RUN: jtg-compile %s --emit=opencl-c -o - | FileCheck %s --check-prefix=CL

// PTX-DAG: mul.lo.s16 {{.*}}, -1;
// PTX-DAG: abs.s32 wide, wide;
// PTX-DAG: selp.b32 {{.*}}0f80000000
// CL: __global int *a,
// CL: __global int *b,
// CL: jtg_short(

jtg.kernel @k(%first: i1, %in: !jtg.array<i16, global>, %a: !jtg.array<i32, global>,
              %b: !jtg.array<i32, global>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %out = arith.select %first, %a, %b : !jtg.array<i32, global>
  %short = jtg.load %in[%zero] : !jtg.array<i16, global>
  %x = arith.extsi %short : i16 to i32
  %negated = arith.subi %zero, %x : i32
  %absolute = math.absi %x : i32
  %negated16 = arith.trunci %negated : i32 to i16
  %absolute16 = arith.trunci %absolute : i32 to i16
  %negated32 = arith.extsi %negated16 : i16 to i32
  %absolute32 = arith.extsi %absolute16 : i16 to i32
  jtg.store %negated32, %out[%zero] : !jtg.array<i32, global>
  jtg.store %absolute32, %out[%one] : !jtg.array<i32, global>
  jtg.return
}

// CL: ? 1.0f : (float)jtg_negative_zero()
jtg.kernel @zero(%first: i1, %i: i32, %out: !jtg.array<f32, global>) {
  %one = arith.constant 1.0 : f32
  %minusZero = arith.constant -0.0 : f32
  %chosen = arith.select %first, %one, %minusZero : f32
  jtg.store %chosen, %out[%i] : !jtg.array<f32, global>
  jtg.return
}

// PTX-DAG: shr.u64 high, {{.*}}, 32;
jtg.kernel @upper_half(%x: i64, %y: i64, %i: i32, %out: !jtg.array<i32, global>) {
  %half = arith.constant 32 : i64
  %product = arith.muli %x, %y : i64
  %shifted = arith.shrui %product, %half : i64
  %upper = arith.trunci %shifted : i64 to i32
  %sum = arith.addi %upper, %i : i32
  jtg.store %sum, %out[%i] : !jtg.array<i32, global>
  jtg.return
}

// CL: x * 0.125f
jtg.kernel @eighth(%x: f32, %i: i32, %out: !jtg.array<f32, global>) attributes {unoptimized} {
  %eight = arith.constant 8.0 : f32
  %part = arith.divf %x, %eight : f32
  jtg.store %part, %out[%i] : !jtg.array<f32, global>
  jtg.return
}
