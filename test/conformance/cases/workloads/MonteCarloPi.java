// Counts random points inside the unit quarter circle. Every work-item owns a xoroshiro128++
// generator object and leaves its next output behind as a check of the whole stream.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class MonteCarloPi {
    private static final class Xoroshiro {
        private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

        private long low;
        private long high;

        Xoroshiro(long seed, int stream) {
            low = scramble(seed + (2L * stream + 1) * GOLDEN_GAMMA);
            high = scramble(seed + (2L * stream + 2) * GOLDEN_GAMMA);
        }

        private static long scramble(long z) {
            z = (z ^ z >>> 30) * 0xBF58476D1CE4E5B9L;
            z = (z ^ z >>> 27) * 0x94D049BB133111EBL;
            return z ^ z >>> 31;
        }

        long nextLong() {
            long result = Long.rotateLeft(low + high, 17) + low;
            high ^= low;
            low = Long.rotateLeft(low, 49) ^ high ^ high << 21;
            high = Long.rotateLeft(high, 28);
            return result;
        }

        double nextDouble() {
            return (nextLong() >>> 11) * 0x1p-53;
        }
    }

    private static boolean throwDart(Xoroshiro random) {
        double x = random.nextDouble();
        double y = random.nextDouble();
        return x * x + y * y < 1;
    }

    @Launch(global = 64, args = """
            streams = 60; seed = -7046029254386353; samples = 500; hits = zeros 1;
            lastOutput = zeros 60""")
    @jtg.api.annotations.GPU
    public static void kernel(int streams, long seed, int samples, @GPUGlobal int[] hits,
                              @GPUGlobal long[] lastOutput) {
        int stream = GPU.get_global_id(0);
        if (stream >= streams) {
            return;
        }
        var random = new Xoroshiro(seed, stream);
        int inside = 0;
        for (int i = 0; i < samples; i++) {
            if (throwDart(random)) {
                inside++;
            }
        }
        GPU.atomic_add(hits, 0, inside);
        lastOutput[stream] = random.nextLong();
    }
}
