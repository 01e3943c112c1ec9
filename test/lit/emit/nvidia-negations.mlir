// A negation that LLVM makes is respelled only where it may meet `min` or `max`.
// RUN: jtg-compile %s --emit=ptx -o - | FileCheck %s

// CHECK-LABEL: .entry compared
// CHECK-NOT: neg.s32
// CHECK: not.b32 flipped
// CHECK-NOT: neg.s32
jtg.kernel @compared(%a: i32, %b: i32, %c: i32, %out: !jtg.array<i32, global>) attributes {unoptimized} {
  %zero = arith.constant 0 : i32
  %greatest = arith.constant 2147483647 : i32
  %half = arith.muli %b, %greatest : i32
  %more = arith.addi %half, %b : i32
  %negated = arith.addi %more, %half : i32
  %larger = arith.maxsi %a, %negated : i32
  %most = arith.maxsi %larger, %c : i32
  jtg.store %most, %out[%zero] : !jtg.array<i32, global>
  jtg.return
}

// CHECK-LABEL: .entry stored
// CHECK: neg.s32
jtg.kernel @stored(%b: i32, %out: !jtg.array<i32, global>) attributes {unoptimized} {
  %zero = arith.constant 0 : i32
  %negated = arith.subi %zero, %b : i32
  jtg.store %negated, %out[%zero] : !jtg.array<i32, global>
  jtg.return
}
