// A product of doubles, with a flat index.
import generator.Problem;
import jtg.api.GPU;

public final class FlatProduct {
    @jtg.api.annotations.GPU
    public static void kernel(int n, double[] a, double[] b, double[] c) {
        int id = GPU.get_global_id(0);
        int i = id / n;
        int j = id % n;
        double sum = 0;
        for (int k = 0; k < n; k++) {
            sum += a[i * n + k] * b[k * n + j];
        }
        c[id] = sum;
    }

    public static void describe(Problem p) {
        int n = p.size(2048, 256, 64);
        p.grid(n * n).multiplies(n, n, n).arguments(n, p.random(n * n), p.random(n * n), p.random(n * n));
    }
}
