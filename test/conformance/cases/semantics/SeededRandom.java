// A seeded Random gives the JVM's bits, and calls a subclass's methods as the JDK does.
import java.util.Random;
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

@SuppressWarnings("serial")
public final class SeededRandom {
    /** Gives more bits than it was asked for, and so negative numbers too. */
    static final class Careless extends Random {
        private int state;

        Careless(int seed) {
            super(0);
            state = seed;
        }

        @Override
        protected int next(int bits) {
            state = state * 1664525 + 1013904223;
            return state >> 2;
        }
    }

    static final class Scrambled extends Random {
        /** It has no initialiser, which would run after the constructor of Random has counted. */
        int seedings;

        Scrambled(long seed) {
            super(seed);
        }

        @Override
        public void setSeed(long seed) {
            seedings++;
            super.setSeed(seed * 0x9E3779B97F4A7C15L);
        }

        @Override
        public double nextDouble() {
            return seedings == 3 ? Double.NaN : nextFloat();
        }

        @Override
        public int nextInt() {
            return next(0) + next(40);
        }
    }

    private static final double[] NOISE = new double[64];

    static {
        Random random = new Random(7);
        for (int i = 0; i < NOISE.length; i++) {
            NOISE[i] = random.nextGaussian();
        }
    }

    @Launch(global = 64, args = "whole = zeros 448; real = zeros 384")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal long[] whole, @GPUGlobal double[] real) {
        int i = GPU.get_global_id(0);
        Careless careless = new Careless(i * 0x9E3779B9);
        whole[7 * i] = careless.nextBoolean() ? 1 : 0;
        whole[7 * i + 1] = careless.nextInt(1000);
        whole[7 * i + 2] = careless.nextInt(64);
        whole[7 * i + 3] = careless.nextLong();
        real[6 * i] = careless.nextDouble() + careless.nextFloat();
        real[6 * i + 1] = NOISE[i];

        Scrambled scrambled = new Scrambled(i);
        byte[] bytes = new byte[5];
        scrambled.nextBytes(bytes);
        whole[7 * i + 4] = bytes[1] + 256 * bytes[4];
        whole[7 * i + 5] = scrambled.seedings;
        for (int iteration = 0; iteration < 4; iteration++) {
            // Seeding drops the second number of a pair, and the last time it brings a NaN.
            real[6 * i + 2 + iteration] = scrambled.nextGaussian();
            if (iteration % 2 == 0) {
                scrambled.setSeed(i + iteration + 1);
            }
        }
        whole[7 * i + 6] = scrambled.nextLong();
    }
}
