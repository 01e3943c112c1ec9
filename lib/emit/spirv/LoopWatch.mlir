// Mesa's lavapipe gives a thread 65,535 loop turns in all, and from then on
// silently leaves every loop after one turn. One more loop at the end shows it.

func.func private @jtg.watches_loops() -> i1
func.func private @jtg.loop_watch() -> !jtg.ptr<i32, global>

func.func private @jtg.check_loops() {
  %watched = func.call @jtg.watches_loops() : () -> i1
  scf.if %watched {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %watch = func.call @jtg.loop_watch() : () -> !jtg.ptr<i32, global>
    %turns = jtg.load %watch[%zero] unchecked : !jtg.ptr<i32, global>
    %ran = scf.for %turn = %zero to %turns step %one iter_args(%bits = %zero) -> i32 : i32 {
      %bit = arith.shli %one, %turn : i32
      %more = arith.ori %bits, %bit : i32
      scf.yield %more : i32
    }
    %cutShort = arith.cmpi slt, %ran, %turns : i32
    scf.if %cutShort {
      jtg.store %one, %watch[%one] unchecked : !jtg.ptr<i32, global>
    }
  }
  return
}
