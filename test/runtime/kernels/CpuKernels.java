import jtg.api.GPU;

/** The kernels of CpuTest.cpp. */
public final class CpuKernels {
    private CpuKernels() {}

    @jtg.api.annotations.GPU
    public static void gather(int[] from, int[] table, int[] out) {
        int i = GPU.get_global_id(0);
        out[i] += table[from[i]];
    }

    /** Its check depends on what it writes, so it has no dry run. */
    @jtg.api.annotations.GPU
    public static void chase(int[] table, int[] data) {
        int i = GPU.get_global_id(0);
        data[i] = table[data[i]];
    }

    @jtg.api.annotations.GPU
    public static void spin(long iterations, int[] step, int[] data) {
        int i = GPU.get_global_id(0);
        for (long iteration = 0; iteration < iterations; iteration++) {
            data[i] = data[i] * 3 + step[(int) iteration & 1];
        }
    }

    @jtg.api.annotations.GPU
    public static void spinTogether(int iterations, int[] data, @jtg.api.annotations.GPULocal int[] shared) {
        int i = GPU.get_global_id(0);
        for (int iteration = 0; iteration < iterations; iteration++) {
            shared[GPU.get_local_id(0)] = data[i];
            GPU.local_barrier();
            data[i] = shared[GPU.get_local_id(0) ^ 1] + 1;
            GPU.local_barrier();
        }
    }

    @jtg.api.annotations.GPU
    public static void halve(float[] data) {
        data[GPU.get_global_id(0)] /= 2;
    }

    /** Work-items in lock step would never get past it. */
    @jtg.api.annotations.GPU
    public static void takeTurns(int[] lock, int[] count) {
        while (GPU.atomic_cmpxchg(lock, 0, 0, 1) != 0) {
            continue;
        }
        GPU.atomic_xchg(count, 0, GPU.atomic_add(count, 0, 0) + 1);
        GPU.atomic_xchg(lock, 0, 0);
    }
}
