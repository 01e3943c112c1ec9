// Sums floats with one atomic for each.
import generator.Problem;
import jtg.api.GPU;

public final class FloatTotal {
    @jtg.api.annotations.GPU
    public static void kernel(float[] x, float[] total) {
        GPU.atomic_add(total, 0, x[GPU.get_global_id(0)]);
    }

    public static void describe(Problem p) {
        int n = p.size(1 << 18, 1 << 18, 1 << 10);
        p.grid(n).relativeTolerance(1e-3).arguments(p.random(n, 0, 1), p.zeros(1));
    }
}
