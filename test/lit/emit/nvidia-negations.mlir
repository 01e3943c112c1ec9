// A negation that LLVM makes is respelled only where it may meet `min` or `max`.
// RUN: jtg-compile %s --emit=ptx -o - | FileCheck %s

gpu.module @kernels {
  // CHECK-LABEL: .entry compared
  // CHECK-NOT: neg.s32
  // CHECK: not.b32 flipped
  // CHECK-NOT: neg.s32
  gpu.func @compared(%a: i32, %b: i32, %c: i32, %out: !jtg.ptr<i32, global>) kernel {
    %zero = arith.constant 0 : i32
    %negated = arith.subi %zero, %b : i32
    %larger = arith.maxsi %a, %negated : i32
    %most = arith.maxsi %larger, %c : i32
    jtg.store %most, %out[%zero] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }

  // CHECK-LABEL: .entry stored
  // CHECK: neg.s32
  gpu.func @stored(%b: i32, %out: !jtg.ptr<i32, global>) kernel {
    %zero = arith.constant 0 : i32
    %negated = arith.subi %zero, %b : i32
    jtg.store %negated, %out[%zero] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }
}
