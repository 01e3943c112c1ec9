// Transposes a matrix.
import generator.Problem;
import jtg.api.GPU;

public final class Transpose {
    @jtg.api.annotations.GPU
    public static void kernel(int rows, int cols, float[] in, float[] out) {
        int j = GPU.get_global_id(0);
        int i = GPU.get_global_id(1);
        out[j * rows + i] = in[i * cols + j];
    }

    public static void describe(Problem p) {
        int n = p.size(8192, 2048, 128);
        p.grid(n, n).moves(8.0 * n * n).arguments(n, n, p.random(n * n), p.random(n * n));
    }
}
