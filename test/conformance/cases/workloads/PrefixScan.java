// Exclusive prefix sum within each work-group, plus each group's total for a second pass.
// Two local buffers swap roles at every step.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import oracle.Launch;

public final class PrefixScan {
    @Launch(global = 256, local = 64, args = """
            n = 250; values = random 250 -20 100; prefix = zeros 250; groupTotals = zeros 4;
            ping = zeros 64; pong = zeros 64""")
    @jtg.api.annotations.GPU
    public static void kernel(int n, @GPUGlobal int[] values, @GPUGlobal int[] prefix,
                              @GPUGlobal int[] groupTotals, @GPULocal int[] ping, @GPULocal int[] pong) {
        int i = GPU.get_global_id(0);
        int lane = GPU.get_local_id(0);
        int lanes = GPU.get_local_size(0);
        int own = i < n ? values[i] : 0;
        int[] from = ping;
        int[] to = pong;
        from[lane] = own;
        for (int distance = 1; distance < lanes; distance *= 2) {
            GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
            to[lane] = lane >= distance ? from[lane] + from[lane - distance] : from[lane];
            int[] written = to;
            to = from;
            from = written;
        }
        if (i < n) {
            prefix[i] = from[lane] - own;
        }
        if (lane == lanes - 1) {
            groupTotals[GPU.get_group_id(0)] = from[lane];
        }
    }
}
