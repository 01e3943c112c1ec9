// Dot product: a compensated grid-stride sum per work-item, then a tree reduction per work-group.
// The compensation term vanishes if the additions are reassociated.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import oracle.Launch;

public final class DotProductReduce {
    @Launch(global = 128, local = 32, args = """
            n = 1000; x = random 1000 -100 100; y = random 1000 -1 1; partials = zeros 4;
            scratch = zeros 32""")
    @jtg.api.annotations.GPU
    public static void kernel(int n, @GPUGlobal float[] x, @GPUGlobal float[] y,
                              @GPUGlobal float[] partials, @GPULocal float[] scratch) {
        float sum = 0;
        float lost = 0;
        for (int i = GPU.get_global_id(0); i < n; i += GPU.get_global_size(0)) {
            float term = x[i] * y[i] - lost;
            float total = sum + term;
            lost = (total - sum) - term;
            sum = total;
        }
        int lane = GPU.get_local_id(0);
        scratch[lane] = sum;
        for (int stride = GPU.get_local_size(0) / 2; stride > 0; stride >>= 1) {
            GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
            if (lane < stride) {
                scratch[lane] += scratch[lane + stride];
            }
        }
        if (lane == 0) {
            partials[GPU.get_group_id(0)] = scratch[0];
        }
    }
}
