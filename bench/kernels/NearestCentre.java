// The assignment step of k-means.
import generator.Problem;
import jtg.api.GPU;

public final class NearestCentre {
    @jtg.api.annotations.GPU
    public static void kernel(int dims, int centres, float[] points, float[] means, int[] nearest) {
        int p = GPU.get_global_id(0);
        int best = 0;
        float least = 1e30f;
        for (int c = 0; c < centres; c++) {
            float d = 0;
            for (int k = 0; k < dims; k++) {
                float e = points[p * dims + k] - means[c * dims + k];
                d += e * e;
            }
            if (d < least) {
                least = d;
                best = c;
            }
        }
        nearest[p] = best;
    }

    public static void describe(Problem p) {
        int points = p.size(1 << 20, 1 << 14, 1 << 8);
        int dims = p.size(32, 32, 8);
        int centres = p.size(64, 64, 16);
        p.grid(points).needsExactMath();
        p.arguments(dims, centres, p.random(points * dims), p.random(centres * dims), p.random(points));
    }
}
