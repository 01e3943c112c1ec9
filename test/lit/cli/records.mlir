// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: jtg compile %s --modules opencl-c -o k.jtgb
// DEFINE: %{run} = jtg run k.jtgb --arg 'by={"z": 0.5, "y": 0, "x": 0}'

// RUN: %{run} --arg 'bodies=[{"letter": 65, "at": [1, 2, 3]}]' --arg out=zeros:1 | FileCheck %s
// CHECK: A at 1.50
// CHECK: out = {{\[\[}}0.0, 0.0, 1.5]]

// What is saved is packed, and reads back the same.
// RUN: %{run} --arg 'bodies=[{letter: 66, at: [1, 2, 3]}, {at: [4, 5, 6], letter: 67}]' \
// RUN:   --arg 'out=[[1,2,3],[4,5,6]]' --save bodies=bodies.npy --save out=out.npy
// RUN: grep -a -h -o "{.*}" bodies.npy out.npy | FileCheck %s --check-prefix=HEADER
// HEADER: 'descr': [('letter', '<u2'), ('at', '<f4', (3,))], 'fortran_order': False, 'shape': (2,)
// HEADER: 'descr': '<f4', 'fortran_order': False, 'shape': (2, 3)
// RUN: %{run} --arg bodies=bodies.npy --arg out=out.npy | FileCheck %s --check-prefix=AGAIN
// AGAIN-DAG: C at 1.50
// AGAIN-DAG: D at 3.00
// AGAIN: bodies = [{"letter": 68, "at": [1.0, 2.0, 3.0]}, {"letter": 69, "at": [4.0, 5.0, 6.0]}]
// AGAIN: out = {{\[\[}}1.0, 2.0, 1.5], [4.0, 5.0, 3.0]]

// RUN: %exits 2 %{run} --arg out=zeros:1 --arg 'bodies=[{"letter": 1}]' > errors
// RUN: %exits 2 %{run} --arg out=zeros:1 --arg 'bodies=[{"leter": 1}]' >> errors
// RUN: %exits 2 %{run} --arg out=zeros:1 --arg 'bodies=[{"at": [1, 2]}]' >> errors
// RUN: %exits 2 %{run} --arg out=zeros:2 --arg bodies=out.npy >> errors
// RUN: %exits 2 %{run} --arg out=bodies.npy --arg bodies=zeros:2 >> errors
// RUN: FileCheck %s --check-prefix=ERROR < errors
// ERROR: parameter 'bodies': element 0: field 'at' is missing; Body has letter, at
// ERROR: field 'leter' is unknown
// ERROR: field 'at': float3 takes 3 values, but was given 2
// ERROR: it holds '<f4', but Body[] needs [('letter', '<u2'), ('at', '<f4', (3,))]
// ERROR: it has shape (2,), but float3[] needs (N, 3)

// RUN: jtg inspect k.jtgb | FileCheck %s --check-prefix=INSPECT
// INSPECT: (float3 by, global Body[] bodies, global float3[] out)
// INSPECT:      layout of bodies: 32 bytes, aligned to 16
// INSPECT-NEXT:   +0 char letter
// INSPECT-NEXT:   +16 float3 at

!body = !jtg.struct<"Body", {letter: ui16, at: vector<3xf32>}>
!by = !jtg.array<vector<3xf32>, constant>
!bodies = !jtg.array<!body, global>
!vectors = !jtg.array<vector<3xf32>, global>

// out[i].z = by.z * bodies[i].at.z, and bodies[i].letter moves on by one.
jtg.kernel @k(%by: !by {jtg.single}, %bodies: !bodies, %out: !vectors) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i16
  %i = jtg.global_id 0
  %factors = jtg.member %by[2] : !by
  %factor = jtg.load %factors[%zero] : !jtg.array<f32, constant>
  %places = jtg.member %bodies[1] : !bodies
  %zs = jtg.member %places[2] : !vectors
  %z = jtg.load %zs[%i] : !jtg.array<f32, global>
  %scaled = arith.mulf %factor, %z : f32
  %results = jtg.member %out[2] : !vectors
  jtg.store %scaled, %results[%i] : !jtg.array<f32, global>
  %letters = jtg.member %bodies[0] : !bodies
  %letter = jtg.load %letters[%i] : !jtg.array<i16, global>
  %next = arith.addi %letter, %one : i16
  jtg.store %next, %letters[%i] : !jtg.array<i16, global>
  %code = arith.extui %letter : i16 to i32
  jtg.printf "%c at %.2f%n"(%code, %scaled) : i32, f32
  jtg.return
}
