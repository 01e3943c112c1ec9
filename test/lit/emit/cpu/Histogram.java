// RUN: jtg compile %s --emit cpu-llvm-ir -o - | FileCheck %s
import jtg.api.GPU;

public final class Histogram {
    // Lanes would gain nothing, so one copy serves all instruction sets. Most updates go to the thread's totals.
    // CHECK-LABEL: define {{.*}} @Histogram_count_fast_cpu.baseline(
    // CHECK-NOT: <{{[0-9]+}} x
    // CHECK: store i32
    // CHECK: atomicrmw add
    // CHECK-NOT: fast_cpu.avx
    @jtg.api.annotations.GPU
    public static void count(byte[] data, int[] counts) {
        counts[data[GPU.get_global_id(0)] & 255]++;
    }
}
