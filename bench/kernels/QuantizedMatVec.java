// A matrix of bytes, with a scale for each block of 32, times a vector.
import generator.Problem;
import jtg.api.GPU;

public final class QuantizedMatVec {
    @jtg.api.annotations.GPU
    public static void kernel(int cols, byte[] w, float[] scales, float[] x, float[] y) {
        int row = GPU.get_global_id(0);
        float sum = 0;
        for (int block = 0; block < cols / 32; block++) {
            float part = 0;
            for (int j = 0; j < 32; j++) {
                part += w[row * cols + block * 32 + j] * x[block * 32 + j];
            }
            sum += part * scales[row * (cols / 32) + block];
        }
        y[row] = sum;
    }

    public static void describe(Problem p) {
        int rows = p.size(32768, 4096, 128);
        int blocks = p.size(128, 128, 4);
        int cols = 32 * blocks;
        p.grid(rows).moves(36.0 * rows * blocks);
        p.arguments(cols, p.randomBytes(rows * cols), p.random(rows * blocks), p.random(cols), p.random(rows));
    }
}
