// RUN: jtg-opt %s --jtg-warn-of-mistakes --verify-diagnostics

jtg.kernel @k(%tile: !jtg.array<f64, local>) {
  %fits = arith.constant 4095 : i32
  %2 = jtg.load %tile[%fits] : !jtg.array<f64, local>
  %past = arith.constant 4096 : i32
  // expected-warning @below {{the group uses 32776 bytes of local memory, but some devices have only 32768 [local-memory-size]}}
  // expected-note @below {{smaller tiles}}
  %3 = jtg.load %tile[%past] : !jtg.array<f64, local>
  jtg.return
}
