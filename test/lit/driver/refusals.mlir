// One run reports every refusal, and no mode turns one off.
// RUN: not jtg-compile %s --validation=off -o %t 2>&1 | FileCheck %s

jtg.kernel @first(%taps: !jtg.array<i32, constant>) {
  %i = jtg.global_id 0
  // CHECK: refusals.mlir:[[#@LINE+3]]: error: {{.*}} [read-only-write]
  // CHECK-NEXT: jtg.store %i, %taps[%i]
  // CHECK-NEXT: help: declare the parameter @GPUGlobal
  jtg.store %i, %taps[%i] : !jtg.array<i32, constant>
  // CHECK: [printf-format]
  jtg.printf "%d"()
  jtg.return
}

jtg.kernel @second(%n: i32) {
  %i = jtg.global_id 0
  %inside = arith.cmpi slt, %i, %n : i32
  scf.if %inside {
    // CHECK: [divergent-barrier]
    jtg.barrier
  }
  jtg.return
}
