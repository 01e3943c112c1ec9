// RUN: jtg-opt %s --jtg-verify-memory --split-input-file --verify-diagnostics

jtg.kernel @k(%c: i1, %i: i32, %taps: !jtg.array<i32, constant>, %out: !jtg.array<i32, global>) {
  %a = jtg.cast %taps : !jtg.array<i32, constant>
  %b = jtg.cast %out : !jtg.array<i32, global>
  %either = arith.select %c, %a, %b : !jtg.array<i32>
  // expected-error @below {{this may write to 'taps', which is read-only [read-only-write]}}
  // expected-note @below {{@GPUGlobal}}
  jtg.store %i, %either[%i] : !jtg.array<i32>
  %own = jtg.alloc 1 : !jtg.array<i32, private>
  // expected-error @below {{an atomic needs global or local memory}}
  // expected-note @below {{a plain update}}
  %old = jtg.atomic add %i, %own[%i] : !jtg.array<i32, private>
  jtg.return
}

// -----
!own = !jtg.array<i32, private>
jtg.kernel @previous_turn_is_read(%n: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %first = jtg.alloc 1 : !own
  %last = scf.for %i = %zero to %n step %one iter_args(%previous = %first) -> !own : i32 {
    // expected-error @below {{[array-outlives-iteration]}}
    // expected-note @below {{before the loop}}
    %next = jtg.alloc 1 : !own
    %x = jtg.load %previous[%zero] : !own
    scf.yield %next : !own
  }
  jtg.return
}

// -----
!own = !jtg.array<i32, private>
jtg.kernel @previous_turn_is_done_with(%n: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %first = jtg.alloc 1 : !own
  %last = scf.for %i = %zero to %n step %one iter_args(%previous = %first) -> !own : i32 {
    %x = jtg.load %previous[%zero] : !own
    %next = jtg.alloc 1 : !own
    scf.yield %next : !own
  }
  jtg.return
}

// -----
!tagged = !jtg.array<!jtg.struct<"Tagged", {count: i32, tag: i8}>, global>
jtg.kernel @k(%i: i32, %all: !tagged) {
  %counts = jtg.member %all[0] : !tagged
  // expected-error @below {{[atomic-field]}}
  // expected-note @below {{an array of their own}}
  %old = jtg.atomic add %i, %counts[%i] : !jtg.array<i32, global>
  // expected-error @below {{[raw-array]}}
  // expected-note @below {{a whole parameter}}
  jtg.raw ""(counts: %counts) : (!jtg.array<i32, global>) -> ()
  %first = jtg.alloc 1024 : !jtg.array<f64, private>
  // expected-error @below {{[private-memory-size]}}
  // expected-note @below {{@GPUGlobal}}
  %second = jtg.alloc 1000000 : !jtg.array<f64, private>
  jtg.return
}
