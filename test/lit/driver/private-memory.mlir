// The arrays of 1,024 such work-items would overflow the stack of a CPU device.
// RUN: jtg-compile %s --modules=opencl-c -o %t.jtgb
// RUN: jtg run %t.jtgb --backend opencl --arg out=zeros:4096 | FileCheck %s
// RUN: not jtg run %t.jtgb --backend opencl --arg out=zeros:4096 --local 1024 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REFUSED

// CHECK: out = [0, 1, 2, 3,
// REFUSED: 1024{{.*}}64

jtg.kernel @k(%out: !jtg.array<i32, global>) {
  %i = jtg.global_id 0
  %own = jtg.alloc 16384 : !jtg.array<i32, private>
  jtg.store %i, %own[%i] : !jtg.array<i32, private>
  jtg.barrier
  %offset = jtg.load %out[%i] : !jtg.array<i32, global>
  %again = arith.addi %i, %offset : i32
  %x = jtg.load %own[%again] : !jtg.array<i32, private>
  jtg.store %x, %out[%i] : !jtg.array<i32, global>
  jtg.return
}
