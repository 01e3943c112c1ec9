// RUN: %import && %schedule 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=.tensor --implicit-check-not=tile_contract
// RUN: %schedule=targets=cuda 2>&1 | FileCheck %s --check-prefixes=CHECK,CUDA

import static jtg.api.GPU.get_global_id;

import jtg.api.annotations.GPU;

final class Products {
    // CHECK: entry point 'product': each group runs a tile of 128 by 128 work-items
    // CHECK: entry point 'product_small': each group runs a tile of 64 by 64 work-items
    // CHECK-LABEL: @Products.multiply.product(
    // CHECK-COUNT-2: jtg.alloc {{.*}} : !jtg.ptr<f32, local>
    // CHECK: scf.for {{.*}} -> (!jtg.tile<f32,
    // CHECK-LABEL: @Products.multiply.product_small(
    @GPU
    static void multiply(int n, float[] a, float[] b, float[] c) {
        int x = get_global_id(0), y = get_global_id(1);
        float sum = 0;
        for (int k = 0; k < n; k++) sum += a[y * n + k] * b[k * n + x];
        c[y * n + x] = sum;
    }

    // CUDA-LABEL: @Products.multiplyBytes.tensor(
    // CUDA-SAME: target = "cuda"
    // CUDA: jtg.tile_contract
    // CHECK-LABEL: @Products.multiplyBytes.product_small(
    @GPU
    static void multiplyBytes(int n, byte[] a, byte[] b, int[] c) {
        int x = get_global_id(0), y = get_global_id(1), sum = 0;
        for (int k = 0; k < n; k++) sum += a[y * n + k] * b[x * n + k];
        c[y * n + x] = sum;
    }

    // Another thread loads what this work-item stored.
    // CHECK-LABEL: @Products.storesFirst.product(
    // CHECK: store {{.*}}, %scales[
    // CHECK-NOT: load %scales[
    // CHECK: jtg.barrier
    // CHECK: load %scales[
    // CHECK-LABEL: @Products.storesFirst.product_small(
    @GPU
    static void storesFirst(int n, float[] a, float[] b, float[] scales, float[] c) {
        int x = get_global_id(0), y = get_global_id(1);
        scales[y] = 2;
        float sum = 0;
        for (int k = 0; k < n; k++) sum += scales[y] * a[y * n + k] * b[k * n + x];
        c[y * n + x] = sum;
    }
}
