// RUN: jtg-opt %s --jtg-distribute-tiles | FileCheck %s --implicit-check-not=jtg.tile

!ints = !jtg.array<i32, global>
#one = #jtg.expr<1>
#pair = #jtg.layout<threads <1> x <1>, run [2, 1], repeats [1, 1]>
#pairs = #jtg.layout<threads <8> x <1>, run [2, 1], repeats [2, 1]>
#single = #jtg.layout<threads <1> x <1>, run [1, 1], repeats [1, 1]>

// CHECK-LABEL: @masked(
// CHECK-DAG: %[[FIRST:.*]] = arith.cmpi sgt, %n, %c0_i32
// CHECK-DAG: %[[SECOND:.*]] = arith.cmpi sgt, %n, %c1_i32
// CHECK: jtg.masked_store %n, %out[%c0_i32] if %[[FIRST]]
// CHECK: jtg.masked_store %n, %out[%c1_i32] if %[[SECOND]]
jtg.kernel @masked(%n: i32, %out: !ints) attributes {threads = [#one, #one, #one]} {
  %all = arith.constant 2147483647 : i32
  jtg.tile_map masked #pair limits(%n, %all) {
  ^bb0(%x: i32, %y: i32):
    jtg.store %n, %out[%x] unchecked : !ints
    jtg.tile_yield
  }
  jtg.return
}

// The lanes of a run share their mask.
// CHECK-LABEL: @masked_runs(
// CHECK: jtg.masked_store {{.*}} if %[[FIRST:[0-9]+]] :
// CHECK: jtg.masked_store {{.*}} if %[[FIRST]] :
// CHECK-NOT: if %[[FIRST]] :
// CHECK: jtg.masked_store {{.*}} if %[[SECOND:[0-9]+]] :
// CHECK-NOT: if %[[FIRST]] :
// CHECK: jtg.masked_store {{.*}} if %[[SECOND]] :
jtg.kernel @masked_runs(%n: i32, %out: !ints) attributes {threads = [#one, #one, #one]} {
  %all = arith.constant 2147483647 : i32
  jtg.tile_map masked_runs #pairs limits(%n, %all) {
  ^bb0(%x: i32, %y: i32):
    jtg.store %n, %out[%x] unchecked : !ints
    jtg.tile_yield
  }
  jtg.return
}

// CHECK-LABEL: @peeled(
// CHECK: %[[WHOLE:.*]] = arith.cmpi sgt, %n, %c1_i32
// CHECK: scf.if %[[WHOLE]]
// CHECK-NEXT: jtg.store %n, %out[%c0_i32]
// CHECK-NEXT: jtg.store %n, %out[%c1_i32]
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.for
jtg.kernel @peeled(%n: i32, %out: !ints) attributes {threads = [#one, #one, #one]} {
  %all = arith.constant 2147483647 : i32
  jtg.tile_map peeled #pair limits(%n, %all) {
  ^bb0(%x: i32, %y: i32):
    jtg.store %n, %out[%x] unchecked : !ints
    jtg.tile_yield
  }
  jtg.return
}

// CHECK-LABEL: @looped(
// CHECK-NOT: jtg.store
// CHECK: scf.for %{{.*}} = %c0_i32 to %c2_i32
// CHECK: scf.if
// CHECK-NEXT: jtg.store
// CHECK-NOT: jtg.store
// CHECK: jtg.return
jtg.kernel @looped(%n: i32, %out: !ints) attributes {threads = [#one, #one, #one]} {
  %all = arith.constant 2147483647 : i32
  jtg.tile_map looped #pair limits(%n, %all) {
  ^bb0(%x: i32, %y: i32):
    jtg.store %n, %out[%x] unchecked : !ints
    jtg.tile_yield
  }
  jtg.return
}

// A lane that only reads repeats the last point, and needs no mask.
// CHECK-LABEL: @reduces(
// CHECK: %[[LAST:.*]] = arith.minsi %{{.*}}, %c1_i32
// CHECK: %[[A:.*]] = jtg.load %in[
// CHECK: %[[B:.*]] = jtg.load %in[%[[LAST]]]
// CHECK: %[[MOST:.*]] = arith.maxsi %[[A]], %[[B]]
// CHECK: jtg.store %[[MOST]], %out
jtg.kernel @reduces(%n: i32, %in: !ints {jtg.readonly}, %out: !ints) attributes {threads = [#one, #one, #one]} {
  %all = arith.constant 2147483647 : i32
  %tile = jtg.tile_map masked #pair limits(%n, %all) -> !jtg.tile<i32, #pair> {
  ^bb0(%x: i32, %y: i32):
    %element = jtg.load %in[%x] unchecked : !ints
    jtg.tile_yield %element : i32
  }
  %most = jtg.tile_reduce max %tile along 0 : !jtg.tile<i32, #pair> to !jtg.tile<i32, #single>
  jtg.tile_map masked #single limits(%all, %all) (%most : !jtg.tile<i32, #single>) {
  ^bb0(%x: i32, %y: i32, %element: i32):
    jtg.store %element, %out[%x] unchecked : !ints
    jtg.tile_yield
  }
  jtg.return
}

// The lanes compute once what they share, and a branch on which they differ becomes masks.
// CHECK-LABEL: @branches(
// CHECK: %[[BITS:.*]] = math.ctpop %n
// CHECK-NOT: {{math.ctpop|scf.if}}
// CHECK: jtg.masked_store %[[BITS]], %out[%c0_i32]
// CHECK-NOT: {{math.ctpop|scf.if}}
// CHECK: jtg.masked_store %[[BITS]], %out[%c1_i32]
jtg.kernel @branches(%n: i32, %out: !ints) attributes {threads = [#one, #one, #one]} {
  %all = arith.constant 2147483647 : i32
  jtg.tile_map masked #pair limits(%all, %all) {
  ^bb0(%x: i32, %y: i32):
    %bits = math.ctpop %n : i32
    %differs = arith.cmpi ne, %x, %n : i32
    scf.if %differs {
      jtg.store %bits, %out[%x] unchecked : !ints
    }
    jtg.tile_yield
  }
  jtg.return
}
