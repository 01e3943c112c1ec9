// The shapes of control flow, and the values that cross their edges.

gpu.module @kernels {
  gpu.func @sum_positive(%data: !jtg.ptr<i32, global> {jtg.name = "data"},
                         %n: i32 {jtg.name = "n"}) kernel {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %total = scf.for %k = %c0 to %n step %c1 iter_args(%sum = %c0) -> i32 : i32 {
      %x = jtg.load %data[%k] unchecked : !jtg.ptr<i32, global> loc("x")
      %positive = arith.cmpi sgt, %x, %c0 : i32
      %next = scf.if %positive -> i32 {
        %more = arith.addi %sum, %x overflow<nsw> : i32 loc("sum")
        scf.yield %more : i32
      } else {
        scf.yield %sum : i32
      }
      scf.yield %next : i32
    }
    jtg.store %total, %data[%c0] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }

  gpu.func @euclid(%out: !jtg.ptr<i32, global> {jtg.name = "out"},
                   %p: i32 {jtg.name = "p"}, %q: i32 {jtg.name = "q"}) kernel {
    %c0 = arith.constant 0 : i32
    %gcd:2 = scf.while (%a = %p, %b = %q) : (i32, i32) -> (i32, i32) {
      %more = arith.cmpi ne, %b, %c0 : i32
      scf.condition(%more) %a, %b : i32, i32
    } do {
    ^bb0(%a: i32, %b: i32):
      %rest = arith.remui %a, %b : i32
      scf.yield %b, %rest : i32, i32
    }
    jtg.store %gcd#0, %out[%c0] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }

  gpu.func @chase(%links: !jtg.ptr<i32, global> {jtg.name = "links"}) kernel {
    %c0 = arith.constant 0 : i32
    %end = scf.while (%at = %c0) : (i32) -> i32 {
      %next = jtg.load %links[%at] unchecked : !jtg.ptr<i32, global> loc("at")
      %more = arith.cmpi sgt, %next, %c0 : i32
      scf.condition(%more) %next : i32
    } do {
    ^bb0(%next: i32):
      scf.yield %next : i32
    }
    jtg.store %end, %links[%c0] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }

  gpu.func @sign_of(%out: !jtg.ptr<i32, global> {jtg.name = "out"}, %x: i32 {jtg.name = "x"}) kernel {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %minus = arith.constant -1 : i32
    %negative = arith.cmpi slt, %x, %c0 : i32
    %sign = scf.if %negative -> i32 {
      scf.yield %minus : i32
    } else {
      %positive = arith.cmpi sgt, %x, %c0 : i32
      %inner = scf.if %positive -> i32 {
        scf.yield %c1 : i32
      } else {
        scf.yield %c0 : i32
      }
      scf.yield %inner : i32
    } loc("sign")
    jtg.store %sign, %out[%c0] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }

  gpu.func @late_reads(%data: !jtg.ptr<i32, global> {jtg.name = "data"}) kernel {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %first = jtg.load %data[%c0] unchecked : !jtg.ptr<i32, global>
    %second = jtg.load %data[%c1] unchecked : !jtg.ptr<i32, global>
    jtg.store %second, %data[%c0] unchecked : !jtg.ptr<i32, global>
    jtg.store %first, %data[%c1] unchecked : !jtg.ptr<i32, global>
    %bound = jtg.load %data[%c0] unchecked : !jtg.ptr<i32, global>
    %last = scf.for %k = %c0 to %bound step %c1 iter_args(%old = %c1) -> i32 : i32 {
      %new = arith.xori %old, %k : i32 loc("state")
      jtg.store %new, %data[%k] unchecked : !jtg.ptr<i32, global>
      jtg.store %old, %data[%new] unchecked : !jtg.ptr<i32, global>
      scf.yield %new : i32
    }
    gpu.return
  }

  gpu.func @checked(%out: !jtg.ptr<i32, global> {jtg.name = "out"},
                    %fault: !jtg.ptr<i32, global> {jtg.name = "fault"},
                    %i: i32 {jtg.name = "i"}, %n: i32 {jtg.name = "n"}) kernel {
    %c0 = arith.constant 0 : i32
    %outside = arith.cmpi uge, %i, %n : i32
    scf.if %outside {
      jtg.record 3, %fault[%i, %c0, %c0, %i, %n] bounds "out\0A??/\\" : !jtg.ptr<i32, global> loc("Fill.java":7:0)
      jtg.exit
    }
    jtg.store %n, %out[%i] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }
}
