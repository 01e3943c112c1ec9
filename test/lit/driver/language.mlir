// What Java kernels can do, hand-written ones can too.
// RUN: jtg-compile %s -o %t.jtgb
// DEFINE: %{run} = jtg run %t.jtgb --global 2 --local 2 --arg 'sum=[0.5]' \
// DEFINE:   --arg 'all=[{"tag":1,"x":1.5,"w":[10,20]},{"tag":2,"x":2.25,"w":[30,40]}]'
// RUN: %{run} --backend opencl | FileCheck %s
// RUN: %{run} --backend vulkan | FileCheck %s

// CHECK-DAG: item 0 has 1.50, and its neighbour 40
// CHECK-DAG: item 1 has 2.25, and its neighbour 10
// CHECK-DAG: sum = [4.25]

!items = !jtg.array<!jtg.struct<"Item", packed, {tag: i8, x: f64, w: tensor<2xi32>}>, global>

jtg.kernel @k(%all: !items, %sum: !jtg.array<f32, global>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %i = jtg.global_id 0
  %xs = jtg.member %all[1] : !items
  %x = jtg.load %xs[%i] : !jtg.array<f64, global>
  %ws = jtg.member %all[2] : !items
  %w = jtg.row %ws[%i] : !jtg.array<tensor<2xi32>, global>
  %mine = jtg.load %w[%i] : !jtg.array<i32, global>
  %other = arith.xori %i, %one : i32
  %theirs = jtg.shuffle subgroup %mine, %other
  jtg.printf "item %d has %.2f, and its neighbour %d%n"(%i, %x, %theirs) : i32, f64, i32
  %narrow = arith.truncf %x : f64 to f32
  %old = jtg.atomic add %narrow, %sum[%zero] : !jtg.array<f32, global>
  jtg.return
}
