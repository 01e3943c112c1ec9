// Atomics on long, float and double.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import oracle.Launch;

public final class WideAtomics {
    static void everyAtomic(long[] cells, int at, long value, long[] seen, int first) {
        seen[first] = GPU.atomic_add(cells, at, value);
        seen[first + 1 * 1024] = GPU.atomic_min(cells, at, value);
        seen[first + 2 * 1024] = GPU.atomic_sub(cells, at, 7);
        seen[first + 3 * 1024] = GPU.atomic_max(cells, at, -value);
        seen[first + 4 * 1024] = GPU.atomic_cmpxchg(cells, at, -value, 3);
        seen[first + 5 * 1024] = GPU.atomic_xor(cells, at, value << 20);
        seen[first + 6 * 1024] = GPU.atomic_inc(cells, at);
        seen[first + 7 * 1024] = GPU.atomic_and(cells, at, ~4L << 31);
        seen[first + 8 * 1024] = GPU.atomic_dec(cells, at);
        seen[first + 9 * 1024] = GPU.atomic_or(cells, at, 2);
        seen[first + 10 * 1024] = GPU.atomic_xchg(cells, at, value);
    }

    @Launch(global = 512, local = 32, args = "in = operands 512; near = zeros 32; seen = zeros 11264")
    @jtg.api.annotations.GPU
    public static void longs(@GPUGlobal long[] in, @GPULocal long[] near, @GPUGlobal long[] seen) {
        int i = GPU.get_global_id(0);
        near[i % 32] = in[3 * i + 1];
        everyAtomic(near, i % 32, in[3 * i], seen, i);
        everyAtomic(in, 3 * i, in[3 * i + 1], seen, 512 + i);
    }

    static void everyAtomic(float[] cells, int at, float value, float[] seen, int first) {
        seen[first] = GPU.atomic_add(cells, at, value);
        seen[first + 1 * 1024] = GPU.atomic_min(cells, at, value);
        seen[first + 2 * 1024] = GPU.atomic_sub(cells, at, 7);
        seen[first + 3 * 1024] = GPU.atomic_max(cells, at, -value);
        // Which NaN an operation gives is the device's choice, and cmpxchg would see it.
        seen[first + 4 * 1024] = GPU.atomic_cmpxchg(cells, at, GPU.fmin(-value, 9), 3);
        seen[first + 5 * 1024] = GPU.atomic_xchg(cells, at, value);
    }

    @Launch(global = 512, local = 32, args = "in = operands 512; near = zeros 32; seen = zeros 6144")
    @jtg.api.annotations.GPU
    public static void floats(@GPUGlobal float[] in, @GPULocal float[] near, @GPUGlobal float[] seen) {
        int i = GPU.get_global_id(0);
        near[i % 32] = in[3 * i + 1];
        everyAtomic(near, i % 32, in[3 * i], seen, i);
        everyAtomic(in, 3 * i, in[3 * i + 1], seen, 512 + i);
    }

    static void everyAtomic(double[] cells, int at, double value, double[] seen, int first) {
        seen[first] = GPU.atomic_add(cells, at, value);
        seen[first + 1 * 1024] = GPU.atomic_min(cells, at, value);
        seen[first + 2 * 1024] = GPU.atomic_sub(cells, at, 7);
        seen[first + 3 * 1024] = GPU.atomic_max(cells, at, -value);
        // Which NaN an operation gives is the device's choice, and cmpxchg would see it.
        seen[first + 4 * 1024] = GPU.atomic_cmpxchg(cells, at, GPU.fmin(-value, 9), 3);
        seen[first + 5 * 1024] = GPU.atomic_xchg(cells, at, value);
    }

    @Launch(global = 512, local = 32, args = "in = operands 512; near = zeros 32; seen = zeros 6144")
    @jtg.api.annotations.GPU
    public static void doubles(@GPUGlobal double[] in, @GPULocal double[] near, @GPUGlobal double[] seen) {
        int i = GPU.get_global_id(0);
        near[i % 32] = in[3 * i + 1];
        everyAtomic(near, i % 32, in[3 * i], seen, i);
        everyAtomic(in, 3 * i, in[3 * i + 1], seen, 512 + i);
    }

    // Small whole numbers add up exactly in any order.
    @Launch(global = 2048, local = 64, args = """
            in = random 2048 -99 99; longs = zeros 3; floats = zeros 3; doubles = zeros 3""")
    @jtg.api.annotations.GPU
    public static void contended(@GPUGlobal int[] in, @GPUGlobal long[] longs,
            @GPUGlobal float[] floats, @GPUGlobal double[] doubles) {
        int x = in[GPU.get_global_id(0)];
        GPU.atomic_add(longs, 0, x * 0x12345678L);
        GPU.atomic_min(longs, 1, x * 0x12345678L);
        GPU.atomic_max(longs, 2, x * 0x12345678L);
        GPU.atomic_add(floats, 0, x);
        GPU.atomic_min(floats, 1, x);
        GPU.atomic_max(floats, 2, x);
        GPU.atomic_add(doubles, 0, x);
        GPU.atomic_min(doubles, 1, x);
        GPU.atomic_max(doubles, 2, x);
    }
}
