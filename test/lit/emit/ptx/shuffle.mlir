// RUN: jtg-compile --emit=ptx %s -o - | FileCheck %s

// A group's last subgroup may be short, so the mask comes from its size.
// CHECK: shr.u32 [[MASK:%r[0-9]+]],
// CHECK: shfl.sync.idx.b32 {{.*}}, [[MASK]];
gpu.module @kernels {
  gpu.func @gather(%out: !jtg.ptr<i32, global>, %x: i32, %lane: i32, %members: i32) kernel {
    %y, %valid = gpu.shuffle idx %x, %lane, %members : i32
    jtg.store %y, %out[%lane] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }
}
