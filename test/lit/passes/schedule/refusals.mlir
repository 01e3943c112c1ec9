// RUN: jtg-opt %s --split-input-file --jtg-expand-images --jtg-infer-access --jtg-add-fast-entry \
// RUN:   --jtg-schedule --verify-diagnostics | FileCheck %s --implicit-check-not=threads

// expected-remark @below {{one work-item a thread: it observes its group [not-scheduled]}}
jtg.kernel @k(%out: !jtg.array<i32, global>) {
  %i = jtg.global_id 0
  %rank = jtg.local_id 0
  jtg.store %rank, %out[%i] unchecked : !jtg.array<i32, global>
  jtg.return
}
// CHECK: jtg.kernel @k.fast

// -----
// expected-remark @below {{its work-items communicate}}
jtg.kernel @k(%out: !jtg.array<i32, global>) {
  %i = jtg.global_id 0
  jtg.store %i, %out[%i] unchecked : !jtg.array<i32, global>
  jtg.fence
  jtg.return
}

// -----
// expected-remark @below {{it has attributes for OpenCL}}
jtg.kernel @k(%out: !jtg.array<i32, global>) attributes {opencl_attributes = ["vec_type_hint(int)"]} {
  %i = jtg.global_id 0
  jtg.store %i, %out[%i] unchecked : !jtg.array<i32, global>
  jtg.return
}

// -----
// expected-remark @below {{it reads no id}}
jtg.kernel @k(%i: i32, %out: !jtg.array<i32, global>) {
  jtg.store %i, %out[%i] unchecked : !jtg.array<i32, global>
  jtg.return
}

// -----
// expected-remark @below {{it has checks, and data decide how long a loop runs}}
jtg.kernel @k(%ends: !jtg.array<i32, global>, %out: !jtg.array<i32, global>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %i = jtg.global_id 0
  %end = jtg.load %ends[%i] unchecked : !jtg.array<i32, global>
  scf.for %k = %zero to %end step %one : i32 {
    jtg.store %k, %out[%k] : !jtg.array<i32, global>
  }
  jtg.return
}

// -----
// expected-remark @below {{it has checks, and nothing bounds the length of a loop}}
jtg.kernel @k(%x: f32, %out: !jtg.array<i32, global>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %i = jtg.global_id 0
  %end = arith.bitcast %x : f32 to i32
  scf.for %k = %zero to %end step %one : i32 {
    jtg.store %k, %out[%i] : !jtg.array<i32, global>
  }
  jtg.return
}

// -----
// A replay would find another key.
// expected-remark @below {{a check depends on what it writes}}
jtg.kernel @k(%keys: !jtg.array<i32, global>, %out: !jtg.array<i32, global>) {
  %i = jtg.global_id 0
  %key = jtg.load %keys[%i] unchecked : !jtg.array<i32, global>
  jtg.store %i, %keys[%i] unchecked : !jtg.array<i32, global>
  jtg.store %i, %out[%key] : !jtg.array<i32, global>
  jtg.return
}

// -----
// expected-remark @below {{the cost model expects no schedule to be faster}}
jtg.kernel @k(%stride: i32, %out: !jtg.array<i32, global>) {
  %i = jtg.global_id 0
  %far = arith.muli %i, %stride : i32
  jtg.store %i, %out[%far] unchecked : !jtg.array<i32, global>
  jtg.return
}

// -----
// expected-remark @below {{it uses images}}
jtg.kernel @k(%to: !jtg.image<"1d", write>) {
  %i = jtg.global_id 0
  jtg.write_image %i, %i, %i, %i, %to[%i] : !jtg.image<"1d", write>, i32
  jtg.return
}
