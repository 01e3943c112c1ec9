// RUN: jtg-opt %s --jtg-distribute-tiles --jtg-fold-edges | FileCheck %s

!ints = !jtg.array<i32, global>
#one = #jtg.expr<1>
#threads = #jtg.expr<floordiv(add(global_size(0), 3), 4)>
#four = #jtg.layout<threads <1> x <1>, run [4, 1], repeats [1, 1]>

// Of `min(x + 1, width - 1)`, only the last lane's can matter if the grid fits the row.
// CHECK-LABEL: @clamps(
// CHECK-SAME: le(global_size(0), scalar(0))
// CHECK: arith.minsi
// CHECK-NOT: arith.minsi
// CHECK: } else {
jtg.kernel @clamps(%width: i32, %in: !ints, %out: !ints)
    attributes {jtg.aligned, specializes = @general, entry = "clamps", threads = [#threads, #one, #one]} {
  %one = arith.constant 1 : i32
  %four = arith.constant 4 : i32
  %all = arith.constant 2147483647 : i32
  %thread = jtg.thread_id 0
  %first = arith.muli %thread, %four overflow<nsw> : i32
  %size = jtg.launch_value #jtg.expr<global_size(0)>
  %limit = arith.subi %size, %first : i32
  jtg.tile_map peeled #four limits(%limit, %all) {
  ^bb0(%lane: i32, %row: i32):
    %x = arith.addi %first, %lane overflow<nsw> : i32
    %next = arith.addi %x, %one : i32
    %last = arith.subi %width, %one : i32
    %at = arith.minsi %next, %last : i32
    %element = jtg.load %in[%at] unchecked : !ints
    %bits = arith.muli %element, %element : i32
    jtg.store %bits, %out[%x] unchecked : !ints
    jtg.tile_yield
  }
  jtg.return
}

// The same holds of `(x + 1) % width`.
// CHECK-LABEL: @wraps(
// CHECK-SAME: le(global_size(0), scalar(0))
// CHECK: arith.remsi
// CHECK-NOT: arith.remsi
// CHECK: } else {
jtg.kernel @wraps(%width: i32, %in: !ints, %out: !ints)
    attributes {jtg.aligned, specializes = @general, entry = "wraps", threads = [#threads, #one, #one]} {
  %one = arith.constant 1 : i32
  %four = arith.constant 4 : i32
  %all = arith.constant 2147483647 : i32
  %thread = jtg.thread_id 0
  %first = arith.muli %thread, %four overflow<nsw> : i32
  %size = jtg.launch_value #jtg.expr<global_size(0)>
  %limit = arith.subi %size, %first : i32
  jtg.tile_map peeled #four limits(%limit, %all) {
  ^bb0(%lane: i32, %row: i32):
    %x = arith.addi %first, %lane overflow<nsw> : i32
    %next = arith.addi %x, %one : i32
    %at = arith.remsi %next, %width : i32
    %element = jtg.load %in[%at] unchecked : !ints
    %bits = arith.muli %element, %element : i32
    jtg.store %bits, %out[%x] unchecked : !ints
    jtg.tile_yield
  }
  jtg.return
}

// `x % width` would be pointless in a grid that fits the row, so the guard does not ask for one.
// CHECK-LABEL: @periodic(
// CHECK-NOT: le(global_size(0), scalar(0))
// CHECK-COUNT-4: arith.remsi
// CHECK: } else {
jtg.kernel @periodic(%width: i32, %in: !ints, %out: !ints)
    attributes {jtg.aligned, specializes = @general, entry = "periodic", threads = [#threads, #one, #one]} {
  %one = arith.constant 1 : i32
  %four = arith.constant 4 : i32
  %all = arith.constant 2147483647 : i32
  %thread = jtg.thread_id 0
  %first = arith.muli %thread, %four overflow<nsw> : i32
  %size = jtg.launch_value #jtg.expr<global_size(0)>
  %limit = arith.subi %size, %first : i32
  jtg.tile_map peeled #four limits(%limit, %all) {
  ^bb0(%lane: i32, %row: i32):
    %x = arith.addi %first, %lane overflow<nsw> : i32
    %at = arith.remsi %x, %width {jtg.inner_limit} : i32
    %element = jtg.load %in[%at] unchecked : !ints
    %bits = arith.muli %element, %element : i32
    jtg.store %bits, %out[%x] unchecked : !ints
    jtg.tile_yield
  }
  jtg.return
}

jtg.kernel @general(%width: i32, %in: !ints, %out: !ints) { jtg.return }
