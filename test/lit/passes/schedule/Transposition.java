// RUN: %import && %schedule 2>&1 | FileCheck %s --implicit-check-not=uncoalesced-access

import static jtg.api.GPU.get_global_id;

import jtg.api.annotations.GPU;

final class Transposition {
    // The schedule mends the store, so this kernel gets no warning.
    // CHECK: entry point 'transposed': each group transposes a tile of 64 by 64 in local memory [scheduled]
    // CHECK-LABEL: IR Dump After
    // CHECK-LABEL: @Transposition.transpose.transposed(
    // CHECK: %[[TILE:.*]] = jtg.alloc 4160 : !jtg.ptr<f32, local>
    // CHECK: %[[IN:.*]] = jtg.load %in[
    // CHECK: jtg.store %[[IN]], %[[TILE]][
    // CHECK: jtg.barrier
    // CHECK: %[[OUT:.*]] = jtg.load %[[TILE]][
    // CHECK: jtg.store %[[OUT]], %out[
    // CHECK-LABEL: @Transposition.transpose.fast(
    @GPU
    static void transpose(int n, float[] in, float[] out) {
        int x = get_global_id(0), y = get_global_id(1);
        out[x * n + y] = in[y * n + x];
    }

    // CHECK-NOT: @Transposition.column.transposed
    // CHECK: warning: {{.*}} distant elements of 'matrix', which is slow on a GPU [uncoalesced-access]
    @GPU
    static void column(int n, float[] matrix, float[] out) {
        int i = get_global_id(0);
        out[i] = matrix[i * n];
    }
}
