// RUN: jtg-opt %s --jtg-lower-arrays --jtg-simplify | FileCheck %s --implicit-check-not=unrealized

!ints = !jtg.array<i32, global>

// CHECK: jtg.table @bits = dense<[1, 0]> : tensor<2xi8>
jtg.table @bits = dense<[true, false]> : tensor<2xi1>

// CHECK-LABEL: @booleans_are_bytes
// CHECK: %[[BYTE:.*]] = jtg.load %{{.*}}[%i] unchecked : !jtg.ptr<i8, constant>
// CHECK: arith.cmpi ne, %[[BYTE]]
// CHECK: jtg.store %{{.*}}[%i] unchecked : !jtg.ptr<i8, global>
jtg.kernel @booleans_are_bytes(%i: i32, %out: !jtg.array<i1, global>) {
  %bits = jtg.get_table @bits[2] : !jtg.array<i1, constant>
  %bit = jtg.load %bits[%i] unchecked : !jtg.array<i1, constant>
  jtg.store %bit, %out[%i] unchecked : !jtg.array<i1, global>
  jtg.return
}

// CHECK-LABEL: @swapped_buffers
// CHECK-DAG: %[[A:.*]] = jtg.address %a
// CHECK-DAG: %[[B:.*]] = jtg.address %b
// CHECK: scf.for
// CHECK:   %[[CHOSEN:.*]] = arith.select %{{.*}}, %[[B]], %[[A]] : !jtg.ptr<i32, global>
// CHECK:   jtg.store %n, %[[CHOSEN]]
jtg.kernel @swapped_buffers(%n: i32, %a: !ints, %b: !ints) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  scf.for %k = %zero to %n step %one iter_args(%x = %a, %y = %b) -> (!ints, !ints) : i32 {
    jtg.store %n, %x[%k] unchecked : !ints
    scf.yield %y, %x : !ints, !ints
  }
  jtg.return
}

// CHECK-LABEL: @either_space
// CHECK: %[[OWN:.*]] = jtg.alloc 8 : !jtg.ptr<i32, private>
// CHECK: scf.for %[[K:.*]] = %c0_i32 to %c8_i32
// CHECK-NEXT: jtg.store %c0_i32, %[[OWN]][%[[K]]]
// CHECK: scf.if
// CHECK-NEXT: jtg.store %i, %[[OWN]][%i]
// CHECK-NEXT: } else {
// CHECK-NEXT: jtg.store %i, {{.*}} : !jtg.ptr<i32, global>
jtg.kernel @either_space(%c: i1, %i: i32, %a: !ints) {
  %own = jtg.alloc 8 : !jtg.array<i32, private>
  %x = jtg.cast %own : !jtg.array<i32, private>
  %y = jtg.cast %a : !ints
  %either = arith.select %c, %x, %y : !jtg.array<i32>
  jtg.store %i, %either[%i] unchecked : !jtg.array<i32>
  jtg.return
}

// CHECK-LABEL: @slices_are_clamped
// CHECK: %[[LENGTH:.*]] = jtg.length %a
// CHECK: %[[BOUNDED:.*]] = arith.minsi %start, %[[LENGTH]]
// CHECK: %[[START:.*]] = arith.maxsi %[[BOUNDED]], %c0_i32
// CHECK: %[[INDEX:.*]] = arith.addi %[[START]], %i
// CHECK: jtg.store %i, %{{.*}}[%[[INDEX]]]
jtg.kernel @slices_are_clamped(%start: i32, %i: i32, %a: !ints) {
  %row = jtg.slice %a[%start, %start] : !ints
  jtg.store %i, %row[%i] unchecked : !ints
  jtg.return
}
