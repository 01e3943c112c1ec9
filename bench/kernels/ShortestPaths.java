// Shortens each path by one stop on the way: a product of minima and sums.
import generator.Problem;
import jtg.api.GPU;

public final class ShortestPaths {
    @jtg.api.annotations.GPU
    public static void kernel(int cities, int[] distance, int[] shorter) {
        int from = GPU.get_global_id(0);
        int to = GPU.get_global_id(1);
        if (from < cities && to < cities) {
            int best = distance[from * cities + to];
            for (int via = 0; via < cities; via++) {
                int length = distance[from * cities + via] + distance[via * cities + to];
                if (length < best) {
                    best = length;
                }
            }
            shorter[from * cities + to] = best;
        }
    }

    public static void describe(Problem p) {
        int n = p.size(1100, 300, 70);
        p.grid(n, n).testsItsIds().arguments(n, p.random(n * n, 1, 100000), p.random(n * n, 1, 100000));
    }
}
