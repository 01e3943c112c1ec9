// The update step of k-means, with atomics on three arrays.
import generator.Problem;
import jtg.api.GPU;

public final class ClusterSums {
    @jtg.api.annotations.GPU
    public static void kernel(int count, int dims, int[] labels, float[] points, double[] sums, int[] sizes,
                              int[] lastMember) {
        int point = GPU.get_global_id(0);
        if (point >= count) {
            return;
        }
        int cluster = labels[point];
        for (int d = 0; d < dims; d++) {
            GPU.atomic_add(sums, cluster * dims + d, (double) points[point * dims + d]);
        }
        GPU.atomic_inc(sizes, cluster);
        GPU.atomic_max(lastMember, cluster, point);
    }

    public static void describe(Problem p) {
        int count = p.size(5000000, 200000, 5000);
        int dims = 6;
        int clusters = 50;
        p.grid(count).testsItsIds().moves(4.0 * (dims + 1) * count).relativeTolerance(1e-9);
        p.arguments(count, dims, p.random(count, 0, clusters), p.random(count * dims, 0, 10), p.zeros(clusters * dims),
                p.zeros(clusters), p.zeros(clusters));
    }
}
