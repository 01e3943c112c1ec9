// The arithmetic in which a device's habits differ from Java's.

gpu.module @kernels {
  gpu.func @integers(%out: !jtg.ptr<i32, global> {jtg.name = "out"},
                     %a: i32 {jtg.name = "a"}, %b: i32 {jtg.name = "b"},
                     %small: i8 {jtg.name = "small"}, %big: i64 {jtg.name = "big"}) kernel {
    %c31 = arith.constant 31 : i32
    %least = arith.constant -2147483648 : i32
    %product = arith.muli %a, %c31 : i32
    %hash = arith.addi %product, %b : i32 loc("hash")
    %sum = arith.addi %a, %b overflow<nsw> : i32
    %index = arith.muli %sum, %b overflow<nsw> : i32 loc("index")
    %high = arith.shrui %hash, %c31 : i32
    %bits = arith.xori %high, %least : i32 loc("bits")
    %square = arith.muli %small, %small : i8
    %widened = arith.extui %square : i8 to i32 loc("widened")
    %zeros = math.cttz %big : i64
    %leading = math.ctlz %zeros : i64
    %ones = math.ctpop %leading : i64
    %count = arith.trunci %ones : i64 to i32 loc("count")
    %size = math.absi %bits : i32
    %lesser = arith.minui %size, %c31 : i32
    %share = arith.divsi %lesser, %count : i32
    %result = arith.remui %share, %widened : i32
    jtg.store %result, %out[%index] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }

  gpu.func @strict(%out: !jtg.ptr<f32, global> {jtg.name = "out"}, %i: i32 {jtg.name = "i"},
                   %x: f32 {jtg.name = "x"}, %y: f32 {jtg.name = "y"}) kernel {
    %tenth = arith.constant 0.1 : f32
    %product = arith.mulf %x, %tenth : f32
    %sum = arith.addf %product, %y : f32 loc("sum")
    %root = math.sqrt %sum : f32
    %quotient = arith.divf %root, %y : f32
    jtg.store %quotient, %out[%i] unchecked : !jtg.ptr<f32, global>
    gpu.return
  }

  gpu.func @fused(%out: !jtg.ptr<f32, global> {jtg.name = "out"}, %i: i32 {jtg.name = "i"},
                  %x: f32 {jtg.name = "x"}, %y: f32 {jtg.name = "y"}) kernel {
    %product = arith.mulf %x, %x fastmath<contract> : f32
    %sum = arith.addf %y, %product fastmath<contract> : f32
    jtg.store %sum, %out[%i] unchecked : !jtg.ptr<f32, global>
    gpu.return
  }

  gpu.func @casts(%out: !jtg.ptr<i64, global> {jtg.name = "out"},
                  %x: f32 {jtg.name = "x"}, %y: f64 {jtg.name = "y"}) kernel {
    %nan = arith.constant 0x7FF8000000000000 : f64
    %tiny = arith.constant -4.9e-324 : f64
    %unless = arith.cmpf ult, %y, %tiny : f64
    %chosen = arith.select %unless, %nan, %y : f64 loc("chosen")
    %i = jtg.saturate %x : f32 to i32
    %n = jtg.saturate %chosen : f64 to i64
    jtg.store %n, %out[%i] unchecked : !jtg.ptr<i64, global>
    gpu.return
  }
}
