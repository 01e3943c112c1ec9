// RUN: %import && %schedule 2>&1 | FileCheck %s

import static jtg.api.GPU.get_global_id;

import jtg.api.annotations.GPU;

final class CheckMasks {
    // The replay has the check, and no store.
    // CHECK-LABEL: @CheckMasks.gather.wide(
    // CHECK: %[[HOLDS:.*]] = arith.cmpi ult, %[[AT:[0-9]+]],
    // CHECK: jtg.masked_load %table[%[[AT]]] if %[[HOLDS]]
    // CHECK: jtg.store {{.*}}, %out[{{.*}}] unchecked
    // CHECK: jtg.replay
    // CHECK: jtg.load %table[%{{[0-9]+}}] :
    // CHECK-NEXT: jtg.tile_yield
    // CHECK-LABEL: @CheckMasks.gather.fast(
    @GPU
    static void gather(int[] from, float[] table, float[] out) {
        int i = get_global_id(0);
        out[i] = table[from[i]];
    }

    // A work-item that fails keeps the key that its replay will read.
    // CHECK-LABEL: @CheckMasks.inPlace.wide(
    // CHECK: jtg.masked_load %table[{{.*}}] if %[[HOLDS:[0-9]+]]
    // CHECK: jtg.masked_store {{.*}}, %data[{{.*}}] if %[[HOLDS]]
    // CHECK-LABEL: @CheckMasks.inPlace.fast(
    @GPU
    static void inPlace(int[] table, int[] data) {
        int i = get_global_id(0);
        data[i] = table[data[i]];
    }

    // A work-item that has thrown runs on, so the guard bounds its loop.
    // CHECK-LABEL: @CheckMasks.throwsFirst.wide(
    // CHECK-SAME: le(scalar(0), max(4096, length(1)))
    // CHECK-NOT: jtg.assert
    // CHECK: jtg.replay
    // CHECK: jtg.assert {{.*}} "java.lang.IllegalArgumentException"
    // CHECK-LABEL: @CheckMasks.throwsFirst.fast(
    @GPU
    static void throwsFirst(int n, int[] data) {
        int i = get_global_id(0), hash = data[i];
        if (n > 1000) throw new IllegalArgumentException();
        for (int k = 0; k < n; k++) hash = 31 * hash + k;
        data[i] = hash;
    }
}
