// RUN: %import && %schedule 2>&1 | FileCheck %s --check-prefixes=CHECK,PORTABLE
// RUN: %schedule=targets=cuda 2>&1 | FileCheck %s --check-prefixes=CHECK,CUDA

import static jtg.api.GPU.atomic_add;
import static jtg.api.GPU.get_global_id;

import jtg.api.annotations.GPU;

final class Bins {
    // CHECK-LABEL: @Bins.histogram.binned(
    // CHECK: %[[BINS:.*]] = jtg.alloc {{.*}} : !jtg.ptr<i32, local>
    // CHECK: jtg.barrier
    // CHECK: jtg.atomic add {{.*}}, %[[BINS]][
    // CHECK: jtg.barrier
    // CHECK: jtg.atomic add {{.*}}, %counts[
    // CHECK-NOT: follows
    // CHECK-LABEL: @Bins.histogram.fast(
    @GPU
    static void histogram(byte[] keys, int[] counts) {
        counts[keys[get_global_id(0)] & 255]++;
    }

    // Where an atomic add of floats is a loop, a second dispatch sums the groups' bins.
    // CHECK-LABEL: @Bins.weighFloats.binned(
    // PORTABLE-SAME: scratch = [
    // PORTABLE-NOT: %totals[
    // PORTABLE: jtg.kernel {{.*}} follows,
    // PORTABLE: jtg.scratch 0
    // CUDA-NOT: scratch
    // CHECK: jtg.atomic add {{.*}}, %totals[
    // CUDA-NOT: follows
    // CHECK-LABEL: @Bins.weighFloats.fast(
    @GPU
    static void weighFloats(byte[] keys, float[] weights, float[] totals) {
        int i = get_global_id(0);
        totals[keys[i] & 255] += weights[i];
    }

    // CHECK-LABEL: @Bins.total.binned(
    // CHECK: %[[OWN:.*]] = jtg.alloc 1 : !jtg.ptr<i32, private>
    // CHECK: jtg.tile_map
    // CHECK: jtg.atomic add {{.*}}, %[[OWN]][
    // CHECK-LABEL: @Bins.total.fast(
    @GPU
    static void total(int[] in, int[] sum) {
        sum[0] += in[get_global_id(0)];
    }

    // Each work-item needs the value that it replaced.
    // CHECK-NOT: @Bins.tickets.binned
    // CHECK: @Bins.tickets.fast(
    @GPU
    static void tickets(int[] next, int[] out) {
        out[get_global_id(0)] = atomic_add(next, 0, 1);
    }
}
