// RUN: jtg-opt %s --jtg-lift-control-flow \
// RUN:   | FileCheck %s --implicit-check-not=' cf.' --implicit-check-not=index_switch

// CHECK-LABEL: @throw_is_no_way_round_a_barrier
// CHECK: %[[OK:.*]] = arith.xori %bad, %true
// CHECK-NEXT: jtg.assert %[[OK]], exception "Oops"
// CHECK-NEXT: jtg.barrier
jtg.kernel @throw_is_no_way_round_a_barrier(%bad: i1) {
  cf.cond_br %bad, ^throw, ^go
^throw:
  jtg.throw exception "Oops"
^go:
  jtg.barrier
  jtg.return
}

// CHECK-LABEL: @always_throws
// CHECK: jtg.assert %false, trap
// CHECK: return
func.func @always_throws() -> i32 {
  jtg.throw trap
}

// CHECK-LABEL: @short_circuit
// CHECK: %[[EITHER:.*]] = scf.if %a -> (i1) {
// CHECK:   scf.yield %true
// CHECK: } else {
// CHECK:   %[[B:.*]] = jtg.load
// CHECK:   scf.yield %[[B]]
// CHECK: scf.if %[[EITHER]] {
// CHECK-NEXT: jtg.fence
jtg.kernel @short_circuit(%a: i1, %i: i32, %flags: !jtg.array<i1, global>) {
  cf.cond_br %a, ^then, ^second
^second:
  %b = jtg.load %flags[%i] : !jtg.array<i1, global>
  cf.cond_br %b, ^then, ^end
^then:
  jtg.fence
  cf.br ^end
^end:
  jtg.return
}

// CHECK-LABEL: @falls_through
// CHECK: arith.cmpi eq, %key, %c-1_i32
// CHECK: jtg.fence
// CHECK: jtg.barrier
jtg.kernel @falls_through(%key: i32) {
  cf.switch %key : i32, [default: ^end, -1: ^first, 7: ^second]
^first:
  jtg.fence
  cf.br ^second
^second:
  jtg.barrier
  cf.br ^end
^end:
  jtg.return
}

// CHECK-LABEL: @constant_branch_orphans_a_loop
// CHECK-NEXT: jtg.return
jtg.kernel @constant_branch_orphans_a_loop() {
  %false = arith.constant false
  cf.cond_br %false, ^loop, ^end
^loop:
  jtg.fence
  cf.br ^loop
^end:
  jtg.return
}

// CHECK-LABEL: @endless
// CHECK: scf.while
jtg.kernel @endless() {
  cf.br ^loop
^loop:
  cf.br ^loop
}

// CHECK-LABEL: @a_loop_carries_nothing_of_the_loop_after_it
// CHECK: scf.while ({{[^:]*}}) : (i32) -> i32
// CHECK: scf.while
jtg.kernel @a_loop_carries_nothing_of_the_loop_after_it(%n: i32, %m: i64) {
  cf.br ^first(%n : i32)
^first(%i: i32):
  %j = arith.muli %i, %i : i32
  %again = arith.cmpi slt, %j, %n : i32
  cf.cond_br %again, ^first(%j : i32), ^second(%m : i64)
^second(%k: i64):
  %l = arith.muli %k, %k : i64
  %more = arith.cmpi slt, %l, %m : i64
  cf.cond_br %more, ^second(%l : i64), ^end
^end:
  jtg.return
}
