// Each kind of memory, and each way to reach it.

gpu.module @kernels {
  jtg.table @taps = dense<[0.25, 0x7FC00000, 0xFF800000]> : tensor<3xf32>

  gpu.func @wide(%in: !jtg.ptr<i8, global> {jtg.name = "in", jtg.readonly, jtg.noalias},
                 %out: !jtg.ptr<f32, global> {jtg.name = "out", jtg.noalias},
                 %i: i32 {jtg.name = "i"}) kernel {
    %bytes = jtg.load %in[%i] unchecked : !jtg.ptr<i8, global>, vector<16xi8> loc("bytes")
    %first = vector.extract %bytes[0] : i8 from vector<16xi8>
    %last = vector.extract %bytes[15] : i8 from vector<16xi8>
    %a = arith.sitofp %first : i8 to f32 loc("a")
    %b = arith.uitofp %last : i8 to f32 loc("b")
    %four = vector.from_elements %a, %b, %b, %a : vector<4xf32>
    jtg.store %four, %out[%i] unchecked : !jtg.ptr<f32, global>, vector<4xf32>
    gpu.return
  }

  gpu.func @spaces(%out: !jtg.ptr<f32, global> {jtg.name = "out", jtg.noalias},
                   %sized: !jtg.ptr<f32, local> {jtg.name = "sized"},
                   %i: i32 {jtg.name = "i"})
      kernel attributes {known_block_size = array<i32: 8, 4, 1>} {
    %tile = jtg.alloc 32 : !jtg.ptr<f32, local> loc("tile")
    %own = jtg.alloc 4 : !jtg.ptr<f32, private> loc("own")
    %taps = jtg.get_table @taps[3] : !jtg.ptr<f32, constant>
    %thread = gpu.thread_id y
    %me = arith.index_cast %thread : index to i32 loc("me")
    %tap = jtg.load %taps[%me] unchecked : !jtg.ptr<f32, constant>
    jtg.store %tap, %tile[%me] unchecked : !jtg.ptr<f32, local>
    gpu.barrier
    %other = jtg.load %tile[%i] unchecked : !jtg.ptr<f32, local>
    jtg.store %other, %own[%me] unchecked : !jtg.ptr<f32, private>
    %kept = jtg.load %own[%i] unchecked : !jtg.ptr<f32, private> loc("kept")
    jtg.store %kept, %sized[%me] unchecked : !jtg.ptr<f32, local>
    jtg.store %kept, %out[%me] unchecked : !jtg.ptr<f32, global>
    gpu.return
  }

  gpu.func @atomics(%left: !jtg.ptr<i32, global> {jtg.name = "left"},
                    %right: !jtg.ptr<i32, global> {jtg.name = "right"},
                    %bins: !jtg.ptr<i32, local> {jtg.name = "bins"},
                    %i: i32 {jtg.name = "i"}) kernel {
    %zero = arith.constant 0 : i32
    %first = arith.cmpi eq, %i, %zero : i32
    %cells = arith.select %first, %left, %right : !jtg.ptr<i32, global> loc("cells")
    %old = jtg.atomic max %i, %bins[%i] unchecked : !jtg.ptr<i32, local> loc("old")
    jtg.fence
    %seen = jtg.cmpxchg %zero, %old, %cells[%i] unchecked : !jtg.ptr<i32, global> loc("seen")
    %unused = jtg.atomic xchg %seen, %cells[%zero] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }

  gpu.func @long_atomics(%cells: !jtg.ptr<i64, global> {jtg.name = "cells"},
                         %bins: !jtg.ptr<i64, local> {jtg.name = "bins"},
                         %i: i32 {jtg.name = "i"}, %x: i64 {jtg.name = "x"}) kernel {
    %a = jtg.atomic sub %x, %cells[%i] unchecked : !jtg.ptr<i64, global> loc("a")
    %b = jtg.atomic min %a, %bins[%i] unchecked : !jtg.ptr<i64, local> loc("b")
    %c = jtg.atomic xor %b, %cells[%i] unchecked : !jtg.ptr<i64, global> loc("c")
    %d = jtg.cmpxchg %c, %x, %cells[%i] unchecked : !jtg.ptr<i64, global>
    gpu.return
  }
}
