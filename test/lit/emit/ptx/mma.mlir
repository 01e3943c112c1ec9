// RUN: jtg-compile %s --emit=ptx -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: %if ptxas %{ ptxas --warning-as-error -arch sm_75 -o %t.cubin %t.ptx %}
// RUN: jtg-compile %s --emit=ptx --cuda-arch=sm_90 -o - | FileCheck %s

// CHECK-COUNT-2: ld.shared.v{{4.b32|2.b64}}
// CHECK-COUNT-4: mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32
// CHECK-COUNT-4: mma.sync.aligned.m8n8k16.row.col.s32.u8.s8.s32
// CHECK-COUNT-4: mma.sync.aligned.m8n8k16.row.col.s32.s8.u8.s32
// CHECK-COUNT-4: mma.sync.aligned.m8n8k16.row.col.s32.u8.u8.s32
!bytes = vector<16xi8>
gpu.module @kernels {
  gpu.func @multiply(%in: !jtg.ptr<i8, global>, %out: !jtg.ptr<i32, global>, %i: i32, %j: i32, %k: i32)
      kernel attributes {jtg.scheduled, jtg.target = "cuda"} {
    %tile = jtg.alloc 1024 : !jtg.ptr<i8, local>
    %bytes = jtg.load %in[%k] unchecked : !jtg.ptr<i8, global>, !bytes
    jtg.store %bytes, %tile[%k] unchecked : !jtg.ptr<i8, local>, !bytes
    gpu.barrier
    %row = jtg.load %tile[%i] unchecked : !jtg.ptr<i8, local>, !bytes
    %column = jtg.load %tile[%j] unchecked : !jtg.ptr<i8, local>, !bytes
    %a:2 = jtg.mma %row, %column, %i, %j : !bytes, !bytes
    %b:2 = jtg.mma %row, %column, %a#0, %a#1 {unsigned_row} : !bytes, !bytes
    %c:2 = jtg.mma %row, %column, %b#0, %b#1 {unsigned_column} : !bytes, !bytes
    %d:2 = jtg.mma %row, %column, %c#0, %c#1 {unsigned_row, unsigned_column} : !bytes, !bytes
    jtg.store %d#0, %out[%i] unchecked : !jtg.ptr<i32, global>
    jtg.store %d#1, %out[%j] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }
}
