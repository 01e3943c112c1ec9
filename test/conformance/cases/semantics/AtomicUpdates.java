// Atomics on local and global arrays honour a computed index, compare as signed, wrap, and return the old value.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import oracle.Launch;

public final class AtomicUpdates {
    @Launch(global = 192, local = 32, args = """
            data = random 192 -1000 1000; bins = zeros 7; histogram = zeros 7;
            stats = [5, -5, 0, 2147483600]; own = iota 192; old = zeros 192""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] data, @GPULocal int[] bins, @GPUGlobal int[] histogram,
            @GPUGlobal int[] stats, @GPUGlobal int[] own, @GPUGlobal int[] old) {
        int i = GPU.get_global_id(0);
        int lane = GPU.get_local_id(0);
        int v = data[i];
        if (lane < 7) {
            bins[lane] = 0;
        }
        GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        GPU.atomic_add(bins, (v + 1000) % 7, 1);
        GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        if (lane < 7) {
            GPU.atomic_add(histogram, lane, bins[lane]);
        }
        GPU.atomic_min(stats, 0, v);
        GPU.atomic_max(stats, 1, v);
        if (v > 850) {
            GPU.atomic_or(stats, 2, 1 << lane);
        }
        GPU.atomic_add(stats, 3, 1);
        int before = GPU.atomic_add(own, i, v);
        old[i] = before * before + 1;
    }
}
