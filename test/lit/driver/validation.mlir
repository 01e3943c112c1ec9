// RUN: jtg-compile %s --modules=opencl-c -o %t 2>&1 | FileCheck %s --check-prefix=WARN --implicit-check-not=remark
// RUN: jtg-compile %s --modules=opencl-c -o %t --validation=off 2>&1 | count 0
// RUN: jtg-compile %s --modules=opencl-c -o %t --validation-diagnostics=quiet 2>&1 | count 0
// RUN: jtg-compile %s --modules=opencl-c -o %t --validation=diagnostic --validation-diagnostics=detailed 2>&1 \
// RUN:   | FileCheck %s --check-prefix=DETAILED
// RUN: rm %t && not jtg-compile %s -o %t --validation=strictSafety --validation-report=%t.properties
// RUN: not test -e %t
// RUN: FileCheck %s --check-prefix=REPORT < %t.properties

// Without its fault of safety, only the optimizer's findings are left.
// RUN: sed 's/9999/9/' %s > %t.mlir
// RUN: jtg-compile %t.mlir --modules=opencl-c -o %t --validation=strictSafety --validation-report=%t.properties
// RUN: grep severity=warning %t.properties
// RUN: not jtg-compile %t.mlir -o %t --validation=strictOptimizer 2>&1 | FileCheck %s --check-prefix=STRICT

// What the optimizer gained is never an error.
// RUN: jtg-compile %S/../../../examples/mlir/scale.mlir -o %t --validation=strictOptimizer 2>&1 | FileCheck %s --check-prefix=GAIN
// GAIN: remark: {{.*}} [scheduled]

// WARN: warning: {{.*}} [local-memory-size]
// WARN-NEXT: help:
// DETAILED: [local-memory-size]
// DETAILED-NEXT: jtg.load %tile[%last]
// DETAILED: remark: {{.*}} [not-scheduled]
// STRICT: error: {{.*}} [uncoalesced-access]

// REPORT: format.version=1
// REPORT-NEXT: findings=1
// REPORT-NEXT: finding.0.severity=error
// REPORT-NEXT: finding.0.rule=local-memory-size
// REPORT: finding.0.source=validation.mlir:[[#@LINE+5]]
// REPORT-NEXT: finding.0.message=with 't\u00f6tal\u000a', the
jtg.kernel @k(%n: i32, %out: !jtg.array<i32, global>, %tile: !jtg.array<i32, local> {jtg.name = "tötal\n"}) {
  %i = jtg.global_id 0
  %last = arith.constant 9999 : i32
  %x = jtg.load %tile[%last] : !jtg.array<i32, local>
  %far = arith.muli %i, %n : i32
  jtg.store %x, %out[%far] : !jtg.array<i32, global>
  jtg.return
}
