// Row-wise softmax in place, one work-group per row. The logits are large enough to overflow
// unless the row maximum is subtracted first.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import oracle.Launch;

public final class Softmax {
    private interface FloatOperator {
        float apply(float left, float right);
    }

    /** Combines one value from each work-item and returns the result to all of them. */
    private static float reduce(float[] scratch, float value, FloatOperator operator) {
        int lane = GPU.get_local_id(0);
        scratch[lane] = value;
        GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        for (int stride = GPU.get_local_size(0) / 2; stride > 0; stride /= 2) {
            if (lane < stride) {
                scratch[lane] = operator.apply(scratch[lane], scratch[lane + stride]);
            }
            GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        }
        float result = scratch[0];
        GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        return result;
    }

    @Launch(global = 192, local = 32, args = """
            columns = 100; temperature = 0.8; logits = random 600 90 100; scratch = zeros 32""")
    @jtg.api.annotations.GPU
    public static void kernel(int columns, float temperature, @GPUGlobal float[] logits,
                              @GPULocal float[] scratch) {
        int rowStart = GPU.get_group_id(0) * columns;
        int first = rowStart + GPU.get_local_id(0);
        int end = rowStart + columns;
        int lanes = GPU.get_local_size(0);
        float max = Float.NEGATIVE_INFINITY;
        for (int i = first; i < end; i += lanes) {
            max = Math.max(max, logits[i]);
        }
        max = reduce(scratch, max, Math::max);
        float sum = 0;
        for (int i = first; i < end; i += lanes) {
            logits[i] = GPU.exp((logits[i] - max) / temperature);
            sum += logits[i];
        }
        sum = reduce(scratch, sum, (left, right) -> left + right);
        for (int i = first; i < end; i += lanes) {
            logits[i] /= sum;
        }
    }
}
