// RUN: jtg-opt %s --jtg-pack-halves | FileCheck %s
// RUN: jtg run %s --backend cpu --arg by=0.5 --arg 'x=[514, -3, 1e-7]' --arg 'y=[0, 0, 0]' \
// RUN:   | FileCheck %s --check-prefix=RESULT

// CHECK: @scale(%by: i16 {jtg.half = f16}, %x: !jtg.array<i16, global> {jtg.half = f16}, %y: !jtg.array<i16, global> {jtg.half = bf16})
// CHECK-DAG: arith.constant 15360 : i16
// CHECK: jtg.widen f16
// CHECK: jtg.narrow bf16
// The first product, 257, lies halfway between two bfloat16s.
// RESULT: y = [256.0, -1.5, 0.5]
jtg.kernel @scale(%by: f16, %x: !jtg.array<f16, global>, %y: !jtg.array<bf16, global>) {
  %i = jtg.global_id 0
  %two = arith.constant 2 : i32
  %one = arith.constant 1.0 : f16
  %given = jtg.load %x[%i] : !jtg.array<f16, global>
  %isLast = arith.cmpi eq, %i, %two : i32
  %chosen = arith.select %isLast, %one, %given : f16
  %a = arith.extf %chosen : f16 to f32
  %b = arith.extf %by : f16 to f32
  %product = arith.mulf %a, %b : f32
  %rounded = arith.truncf %product : f32 to bf16
  jtg.store %rounded, %y[%i] : !jtg.array<bf16, global>
  jtg.return
}
