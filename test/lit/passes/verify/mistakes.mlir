// RUN: jtg-opt %s --jtg-warn-of-mistakes --verify-diagnostics

!ints = !jtg.array<i32, global>

jtg.kernel @k(%width: i32, %total: !ints, %columns: !ints, %pairs: !ints, %tile: !jtg.array<f64, local>) {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %i = jtg.global_id 0
  // expected-warning @below {{every work-item stores to the same element of 'total', so which value stays is chance [shared-store]}}
  // expected-note @below {{use an atomic}}
  jtg.store %i, %total[%zero] : !ints
  jtg.store %width, %total[%two] : !ints
  %is_first = arith.cmpi eq, %i, %zero : i32
  scf.if %is_first {
    jtg.store %i, %total[%zero] : !ints
  }

  %far = arith.muli %i, %width : i32
  // expected-warning @below {{distant elements of 'columns', which is slow on a GPU [uncoalesced-access]}}
  // expected-note @below {{choose the column}}
  %0 = jtg.load %columns[%far] : !ints
  %near = arith.muli %i, %two : i32
  %1 = jtg.load %pairs[%near] : !ints

  %fits = arith.constant 4095 : i32
  %2 = jtg.load %tile[%fits] : !jtg.array<f64, local>
  %past = arith.constant 4096 : i32
  // expected-warning @below {{the group uses 32776 bytes of local memory, but some devices have only 32768 [local-memory-size]}}
  // expected-note @below {{smaller tiles}}
  %3 = jtg.load %tile[%past] : !jtg.array<f64, local>
  jtg.return
}
