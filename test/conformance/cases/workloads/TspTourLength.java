// Genetic-algorithm fitness: each genome holds one random key per city, visiting the cities in
// key order gives a tour, and the fitness is its length with every leg rounded to an integer.
import jtg.api.GPU;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class TspTourLength {
    private static final int MAX_CITIES = 64;

    /** Returns the cities of one genome, sorted by key. */
    private static int[] decode(float[] keys, int offset, int cities) {
        int[] tour = new int[MAX_CITIES];
        for (int city = 0; city < cities; city++) {
            int slot = city;
            while (slot > 0 && keys[offset + tour[slot - 1]] > keys[offset + city]) {
                tour[slot] = tour[slot - 1];
                slot--;
            }
            tour[slot] = city;
        }
        return tour;
    }

    private static int distance(double[] x, double[] y, int from, int to) {
        double dx = x[from] - x[to];
        double dy = y[from] - y[to];
        return (int) Math.round(Math.sqrt(dx * dx + dy * dy));
    }

    @Launch(global = 64, args = """
            population = 60; cities = 17; keys = random 1020 0 1; cityX = random 17 0 1000;
            cityY = random 17 0 1000; lengths = zeros 60; shortest = [2147483647]""")
    @jtg.api.annotations.GPU
    public static void kernel(int population, int cities, @GPUGlobal float[] keys,
                              @GPUConstant double[] cityX, @GPUConstant double[] cityY,
                              @GPUGlobal int[] lengths, @GPUGlobal int[] shortest) {
        int genome = GPU.get_global_id(0);
        if (genome >= population) {
            return;
        }
        assert cities <= MAX_CITIES : "too many cities";
        int[] tour = decode(keys, genome * cities, cities);
        int length = 0;
        for (int i = 0; i < cities; i++) {
            length += distance(cityX, cityY, tour[i], tour[(i + 1) % cities]);
        }
        lengths[genome] = length;
        GPU.atomic_min(shortest, 0, length);
    }
}
