// Counts the values that are above a limit.
import generator.Problem;
import jtg.api.GPU;

public final class CountAbove {
    @jtg.api.annotations.GPU
    public static void kernel(float limit, float[] x, int[] count) {
        if (x[GPU.get_global_id(0)] > limit) {
            GPU.atomic_inc(count, 0);
        }
    }

    public static void describe(Problem p) {
        int n = p.size(1 << 26, 1 << 22, 1 << 14);
        p.grid(n).moves(4.0 * n).arguments(0.5, p.random(n), p.zeros(1));
    }
}
