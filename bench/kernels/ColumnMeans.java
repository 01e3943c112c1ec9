// The mean of each column, summed in the output array.
import generator.Problem;
import jtg.api.GPU;

public final class ColumnMeans {
    @jtg.api.annotations.GPU
    public static void kernel(int rows, int cols, float[] data, float[] mean) {
        int j = GPU.get_global_id(0);
        mean[j] = 0;
        for (int i = 0; i < rows; i++) {
            mean[j] += data[i * cols + j];
        }
        mean[j] /= rows;
    }

    public static void describe(Problem p) {
        int n = p.size(8192, 2048, 128);
        p.grid(n).moves(4.0 * n * n).arguments(n, n, p.random(n * n), p.random(n));
    }
}
