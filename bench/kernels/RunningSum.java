// The prefix sums of each row.
import generator.Problem;
import jtg.api.GPU;

public final class RunningSum {
    @jtg.api.annotations.GPU
    public static void kernel(int cols, int[] in, int[] out) {
        int row = GPU.get_global_id(0);
        int sum = 0;
        for (int j = 0; j < cols; j++) {
            sum += in[row * cols + j];
            out[row * cols + j] = sum;
        }
    }

    public static void describe(Problem p) {
        int rows = p.size(32768, 8192, 128);
        int cols = p.size(2048, 2048, 64);
        p.grid(rows).moves(8.0 * rows * cols);
        p.arguments(cols, p.random(rows * cols, 0, 256), p.random(rows * cols));
    }
}
