// RUN: jtg-opt %s --jtg-lift-control-flow --jtg-tidy-control-flow | FileCheck %s

// After `for (i = 0; i < n; i++)`, i is n, or 0 if the loop never ran.
// CHECK-LABEL: @counter_after_the_loop
// CHECK: %[[LAST:.*]] = scf.for %[[I:.*]] = %c0_i32 to %arg0 step %c1_i32 iter_args(%{{.*}} = %c0_i32)
// CHECK:   %[[NEXT:.*]] = arith.addi %[[I]], %c1_i32
// CHECK:   scf.yield %[[NEXT]]
// CHECK: return %[[LAST]]
func.func @counter_after_the_loop(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^test(%zero : i32)
^test(%i: i32):
  %done = arith.cmpi sge, %i, %n : i32
  cf.cond_br %done, ^end, ^body
^body:
  jtg.fence
  %next = arith.addi %i, %one : i32
  cf.br ^test(%next : i32)
^end:
  return %i : i32
}

// With n = MAX_VALUE, `i <= n` never fails.
// CHECK-LABEL: @counter_may_wrap
// CHECK: scf.while
// CHECK-NEXT: %[[GO:.*]] = arith.cmpi sle
// CHECK-NEXT: scf.condition(%[[GO]])
// CHECK: jtg.fence
func.func @counter_may_wrap(%n: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^test(%zero : i32)
^test(%i: i32):
  %done = arith.cmpi sgt, %i, %n : i32
  cf.cond_br %done, ^end, ^body
^body:
  jtg.fence
  %next = arith.addi %i, %one : i32
  cf.br ^test(%next : i32)
^end:
  return
}

// CHECK-LABEL: @constant_bound
// CHECK: scf.for %{{.*}} = %arg0 to %c101_i32 step %c4_i32
func.func @constant_bound(%from: i32) {
  %four = arith.constant 4 : i32
  %last = arith.constant 100 : i32
  cf.br ^test(%from : i32)
^test(%i: i32):
  %go = arith.cmpi sle, %i, %last : i32
  cf.cond_br %go, ^body, ^end
^body:
  jtg.fence
  %next = arith.addi %i, %four : i32
  cf.br ^test(%next : i32)
^end:
  return
}

// CHECK-LABEL: @flag_becomes_its_condition
// CHECK: return %arg0
func.func @flag_becomes_its_condition(%c: i1) -> i1 {
  %two = arith.constant 2 : i32
  %five = arith.constant 5 : i32
  %flag = scf.if %c -> i32 {
    jtg.fence
    scf.yield %two : i32
  } else {
    scf.yield %five : i32
  }
  %is_two = arith.cmpi eq, %flag, %two : i32
  return %is_two : i1
}

// CHECK-LABEL: @cheap_branch_becomes_a_select
// CHECK-NEXT: %[[NEGATED:.*]] = arith.negf %arg1
// CHECK-NEXT: arith.select %arg0, %[[NEGATED]], %arg1
func.func @cheap_branch_becomes_a_select(%c: i1, %x: f32) -> f32 {
  %0 = scf.if %c -> f32 {
    %negated = arith.negf %x : f32
    scf.yield %negated : f32
  } else {
    scf.yield %x : f32
  }
  return %0 : f32
}
