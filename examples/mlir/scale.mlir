// Multiplies each element by a factor.
jtg.kernel @scale(%by: f32, %data: !jtg.array<f32, global>) {
  %i = jtg.global_id 0
  %x = jtg.load %data[%i] : !jtg.array<f32, global>
  %y = arith.mulf %x, %by : f32
  jtg.store %y, %data[%i] : !jtg.array<f32, global>
  jtg.return
}
