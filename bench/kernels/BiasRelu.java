// Adds a bias to each column, and cuts off what is negative.
import generator.Problem;
import jtg.api.GPU;

public final class BiasRelu {
    @jtg.api.annotations.GPU
    public static void kernel(int cols, float[] in, float[] bias, float[] out) {
        int i = GPU.get_global_id(0);
        out[i] = Math.max(in[i] + bias[i % cols], 0.0f);
    }

    public static void describe(Problem p) {
        int rows = p.size(16384, 2048, 128);
        int cols = p.size(4096, 4096, 64);
        p.grid(rows * cols).moves(8.0 * rows * cols);
        p.arguments(cols, p.random(rows * cols), p.random(cols), p.random(rows * cols));
    }
}
