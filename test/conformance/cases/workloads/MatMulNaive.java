// C = A * B for row-major A (m by k) and B (k by n), one element per work-item.
// The row is taken from dimension 0, so neighbouring work-items touch distant addresses.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class MatMulNaive {
    @Launch(global = {24, 32}, args = """
            m = 22; n = 27; k = 35; a = random 770 -1 1; b = random 945 -1 1; c = zeros 594""")
    @jtg.api.annotations.GPU
    public static void kernel(int m, int n, int k, @GPUGlobal float[] a, @GPUGlobal float[] b,
                              @GPUGlobal float[] c) {
        int row = GPU.get_global_id(0);
        int column = GPU.get_global_id(1);
        if (row < m && column < n) {
            float sum = 0;
            for (int i = 0; i < k; i++) {
                sum += a[row * k + i] * b[i * n + column];
            }
            c[row * n + column] = sum;
        }
    }
}
