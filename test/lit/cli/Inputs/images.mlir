func.func private @mirror(%to: !jtg.image<"2d", write>, %x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %width = jtg.query width %to : !jtg.image<"2d", write>
  %last = arith.subi %width, %one : i32
  %mirrored = arith.subi %last, %x : i32
  return %mirrored : i32
}

jtg.kernel @flip(%from: !jtg.image<"2d", read>, %to: !jtg.image<"2d", write>) {
  %x = jtg.global_id 0
  %y = jtg.global_id 1
  %t:4 = jtg.read_image %from[%x, %y] : !jtg.image<"2d", read>, f32
  %mirrored = func.call @mirror(%to, %x) : (!jtg.image<"2d", write>, i32) -> i32
  jtg.write_image %t#0, %t#1, %t#2, %t#3, %to[%mirrored, %y] : !jtg.image<"2d", write>, f32
  jtg.return
}

jtg.kernel @settings(%how: !jtg.sampler, %to: !jtg.image<"1d", write>) {
  %zero = arith.constant 0 : i32
  %all = arith.constant -1 : i32
  %filter = jtg.query filter %how : !jtg.sampler
  %addressing = jtg.query addressing %how : !jtg.sampler
  %normalized = jtg.query normalized %how : !jtg.sampler
  jtg.write_image %filter, %addressing, %normalized, %all, %to[%zero] unsigned : !jtg.image<"1d", write>, i32
  jtg.return
}
