// Lavapipe 22.3 gives a thread 65,535 loop iterations in all, and
// from then on silently leaves every loop after one iteration. One more loop at
// the end shows it.

func.func private @jtg.watches_loops() -> i1
func.func private @jtg.loop_watch() -> !jtg.ptr<i32, global>

func.func private @jtg.check_loops() {
  %watched = func.call @jtg.watches_loops() : () -> i1
  scf.if %watched {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %watch = func.call @jtg.loop_watch() : () -> !jtg.ptr<i32, global>
    %iterations = jtg.load %watch[%zero] unchecked : !jtg.ptr<i32, global>
    %ran = scf.for %iteration = %zero to %iterations step %one iter_args(%bits = %zero) -> i32 : i32 {
      %bit = arith.shli %one, %iteration : i32
      %more = arith.ori %bits, %bit : i32
      scf.yield %more : i32
    }
    %cutShort = arith.cmpi slt, %ran, %iterations : i32
    scf.if %cutShort {
      jtg.store %one, %watch[%one] unchecked : !jtg.ptr<i32, global>
    }
  }
  return
}

// It also fills up a row of threads to the width of its vectors, 16 at most. The
// spare lanes read zeros, and would use up the iterations in a loop that waits for
// other data. An atomic is the one read that it never shares among lanes.
func.func private @jtg.is_spare_lane() -> i1 {
  %zero = arith.constant 0 : i32
  %lastLane = arith.constant 15 : i32
  %false = arith.constant false
  %threads = gpu.block_dim x
  %row = arith.index_cast %threads : index to i32
  %rest = arith.andi %row, %lastLane : i32
  %filledUp = arith.cmpi ne, %rest, %zero : i32
  %watched = func.call @jtg.watches_loops() : () -> i1
  %possible = arith.andi %watched, %filledUp : i1
  %spare = scf.if %possible -> i1 {
    %watch = func.call @jtg.loop_watch() : () -> !jtg.ptr<i32, global>
    %iterations = jtg.atomic max %zero, %watch[%zero] unchecked : !jtg.ptr<i32, global>
    %readsZero = arith.cmpi eq, %iterations, %zero : i32
    scf.yield %readsZero : i1
  } else {
    scf.yield %false : i1
  }
  return %spare : i1
}
