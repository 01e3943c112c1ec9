// RUN: jtg-opt %s --jtg-warn-of-mistakes --verify-diagnostics

!ints = !jtg.array<i32, global>

jtg.kernel @k(%width: i32, %columns: !ints, %pairs: !ints, %tile: !jtg.array<f64, local>) {
  %two = arith.constant 2 : i32
  %i = jtg.global_id 0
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
