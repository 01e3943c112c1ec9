// RUN: %import && %schedule 2>&1 | FileCheck %s

import static jtg.api.GPU.get_global_id;

import jtg.api.annotations.GPU;

final class Domain {
    // A test around the whole body shortens the axis.
    // CHECK-LABEL: @Domain.bounded.wide(
    // CHECK-SAME: threads = [#jtg.expr<floordiv(add(min(global_size(0), scalar(0)), 3), 4)>,
    // CHECK-NOT: scf.if
    // CHECK-LABEL: @Domain.bounded.fast(
    @GPU
    static void bounded(int n, float[] data) {
        int i = get_global_id(0);
        if (i < n) data[i] *= 2;
    }

    // The digits of a flat index become axes.
    // CHECK-LABEL: @Domain.flat.transposed(
    // CHECK-SAME: eq(floormod(global_size(0), scalar(0)), 0)
    // CHECK-NOT: {{arith.(div|rem)si|jtg.(div|rem)}}
    // CHECK-LABEL: @Domain.flat.fast(
    @GPU
    static void flat(int w, int h, float[] in, float[] out) {
        int id = get_global_id(0);
        out[id % w * h + id / w] = in[id];
    }

    // A grid that is no multiple of the period has a schedule too.
    // CHECK-LABEL: @Domain.periodic.wide_flat(
    // CHECK-NOT: floormod
    // CHECK: arith.remsi
    // CHECK-LABEL: @Domain.periodic.fast(
    @GPU
    static void periodic(int period, float[] bias, float[] data) {
        int id = get_global_id(0);
        data[id] += bias[id % period];
    }

    // All lanes get the same loop.
    // CHECK-LABEL: @Domain.sliding.wide(
    // CHECK-SAME: le(1, scalar(0))
    // CHECK: scf.for %{{.*}} = %c0_i32
    // CHECK-LABEL: @Domain.sliding.fast(
    @GPU
    static void sliding(int taps, float[] in, float[] out) {
        int i = get_global_id(0);
        float sum = 0;
        for (int k = i; k < i + taps; k++) sum += in[k];
        out[i] = sum;
    }

    // A clamped loop runs its whole length, so that must be short.
    // CHECK-LABEL: @Domain.clamped.streamed(
    // CHECK-SAME: le(mul(scalar(1), 2), 255)
    @GPU
    static void clamped(int n, int r, float[] in, float[] out) {
        int i = get_global_id(0);
        float sum = 0;
        for (int k = Math.max(i - r, 0); k < Math.min(i + r, n); k++) sum += in[k];
        out[i] = sum;
    }
}
