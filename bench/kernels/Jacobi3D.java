// A seven-point stencil on the inside of a box that is half as deep as it is wide.
import generator.Problem;
import jtg.api.GPU;

public final class Jacobi3D {
    @jtg.api.annotations.GPU
    public static void kernel(int n, float[] in, float[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        int z = GPU.get_global_id(2);
        if (x == 0 || y == 0 || z == 0 || x == n - 1 || y == n - 1 || z == n / 2 - 1) {
            return;
        }
        int at = (z * n + y) * n + x;
        out[at] = (in[at] + in[at - 1] + in[at + 1] + in[at - n] + in[at + n] + in[at - n * n] + in[at + n * n])
                * 0.142f;
    }

    public static void describe(Problem p) {
        int n = p.size(512, 256, 32);
        int cells = n / 2 * n * n;
        p.grid(n, n, n / 2).moves(8.0 * cells).arguments(n, p.random(cells), p.random(cells));
    }
}
