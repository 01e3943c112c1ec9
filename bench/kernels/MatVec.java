// A matrix times a vector, with a row for each work-item.
import generator.Problem;
import jtg.api.GPU;

public final class MatVec {
    @jtg.api.annotations.GPU
    public static void kernel(int cols, float[] a, float[] x, float[] y) {
        int row = GPU.get_global_id(0);
        float sum = 0;
        for (int j = 0; j < cols; j++) {
            sum += a[row * cols + j] * x[j];
        }
        y[row] = sum;
    }

    public static void describe(Problem p) {
        int rows = p.size(16384, 4096, 128);
        int cols = p.size(8192, 4096, 64);
        p.grid(rows).moves(4.0 * rows * cols);
        p.arguments(cols, p.random(rows * cols), p.random(cols), p.random(rows));
    }
}
