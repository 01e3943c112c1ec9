// RUN: jtg-opt %s --jtg-merge-accesses | FileCheck %s

!longs = !jtg.array<i64, global>
#one = #jtg.expr<1>

// CHECK-LABEL: @widens(
// CHECK-DAG: aligned(0, 16)
// CHECK-DAG: aligned(1, 16)
// CHECK: jtg.load %in{{.*}} vector<2xi64>
// CHECK-NOT: jtg.load
// CHECK: jtg.store {{.*}} vector<2xi64>
// CHECK-NEXT: jtg.return
jtg.kernel @widens(%in: !longs {jtg.readonly}, %out: !longs)
    attributes {jtg.aligned, specializes = @general, entry = "widens", threads = [#one, #one, #one]} {
  %one = arith.constant 1 : i32
  %thread = jtg.thread_id 0
  %first = arith.shli %thread, %one : i32
  %second = arith.addi %first, %one : i32
  %a = jtg.load %in[%first] unchecked : !longs
  %b = jtg.load %in[%second] unchecked : !longs
  jtg.store %b, %out[%first] unchecked : !longs
  jtg.store %a, %out[%second] unchecked : !longs
  jtg.return
}

// CHECK-LABEL: @may_not_align(
// CHECK-NOT: {{guard|vector}}
// CHECK: jtg.return
jtg.kernel @may_not_align(%in: !longs {jtg.readonly}, %out: !longs)
    attributes {specializes = @general, entry = "may_not_align", threads = [#one, #one, #one]} {
  %one = arith.constant 1 : i32
  %thread = jtg.thread_id 0
  %first = arith.shli %thread, %one : i32
  %second = arith.addi %first, %one : i32
  %a = jtg.load %in[%first] unchecked : !longs
  %b = jtg.load %in[%second] unchecked : !longs
  jtg.store %b, %out[%first] unchecked : !longs
  jtg.store %a, %out[%second] unchecked : !longs
  jtg.return
}

// CHECK-LABEL: @rows(
// CHECK-SAME: eq(floormod(scalar(0), 2), 0)
// CHECK: jtg.store {{.*}} vector<2xi64>
jtg.kernel @rows(%width: i32, %x: i64, %out: !longs)
    attributes {jtg.aligned, specializes = @general, entry = "rows", threads = [#one, #one, #one]} {
  %one = arith.constant 1 : i32
  %row = jtg.thread_id 0
  %first = arith.muli %row, %width : i32
  %second = arith.addi %first, %one : i32
  jtg.store %x, %out[%first] unchecked : !longs
  jtg.store %x, %out[%second] unchecked : !longs
  jtg.return
}

// A load takes what was stored, and the second store absorbs the first.
// CHECK-LABEL: @forwards(
// CHECK-NOT: {{jtg.load|jtg.store}}
// CHECK: %[[SQUARE:.*]] = arith.muli %x, %x
// CHECK-NOT: {{jtg.load|jtg.store}}
// CHECK: jtg.store %[[SQUARE]], %data
// CHECK-NEXT: jtg.return
jtg.kernel @forwards(%x: i64, %data: !longs)
    attributes {specializes = @general, entry = "forwards", threads = [#one, #one, #one]} {
  %i = jtg.thread_id 0
  jtg.store %x, %data[%i] unchecked : !longs
  %same = jtg.load %data[%i] unchecked : !longs
  %square = arith.muli %same, %same : i64
  jtg.store %square, %data[%i] unchecked : !longs
  jtg.return
}

// The store between may be to the same element.
// CHECK-LABEL: @may_overlap(
// CHECK: jtg.store %x, %data
// CHECK: %[[LOADED:.*]] = jtg.load %data
// CHECK: jtg.store %[[LOADED]], %out
jtg.kernel @may_overlap(%j: i32, %y: i64, %x: i64, %data: !longs, %out: !longs)
    attributes {specializes = @general, entry = "may_overlap", threads = [#one, #one, #one]} {
  %i = jtg.thread_id 0
  jtg.store %x, %data[%i] unchecked : !longs
  jtg.store %y, %data[%j] unchecked : !longs
  %loaded = jtg.load %data[%i] unchecked : !longs
  jtg.store %loaded, %out[%i] unchecked : !longs
  jtg.return
}

// Another thread may store between the barriers.
// CHECK-LABEL: @barrier(
// CHECK: jtg.store %x, %data
// CHECK: %[[LOADED:.*]] = jtg.load %data
// CHECK: jtg.store %[[LOADED]], %out
jtg.kernel @barrier(%x: i64, %data: !longs, %out: !longs)
    attributes {specializes = @general, entry = "barrier", threads = [#one, #one, #one]} {
  %i = jtg.thread_id 0
  jtg.store %x, %data[%i] unchecked : !longs
  jtg.barrier
  jtg.barrier
  %loaded = jtg.load %data[%i] unchecked : !longs
  jtg.store %loaded, %out[%i] unchecked : !longs
  jtg.return
}

// A lane that is off loads element 0, which must then exist.
// CHECK-LABEL: @masked_load(
// CHECK-SAME: le(1, length(1))
// CHECK: %[[AT:.*]] = arith.select %on, %{{.*}}, %c0_i32
// CHECK: jtg.load %in[%[[AT]]] unchecked
jtg.kernel @masked_load(%on: i1, %in: !longs {jtg.readonly}, %out: !longs)
    attributes {specializes = @general, entry = "masked_load", threads = [#one, #one, #one]} {
  %i = jtg.thread_id 0
  %x = jtg.masked_load %in[%i] if %on : !longs
  jtg.store %x, %out[%i] unchecked : !longs
  jtg.return
}

// CHECK-LABEL: @masked_stores(
// CHECK: %[[BOTH:.*]] = arith.andi
// CHECK: scf.if %[[BOTH]]
// CHECK: jtg.store {{.*}} vector<2xi64>
// CHECK-NEXT: } else {
// CHECK: scf.if %p
// CHECK: scf.if %q
jtg.kernel @masked_stores(%p: i1, %q: i1, %x: i64, %out: !longs)
    attributes {jtg.aligned, specializes = @general, entry = "masked_stores", threads = [#one, #one, #one]} {
  %one = arith.constant 1 : i32
  %thread = jtg.thread_id 0
  %first = arith.shli %thread, %one : i32
  %second = arith.addi %first, %one : i32
  jtg.masked_store %x, %out[%first] if %p : !longs
  jtg.masked_store %x, %out[%second] if %q : !longs
  jtg.return
}

jtg.kernel @general() { jtg.return }

// The groups are of threads, so they say nothing of the size of the grid.
// CHECK-LABEL: @rowsOfGrid(
// CHECK-SAME: floormod(global_size(0), 2)
// CHECK: jtg.load %in{{.*}} vector<2xi64>
jtg.kernel @rowsOfGrid(%in: !longs {jtg.readonly}, %out: !longs)
    attributes {jtg.aligned, specializes = @general, entry = "rowsOfGrid", threads = [#jtg.expr<256>, #one, #one],
                local_size = array<i32: 256, 1, 1>} {
  %one = arith.constant 1 : i32
  %row = jtg.local_id 0
  %width = jtg.global_size 0
  %first = arith.muli %row, %width : i32
  %second = arith.addi %first, %one : i32
  %a = jtg.load %in[%first] unchecked : !longs
  %b = jtg.load %in[%second] unchecked : !longs
  %sum = arith.addi %a, %b : i64
  jtg.store %sum, %out[%row] unchecked : !longs
  jtg.return
}
