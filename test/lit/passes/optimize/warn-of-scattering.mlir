// RUN: jtg-opt %s --jtg-warn-of-scattering --verify-diagnostics

!ints = !jtg.array<i32, global>

jtg.kernel @mended.transposed(%width: i32, %columns: !ints)
    attributes {specializes = @mended, entry = "transposed", jtg.coalesces} { jtg.return }

jtg.kernel @mended(%width: i32, %columns: !ints) {
  %i = jtg.global_id 0
  %far = arith.muli %i, %width : i32
  %0 = jtg.load %columns[%far] : !ints
  jtg.return
}

jtg.kernel @k(%width: i32, %columns: !ints, %pairs: !ints) {
  %two = arith.constant 2 : i32
  %i = jtg.global_id 0
  %far = arith.muli %i, %width : i32
  // expected-warning @below {{distant elements of 'columns', which is slow on a GPU [uncoalesced-access]}}
  // expected-note @below {{choose the column}}
  %0 = jtg.load %columns[%far] : !ints
  %near = arith.muli %i, %two : i32
  %1 = jtg.load %pairs[%near] : !ints
  jtg.return
}
