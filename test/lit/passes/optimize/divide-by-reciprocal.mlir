// RUN: jtg-opt %s --jtg-optimize 2>/dev/null | FileCheck %s

!ints = !jtg.array<i32, global>

// The quotient and the remainder share one product. An id needs no sign.
// CHECK-LABEL: jtg.kernel @place.fast
// CHECK: jtg.launch_value #jtg.expr<floordiv(4294967295, max({{.*}}scalar(0)
// CHECK: arith.muli %{{.*}} : i64
// CHECK-NOT: {{arith.(divsi|remsi|cmpi slt|muli.*i64)}}
// CHECK-LABEL: jtg.kernel @place(
// CHECK: jtg.div
jtg.kernel @place(%width: i32, %out: !ints) {
  %i = jtg.global_id 0
  %row = jtg.div %i, %width : i32
  %column = jtg.rem %i, %width : i32
  %old = jtg.atomic xchg %row, %out[%column] : !ints
  jtg.return
}

// CHECK-LABEL: jtg.kernel @signed.fast
// CHECK: arith.cmpi slt, %{{.*}}, %c0_i32
// CHECK: jtg.launch_value #jtg.expr<floordiv(4294967295, max({{.*}}length(0)
// CHECK: arith.divsi
jtg.kernel @signed(%out: !ints) {
  %i = jtg.global_id 0
  %one = arith.constant 1 : i32
  %x = jtg.load %out[%i] : !ints
  %length = jtg.length %out : !ints
  %rest = jtg.rem %x, %length : i32
  %varying = arith.addi %i, %one : i32
  %y = jtg.div %rest, %varying : i32
  jtg.store %y, %out[%i] : !ints
  jtg.return
}
