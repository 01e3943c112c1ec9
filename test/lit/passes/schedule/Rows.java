// RUN: %import && %schedule 2>&1 | FileCheck %s --implicit-check-not=uncoalesced-access

import static jtg.api.GPU.get_global_id;

import jtg.api.annotations.GPU;

final class Rows {
    // Two passes keep the row on chip if it fits, and otherwise take it in chunks.
    // CHECK: entry point 'resident': {{.*}} rows together, and keeps them for all passes [scheduled]
    // CHECK: entry point 'streamed': {{.*}} rows together, a chunk at a time [scheduled]
    // CHECK: entry point 'streamed': {{.*}} columns together, a chunk at a time [scheduled]
    // CHECK-LABEL: @Rows.normalize.resident_wide(
    // CHECK: jtg.tile_map masked_runs
    // CHECK-LABEL: @Rows.normalize.resident(
    // CHECK: jtg.tile_reduce max {{.*}} along 0
    // CHECK-LABEL: @Rows.normalize.streamed(
    @GPU
    static void normalize(int n, float[] in, float[] out) {
        int row = get_global_id(0) * n;
        float most = 0;
        for (int k = 0; k < n; k++) most = Math.max(most, in[row + k]);
        for (int k = 0; k < n; k++) out[row + k] = in[row + k] / most;
    }

    // A sum of ints is the same in any order.
    // CHECK-NOT: @Rows.sumInts.resident
    // CHECK-LABEL: @Rows.sumInts.streamed(
    // CHECK: jtg.tile_reduce add {{.*}} along 0
    // CHECK-LABEL: @Rows.sumInts.fast(
    @GPU
    static void sumInts(int n, int[] in, int[] out) {
        int i = get_global_id(0), sum = 0;
        for (int k = 0; k < n; k++) sum += in[i * n + k];
        out[i] = sum;
    }

    // A sum of floats is not, so one thread adds the terms that the group has staged.
    // CHECK-LABEL: @Rows.sumFloats.streamed(
    // CHECK-NOT: jtg.tile_reduce
    // CHECK: %[[TERM:.*]] = jtg.load {{.*}} : !jtg.ptr<f32, local>
    // CHECK: arith.addf %{{.*}}, %[[TERM]] :
    // CHECK-NOT: jtg.tile_reduce
    // CHECK-LABEL: @Rows.sumFloats.fast(
    @GPU
    static void sumFloats(int n, float[] in, float[] out) {
        int i = get_global_id(0);
        float sum = 0;
        for (int k = 0; k < n; k++) sum += in[i * n + k];
        out[i] = sum;
    }

    // CHECK-LABEL: @Rows.sumColumns.streamed(
    // CHECK: jtg.tile_reduce add {{.*}} along 1
    // CHECK-LABEL: @Rows.sumColumns.fast(
    @GPU
    static void sumColumns(int w, int h, int[] in, int[] out) {
        int x = get_global_id(0), sum = 0;
        for (int y = 0; y < h; y++) sum += in[y * w + x];
        out[x] = sum;
    }

    // What the outer loop carries may be huge, so the inner loop keeps its guard.
    // CHECK-LABEL: @Rows.guardedIterations.streamed(
    // CHECK: arith.cmpi slt, %[[TURNS:[^ ]*]], %c5_i32
    // CHECK-NOT: scf.for
    // CHECK: scf.if
    // CHECK-NOT: scf.yield
    // CHECK: scf.for {{.*}} to %[[TURNS]] step
    // CHECK-LABEL: @Rows.guardedIterations.fast(
    @GPU
    static void guardedIterations(int[] x, int[] y, int[] out) {
        int i = get_global_id(0), iterations = x[i], sum = 0;
        for (int k = 0; k < 40; k++) {
            if (iterations < 5) {
                for (int j = 0; j < iterations; j++) sum = sum * 31 + y[i + (j & 3)];
            }
            iterations = iterations * 7 + x[i + k];
        }
        out[i] = sum;
    }
}
