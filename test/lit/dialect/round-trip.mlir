// RUN: jtg-opt %s | jtg-opt | FileCheck %s
// RUN: jtg-opt %s --mlir-print-op-generic | jtg-opt | FileCheck %s
// RUN: jtg-opt %s --emit-bytecode | jtg-opt | FileCheck %s

// CHECK: jtg.table @primes = dense<[2, 3, 5]> : tensor<3xi32>
jtg.table @primes = dense<[2, 3, 5]> : tensor<3xi32>

// CHECK-LABEL: jtg.kernel @parameters(
// CHECK-SAME: %flag: i1, %letter: i16 {jtg.unsigned}, %taps: !jtg.array<f64, constant>,
// CHECK-SAME: : !jtg.array<i8, local> {jtg.name = "a b"})
// CHECK-SAME: attributes {fast_math, local_size = array<i32: 8, 4, 1>}
jtg.kernel @parameters(%flag: i1, %letter: i16 {jtg.unsigned}, %taps: !jtg.array<f64, constant>,
                       %tile: !jtg.array<i8, local> {jtg.name = "a b"})
    attributes {fast_math, local_size = array<i32: 8, 4, 1>} {
  // CHECK: jtg.return
  jtg.return
}

// CHECK-LABEL: jtg.kernel @guarded
// CHECK-SAME: guard = [#jtg.expr<le(add(mul(global_size(0), scalar(0)), -1), length(1))>, #jtg.expr<aligned(1, 16)>]
jtg.kernel @guarded(%n: i32, %a: !jtg.array<f32, global>) attributes {
    specializes = @parameters, entry = "fast",
    guard = [#jtg.expr<le(add(mul(global_size(0), scalar(0)), -1), length(1))>,
             #jtg.expr<aligned(1, 16)>]} {
  jtg.return
}

// CHECK-LABEL: jtg.kernel @grid
jtg.kernel @grid() {
  // CHECK-NEXT: jtg.global_id 0
  %0 = jtg.global_id 0
  // CHECK-NEXT: jtg.global_size 1
  %1 = jtg.global_size 1
  // CHECK-NEXT: jtg.local_id 2
  %2 = jtg.local_id 2
  // CHECK-NEXT: jtg.local_size 0
  %3 = jtg.local_size 0
  // CHECK-NEXT: jtg.group_id 1
  %4 = jtg.group_id 1
  // CHECK-NEXT: jtg.num_groups 2
  %5 = jtg.num_groups 2
  // CHECK-NEXT: jtg.thread_id 0
  %6 = jtg.thread_id 0
  // CHECK-NEXT: jtg.work_dim
  %7 = jtg.work_dim
  // CHECK-NEXT: jtg.barrier
  jtg.barrier
  // CHECK-NEXT: jtg.fence
  jtg.fence
  jtg.return
}

// CHECK-LABEL: jtg.kernel @arrays
jtg.kernel @arrays(%i: i32, %a: !jtg.array<i32, global>) {
  // CHECK-NEXT: jtg.get_table @primes[3] : !jtg.array<i32, constant>
  %table = jtg.get_table @primes[3] : !jtg.array<i32, constant>
  // CHECK-NEXT: jtg.alloc 4 : !jtg.array<f32, private>
  %bins = jtg.alloc 4 : !jtg.array<f32, private>
  // CHECK-NEXT: jtg.empty : !jtg.array<i8>
  %none = jtg.empty : !jtg.array<i8>
  // CHECK-NEXT: %[[ANY:.*]] = jtg.cast %a : !jtg.array<i32, global>
  %any = jtg.cast %a : !jtg.array<i32, global>
  // CHECK-NEXT: jtg.slice %[[ANY]][%i, %i] : !jtg.array<i32>
  %row = jtg.slice %any[%i, %i] : !jtg.array<i32>
  // CHECK-NEXT: jtg.length %a : !jtg.array<i32, global>
  %length = jtg.length %a : !jtg.array<i32, global>
  // CHECK-NEXT: jtg.address %a : !jtg.array<i32, global> to !jtg.ptr<i32, global>
  %first = jtg.address %a : !jtg.array<i32, global> to !jtg.ptr<i32, global>
  jtg.return
}

// CHECK-LABEL: jtg.kernel @accesses
jtg.kernel @accesses(%i: i32, %a: !jtg.array<i32, global>) {
  // CHECK-NEXT: jtg.load %a[%i] : !jtg.array<i32, global>{{$}}
  %x = jtg.load %a[%i] : !jtg.array<i32, global>
  // CHECK-NEXT: %[[V:.*]] = jtg.load %a[%i] unchecked : !jtg.array<i32, global>, vector<4xi32>
  %v = jtg.load %a[%i] unchecked : !jtg.array<i32, global>, vector<4xi32>
  // CHECK-NEXT: jtg.store %[[V]], %a[%i] unchecked : !jtg.array<i32, global>, vector<4xi32>
  jtg.store %v, %a[%i] unchecked : !jtg.array<i32, global>, vector<4xi32>
  // CHECK-NEXT: jtg.atomic max %i, %a[%i] : !jtg.array<i32, global>
  %old = jtg.atomic max %i, %a[%i] : !jtg.array<i32, global>
  // CHECK-NEXT: jtg.cmpxchg %i, %i, %a[%i] : !jtg.array<i32, global>
  %seen = jtg.cmpxchg %i, %i, %a[%i] : !jtg.array<i32, global>
  jtg.return
}

// CHECK-LABEL: jtg.kernel @arithmetic
jtg.kernel @arithmetic(%n: i64, %x: f32) {
  // CHECK-NEXT: jtg.div %n, %n : i64
  %0 = jtg.div %n, %n : i64
  // CHECK-NEXT: jtg.rem %n, %n unchecked : i64
  %1 = jtg.rem %n, %n unchecked : i64
  // CHECK-NEXT: jtg.saturate %x : f32 to i64
  %2 = jtg.saturate %x : f32 to i64
  // CHECK-NEXT: jtg.hypot %x, %x : f32
  %3 = jtg.hypot %x, %x : f32
  // CHECK-NEXT: jtg.remainder %x, %x : f32
  %4 = jtg.remainder %x, %x : f32
  jtg.return
}

// CHECK-LABEL: jtg.kernel @faults
jtg.kernel @faults(%ok: i1, %i: i32) {
  // CHECK-NEXT: jtg.assert %ok, assertion "too small"
  jtg.assert %ok, assertion "too small"
  // CHECK-NEXT: jtg.report bounds "data"[%i, %i]
  jtg.report bounds "data" [%i, %i]
  scf.if %ok {
    // CHECK: jtg.exit
    jtg.exit
  }
  // CHECK: jtg.throw exception "java.lang.Error"
  jtg.throw exception "java.lang.Error"
}

// CHECK-LABEL: func.func @record
// CHECK-SAME: {jtg.slot = #jtg.slot<fault_record 0>}
func.func @record(%fault: !jtg.ptr<i32, global> {jtg.slot = #jtg.slot<fault_record 0>}, %i: i32) {
  // CHECK-NEXT: jtg.record 2, %arg0[%arg1, %arg1, %arg1, %arg1, %arg1] divisor : !jtg.ptr<i32, global>
  jtg.record 2, %fault[%i, %i, %i, %i, %i] divisor : !jtg.ptr<i32, global>
  return
}

// CHECK-LABEL: jtg.kernel @cooperation
jtg.kernel @cooperation(%i: i32, %x: f32, %a: !jtg.array<f32, global>) {
  // CHECK-NEXT: jtg.shuffle subgroup %i, %i
  %0 = jtg.shuffle subgroup %i, %i
  // CHECK-NEXT: jtg.atomic add %x, %a[%i] : !jtg.array<f32, global>
  %1 = jtg.atomic add %x, %a[%i] : !jtg.array<f32, global>
  // CHECK-NEXT: jtg.printf "%d %f"(%i, %x) : i32, f32
  jtg.printf "%d %f"(%i, %x) : i32, f32
  // CHECK-NEXT: jtg.raw "return a[k];"(a: %a, k: %i) : (!jtg.array<f32, global>, i32) -> f32
  %2 = jtg.raw "return a[k];"(a: %a, k: %i) : (!jtg.array<f32, global>, i32) -> f32
  jtg.return
}
