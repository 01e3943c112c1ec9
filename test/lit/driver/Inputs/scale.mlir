jtg.table @factors = dense<[3, 5]> : tensor<2xi32>
jtg.kernel @scale(%data: !jtg.array<i32, global>) {
  %i = jtg.global_id 0
  %factors = jtg.get_table @factors[2] : !jtg.array<i32, constant>
  %by = jtg.load %factors[%i] : !jtg.array<i32, constant>
  %x = jtg.load %data[%i] : !jtg.array<i32, global>
  %y = arith.muli %x, %by : i32
  jtg.store %y, %data[%i] : !jtg.array<i32, global>
  jtg.return
}
