// One step of reaction and diffusion on a torus. The row is taken from dimension 0.
import generator.Problem;
import jtg.api.GPU;

public final class GrayScott {
    @jtg.api.annotations.GPU
    public static void kernel(int n, float feed, float kill, double[] u, double[] v, double[] nextU, double[] nextV) {
        int i = GPU.get_global_id(0);
        int j = GPU.get_global_id(1);
        int up = (i + n - 1) % n, down = (i + 1) % n;
        int left = (j + n - 1) % n, right = (j + 1) % n;
        double a = u[i * n + j], b = v[i * n + j];
        double spreadU = u[up * n + j] + u[down * n + j] + u[i * n + left] + u[i * n + right] - 4 * a;
        double spreadV = v[up * n + j] + v[down * n + j] + v[i * n + left] + v[i * n + right] - 4 * b;
        double reaction = a * b * b;
        nextU[i * n + j] = a + 0.16 * spreadU - reaction + feed * (1 - a);
        nextV[i * n + j] = b + 0.08 * spreadV + reaction - (feed + kill) * b;
    }

    public static void describe(Problem p) {
        int n = p.size(4002, 1502, 102);
        p.grid(n, n).moves(32.0 * n * n);
        p.arguments(n, 0.055, 0.062, p.random(n * n, 0, 1), p.random(n * n, 0, 1), p.random(n * n), p.random(n * n));
    }
}
