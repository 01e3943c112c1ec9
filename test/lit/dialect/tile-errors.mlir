// RUN: jtg-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{a layout needs two positive runs and repeats, and a strip that divides 32}}
#bad = #jtg.layout<threads <1> x <1>, run [0, 1], repeats [1, 1]>

// -----
// expected-error @below {{a layout needs two positive runs and repeats, and a strip that divides 32}}
#bad = #jtg.layout<threads <1> x <1>, run [1], repeats [1, 1]>

// -----
// expected-error @below {{a layout needs two positive runs and repeats, and a strip that divides 32}}
#bad = #jtg.layout<threads <1> x <1>, run [1, 1], repeats [1, 1], strip 3>

// -----
#pair = #jtg.layout<threads <1> x <1>, run [2, 1], repeats [1, 1]>
jtg.kernel @k(%n: i32) {
  // expected-error @below {{needs a body that takes two coordinates and an element of each input}}
  jtg.tile_map masked #pair limits(%n, %n) {
  ^bb0(%x: i32):
    jtg.tile_yield
  }
  jtg.return
}

// -----
#pair = #jtg.layout<threads <1> x <1>, run [2, 1], repeats [1, 1]>
jtg.kernel @k(%n: i32) {
  // expected-error @below {{must yield an element of each result}}
  %tile = jtg.tile_map masked #pair limits(%n, %n) -> !jtg.tile<f32, #pair> {
  ^bb0(%x: i32, %y: i32):
    jtg.tile_yield %x : i32
  }
  jtg.return
}

// -----
#pair = #jtg.layout<threads <1> x <1>, run [2, 1], repeats [1, 1]>
jtg.kernel @k(%n: i32) {
  %tile = ub.poison : !jtg.tile<i32, #pair>
  // expected-error @below {{an element of each input, in its own layout}}
  jtg.tile_map masked #jtg.layout<threads <1> x <1>, run [4, 1], repeats [1, 1]> limits(%n, %n)
      (%tile : !jtg.tile<i32, #pair>) {
  ^bb0(%x: i32, %y: i32, %element: i32):
    jtg.tile_yield
  }
  jtg.return
}

// -----
#pair = #jtg.layout<threads <1> x <1>, run [2, 1], repeats [1, 1]>
jtg.kernel @k(%n: i32) {
  %tile = ub.poison : !jtg.tile<i32, #pair>
  // expected-error @below {{must keep one lane a thread along its dimension}}
  %same = jtg.tile_reduce add %tile along 0 : !jtg.tile<i32, #pair> to !jtg.tile<i32, #pair>
  jtg.return
}
