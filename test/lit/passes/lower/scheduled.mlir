// RUN: jtg-opt %s --jtg-lower-arrays --jtg-convert-to-gpu --jtg-simplify --jtg-finalize-device-form -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: jtg-compile %t.mlir --emit=ptx -o - | FileCheck %s --check-prefix=CUDA --implicit-check-not=.entry
// RUN: jtg-compile %t.mlir --emit=ptx --cuda-arch=sm_70 -o - | FileCheck %s --check-prefix=OLD --implicit-check-not=.entry
// RUN: jtg-compile %t.mlir --emit=opencl-c -o - | FileCheck %s --check-prefix=OPENCL --implicit-check-not=__kernel

// CUDA: .entry k_binned_cuda(
// CUDA: .entry k_binned_cuda_2(
// CUDA: .entry k_general(

// OLD: .entry k_binned(
// OLD: .entry k_general(

// OPENCL: #ifndef JTG_WITHOUT_k_binned
// OPENCL-NEXT: __kernel void k_binned(
// OPENCL: #endif
// OPENCL: __kernel void k_general(

!ints = !jtg.array<i32, global>
#one = #jtg.expr<1>
#rows = #jtg.expr<global_size(1)>

// A fixed group keeps its surplus threads.
// CHECK-LABEL: gpu.func @k_binned_cuda(
// CHECK-SAME: {jtg.name = "scratch", jtg.slot = #jtg.slot<scratch 0>}
// CHECK-SAME: jtg.padded = array<i1: true, true, true>, jtg.registers = 64 : i32, jtg.scheduled, jtg.target = "cuda"
// CHECK-NOT: jtg.exit
// CHECK: jtg.record 1, %{{.*}}[%c7_i32, %c8_i32, %c9_i32,
jtg.kernel @first(%out: !ints) attributes {
    specializes = @k, entry = "binned", target = "cuda", threads = [#rows, #one, #one],
    local_size = array<i32: 256, 1, 1>, scratch = [#jtg.expr<1024>], registers = 64 : i32} {
  %i = jtg.local_id 0
  %bins = jtg.scratch 0 : !jtg.ptr<i32, global>
  jtg.store %i, %bins[%i] unchecked : !jtg.ptr<i32, global>
  %x = arith.constant 7 : i32
  %y = arith.constant 8 : i32
  %z = arith.constant 9 : i32
  jtg.report bounds [%i, %i] in (%x, %y, %z)
  jtg.return
}

// CHECK-LABEL: gpu.func @k_binned_cuda_2(
// CHECK-SAME: %[[THREADS:[a-z0-9_]*]]: i32 {jtg.name = "computed"
// CHECK-SAME: {jtg.name = "scratch", jtg.noalias, jtg.readonly,
// CHECK-SAME: jtg.computed = [#jtg.expr<global_size(1)>], jtg.follows, jtg.guarded, jtg.padded = array<i1: true, false, false>
// CHECK: %[[SURPLUS:.*]] = arith.cmpi uge, %{{.*}}, %[[THREADS]]
// CHECK-NEXT: scf.if %[[SURPLUS]] {
// CHECK-NEXT: jtg.exit
// CHECK: jtg.record 2,
jtg.kernel @second(%out: !ints) attributes {
    specializes = @k, entry = "binned", target = "cuda", threads = [#rows, #one, #one], follows} {
  %i = jtg.thread_id 0
  %bins = jtg.scratch 0 : !jtg.ptr<i32, global>
  %x = jtg.load %bins[%i] unchecked : !jtg.ptr<i32, global>
  jtg.store %x, %out[%i] unchecked : !ints
  jtg.report bounds [%i, %i]
  jtg.return
}

// CHECK-LABEL: gpu.func @k_binned(
// CHECK-NOT: jtg.exit
// CHECK: jtg.record 1,
jtg.kernel @other(%out: !ints) attributes {
    specializes = @k, entry = "binned", target = "portable", threads = [#one, #one, #one]} {
  %i = jtg.global_size 0
  jtg.report bounds [%i, %i]
  jtg.return
}

jtg.kernel @k(%out: !ints) {
  jtg.return
}
