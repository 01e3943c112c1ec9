// Barriers are legal under branches, continue and return when the whole group decides the same way.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import oracle.Launch;

public final class UniformBarriers {
    @Launch(global = 32, local = 8, args = """
            data = random 32 1 50; rounds = 5; ring = zeros 8; out = zeros 32""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] data, int rounds, @GPULocal int[] ring, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int lane = GPU.get_local_id(0);
        int group = GPU.get_group_id(0);
        if (group == 2) {
            out[i] = -1;
            return;
        }
        int v = data[i];
        for (int r = 0; r < rounds; r++) {
            if ((r + group) % 3 == 0) continue;
            if (lane % 2 == 0 || v > 40) {
                v += r;
            }
            ring[lane] = v;
            GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
            if (lane != 3) {
                v = v * 2 - ring[(lane + r + 1) % 8];
            }
            GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        }
        out[i] = v;
    }
}
