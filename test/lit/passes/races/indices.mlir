// RUN: jtg-opt %s --jtg-print-indices --verify-diagnostics

!ints = !jtg.array<i32, global>

jtg.kernel @rows(%w: i32, %a: !ints) {
  %one = arith.constant 1 : i32
  %x = jtg.global_id 0
  %y = jtg.global_id 1
  %below = arith.addi %y, %one : i32
  %row = arith.muli %below, %w : i32
  %at = arith.addi %row, %x : i32
  // expected-remark @below {{(w) * id1 + id0 + (w); x stride 1; private if global_size(0) <= w}}
  %0 = jtg.load %a[%at] : !ints
  %inside = arith.cmpi slt, %x, %w : i32
  scf.if %inside {
    // expected-remark-re @below {{x stride 1; private{{$}}}}
    %1 = jtg.load %a[%at] : !ints
  }
  %diagonal = arith.addi %x, %y : i32
  // expected-remark @below {{id1 + id0; x stride 1; shared}}
  %2 = jtg.load %a[%diagonal] : !ints
  // expected-remark @below {{id1; x stride 0; shared}}
  %3 = jtg.load %a[%y] : !ints
  jtg.return
}

jtg.kernel @divisions(%w: i32, %a: !ints) {
  %clear = arith.constant -4 : i32
  %eight = arith.constant 8 : i32
  %i = jtg.global_id 0
  %x = jtg.rem %i, %w : i32
  %y = jtg.div %i, %w : i32
  %row = arith.muli %y, %w : i32
  %again = arith.addi %row, %x : i32
  // expected-remark-re @below {{(w) * quot(id0, w) + rem(id0, w); x stride varies; private{{$}}}}
  %key = jtg.load %a[%again] : !ints
  // expected-remark @below {{quot(id0, w); x stride varies; shared}}
  %0 = jtg.load %a[%y] : !ints
  %aligned = arith.andi %key, %clear : i32
  %past = arith.addi %aligned, %eight : i32
  // expected-remark-re @below {{4 * quot(%{{.*}}, 4) + 8; multiple of 4; x stride varies; shared}}
  %1 = jtg.load %a[%past] : !ints
  jtg.return
}

jtg.kernel @loops(%n: i32, %pitch: i32, %a: !ints) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %i = jtg.global_id 0
  %size = jtg.global_size 0
  %end = scf.while (%k = %i) : (i32) -> i32 {
    %more = arith.cmpi slt, %k, %n : i32
    scf.condition(%more) %k : i32
  } do {
  ^bb0(%k: i32):
    // expected-remark-re @below {{(global_size(0)) * t0 + id0; x stride 1; loop stride global_size(0); private{{$}}}}
    %0 = jtg.load %a[%k] : !ints
    %next = arith.addi %k, %size : i32
    scf.yield %next : i32
  }
  scf.for %k = %zero to %n step %one : i32 {
    %row = arith.muli %i, %pitch : i32
    %at = arith.addi %row, %k : i32
    // expected-remark @below {{(pitch) * id0 + t0; x stride pitch; loop stride 1; private if n <= pitch}}
    %0 = jtg.load %a[%at] : !ints
  }
  jtg.return
}

jtg.kernel @groups(%a: !ints, %tile: !jtg.array<i32, local>) {
  %zero = arith.constant 0 : i32
  %i = jtg.global_id 0
  %lane = jtg.local_id 0
  %group = jtg.group_id 0
  // expected-remark-re @below {{(local_size(0)) * group0 + local0; x stride 1; private{{$}}}}
  %0 = jtg.load %a[%i] : !ints
  // expected-remark-re @below {{local0; x stride 1; private{{$}}}}
  %1 = jtg.load %tile[%lane] : !jtg.array<i32, local>
  // expected-remark @below {{local0; x stride 1; shared}}
  %2 = jtg.load %a[%lane] : !ints
  // expected-remark @below {{group0; x stride 0; shared}}
  %3 = jtg.load %a[%group] : !ints
  %leads = arith.cmpi eq, %lane, %zero : i32
  scf.if %leads {
    // expected-remark-re @below {{group0; x stride 0; private{{$}}}}
    %4 = jtg.load %a[%group] : !ints
  }
  jtg.return
}
