// C = alpha * A * B + beta * C, summed in the output array.
import generator.Problem;
import jtg.api.GPU;

public final class Gemm {
    @jtg.api.annotations.GPU
    public static void kernel(int n, float alpha, float beta, float[] a, float[] b, float[] c) {
        int j = GPU.get_global_id(0);
        int i = GPU.get_global_id(1);
        c[i * n + j] *= beta;
        for (int k = 0; k < n; k++) {
            c[i * n + j] += alpha * a[i * n + k] * b[k * n + j];
        }
    }

    public static void describe(Problem p) {
        int n = p.size(2048, 256, 64);
        p.grid(n, n).multiplies(n, n, n);
        p.arguments(n, 1.5, 0.5, p.random(n * n), p.random(n * n), p.random(n * n));
    }
}
