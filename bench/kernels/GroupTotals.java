// Sums floats by key.
import generator.Problem;
import jtg.api.GPU;

public final class GroupTotals {
    @jtg.api.annotations.GPU
    public static void kernel(int[] keys, float[] values, float[] totals) {
        int i = GPU.get_global_id(0);
        GPU.atomic_add(totals, keys[i], values[i]);
    }

    public static void describe(Problem p) {
        int n = p.size(1 << 24, 1 << 20, 1 << 14);
        int groups = 1000;
        p.grid(n).moves(8.0 * n).relativeTolerance(1e-3);
        p.arguments(p.random(n, 0, groups), p.random(n, 0, 1), p.zeros(groups));
    }
}
