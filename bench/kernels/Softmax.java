// The softmax of each row, in three passes.
import generator.Problem;
import jtg.api.GPU;

public final class Softmax {
    @jtg.api.annotations.GPU
    public static void kernel(int cols, float[] in, float[] out) {
        int base = GPU.get_global_id(0) * cols;
        float top = in[base];
        for (int j = 1; j < cols; j++) {
            top = Math.max(top, in[base + j]);
        }
        float sum = 0;
        for (int j = 0; j < cols; j++) {
            out[base + j] = GPU.exp(in[base + j] - top);
            sum += out[base + j];
        }
        for (int j = 0; j < cols; j++) {
            out[base + j] /= sum;
        }
    }

    public static void describe(Problem p) {
        int rows = p.size(65536, 2048, 128);
        int cols = p.size(1024, 1024, 64);
        p.grid(rows).moves(8.0 * rows * cols).relativeTolerance(1e-5);
        p.arguments(cols, p.random(rows * cols, -4, 4), p.random(rows * cols));
    }
}
