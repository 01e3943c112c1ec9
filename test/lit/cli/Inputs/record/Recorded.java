package lab;

import jtg.api.GPU;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.GPUTest;

/** Kernels whose expected outputs the JVM gives. */
final class Recorded {
    private Recorded() {}

    record Half(long whole, float rest) {}

    @jtg.api.annotations.GPU
    @GPUTest(id = "groups", inputs = "data/rows.json", expectedOutputs = "data/reversed.json")
    static void reverse(int[] rows, @GPULocal int[] tile) {
        int lane = GPU.get_local_id(0);
        tile[lane] = rows[GPU.get_global_id(0)];
        GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        rows[GPU.get_global_id(0)] = tile[GPU.get_local_size(0) - 1 - lane];
    }

    @jtg.api.annotations.GPU
    @GPUTest(id = "structs", inputs = "longs.json", expectedOutputs = "halves.json")
    static void divide(long by, long[] from, Half[] to) {
        int i = GPU.get_global_id(0);
        to[i] = new Half(from[i] / by, from[i] % by * 0.1f);
    }
}
