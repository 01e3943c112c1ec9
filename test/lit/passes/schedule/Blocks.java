// RUN: %import && %schedule 2>&1 | FileCheck %s

import static jtg.api.GPU.get_global_id;

import jtg.api.annotations.GPU;

final class Blocks {
    // A thread's run has 16 bytes, and the last thread's ends with the grid.
    // CHECK: entry point 'wide': a thread runs a block of 4 by 1 work-items [scheduled]
    // CHECK-LABEL: @Blocks.scale.wide(
    // CHECK-SAME: threads = [#jtg.expr<floordiv(add(global_size(0), 3), 4)>,
    // CHECK: jtg.tile_map peeled #jtg.layout<threads <1> x <1>, run [4, 1],
    @GPU
    static void scale(float[] in, float[] out) {
        int i = get_global_id(0);
        out[i] = 2 * in[i];
    }

    // CHECK-LABEL: @Blocks.invert.wide(
    // CHECK: jtg.tile_map {{.*}} run [16, 1],
    @GPU
    static void invert(byte[] data) {
        data[get_global_id(0)] ^= -1;
    }

    // Rows of one column share their loads, and need no alignment.
    // CHECK-LABEL: @Blocks.stencil.wide(
    // CHECK-LABEL: @Blocks.stencil.tiled(
    // CHECK-NOT: jtg.aligned
    // CHECK: jtg.tile_map {{.*}} run [1, 4],
    // CHECK-LABEL: @Blocks.stencil.fast(
    @GPU
    static void stencil(int w, float[] in, float[] out) {
        int i = get_global_id(1) * w + get_global_id(0);
        out[i] = in[i] + in[i + w] + in[i + 2 * w];
    }
}
