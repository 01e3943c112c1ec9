// A product of bytes, summed in ints. The second matrix is transposed.
import generator.Problem;
import jtg.api.GPU;

public final class ByteProduct {
    @jtg.api.annotations.GPU
    public static void kernel(int n, byte[] a, byte[] b, int[] c) {
        int j = GPU.get_global_id(0);
        int i = GPU.get_global_id(1);
        int sum = 0;
        for (int k = 0; k < n; k++) {
            sum += a[i * n + k] * b[j * n + k];
        }
        c[i * n + j] = sum;
    }

    public static void describe(Problem p) {
        int n = p.size(2048, 512, 64);
        p.grid(n, n).arguments(n, p.randomBytes(n * n), p.randomBytes(n * n), p.random(n * n));
    }
}
