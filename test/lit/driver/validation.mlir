// RUN: jtg-compile %s --modules=opencl-c -o %t 2>&1 | FileCheck %s --check-prefix=WARN --implicit-check-not=remark
// RUN: jtg-compile %s --modules=opencl-c -o %t --validation=off 2>&1 | count 0
// RUN: jtg-compile %s --modules=opencl-c -o %t --validation-diagnostics=quiet 2>&1 | count 0
// RUN: jtg-compile %s --modules=opencl-c -o %t --validation=diagnostic --validation-diagnostics=detailed 2>&1 \
// RUN:   | FileCheck %s --check-prefix=DETAILED
// RUN: rm %t && not jtg-compile %s -o %t --validation=strictSafety --validation-report=%t.properties
// RUN: not test -e %t
// RUN: FileCheck %s --check-prefix=REPORT < %t.properties
// RUN: not jtg-compile %s -o %t --validation=strictOptimizer 2>&1 | FileCheck %s --check-prefix=STRICT

// What the optimizer gained is never an error.
// RUN: jtg-compile %S/../../../examples/mlir/scale.mlir -o %t --validation=strictOptimizer 2>&1 | FileCheck %s --check-prefix=GAIN
// GAIN: remark: {{.*}} [coarsened]

// WARN: warning: {{.*}} [shared-store]
// WARN-NEXT: help:
// DETAILED: [shared-store]
// DETAILED-NEXT: jtg.store %i, %total[%n]
// DETAILED: remark: {{.*}} [not-coarsened]
// STRICT: error: {{.*}} [uncoalesced-access]

// REPORT: format.version=1
// REPORT-NEXT: findings=2
// REPORT-NEXT: finding.0.severity=error
// REPORT-NEXT: finding.0.rule=shared-store
// REPORT: finding.0.source=validation.mlir:[[#@LINE+5]]
// REPORT-NEXT: finding.0.message={{.*}} of 't\u00f6tal\u000a', so
// REPORT-NEXT: finding.1.severity=warning
jtg.kernel @k(%n: i32, %total: !jtg.array<i32, global> {jtg.name = "tötal\n"}) {
  %i = jtg.global_id 0
  jtg.store %i, %total[%n] : !jtg.array<i32, global>
  %far = arith.muli %i, %n : i32
  jtg.store %i, %total[%far] : !jtg.array<i32, global>
  jtg.return
}
