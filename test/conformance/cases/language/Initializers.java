import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.logging.Logger;
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

/** Static data that the compiler computes, beside code that it cannot run. */
public final class Initializers {
    private static final Logger LOG = Logger.getLogger(Initializers.class.getName());
    private static final int VERBOSITY = Boolean.getBoolean("initializers.verbose") ? 2 : 0;
    private static final int[] CRC = new int[256];
    private static final int[] SHUFFLED = shuffled(16, 42);
    private static final double[] DRAWS = new double[8];
    private static final char[] DIGITS = "0123456789abcdé😀".toCharArray();
    private static final long[] FOLDED = new long[8];
    private static final Body[] BODIES = new Body[6];
    private static int serial = 100;

    record Body(long mass, float[] position, Color color) {}

    enum Color {
        RED(3), GREEN(5), BLUE(11);

        static final Map<String, Color> BY_NAME = new HashMap<>();

        static {
            for (Color color : values()) {
                BY_NAME.put(color.name(), color);
            }
        }

        final int code;

        Color(int code) {
            this.code = code;
        }
    }

    static final class Holder {
        static final int FACTORIAL = factorial(CRC[1] & 7);

        private Holder() {}
    }

    static {
        for (int n = 0; n < CRC.length; n++) {
            int c = n;
            for (int bit = 0; bit < 8; bit++) {
                c = (c & 1) != 0 ? 0xedb88320 ^ c >>> 1 : c >>> 1;
            }
            CRC[n] = c;
        }
        if (VERBOSITY > 0) {
            LOG.fine("made the tables, " + VERBOSITY);
        }
        LOG.finest(Arrays.toString(SHUFFLED));
        try {
            Class.forName("no.such.Driver");
        } catch (ClassNotFoundException e) {
            LOG.finest("no driver");
        }

        Random random = new Random(7);
        byte[] bytes = new byte[5];
        random.nextBytes(bytes);
        double[] draws = {random.nextDouble(), random.nextFloat(), random.nextLong(), random.nextInt(),
            random.nextInt(1 << 20), random.nextInt(1_500_000_000), random.nextBoolean() ? bytes[4] : bytes[1],
            (float) random.nextGaussian()};
        System.arraycopy(draws, 0, DRAWS, 0, draws.length);

        Arrays.setAll(FOLDED, k -> edge(Integer.MIN_VALUE + k / 4, Float.MAX_VALUE * (k - 2), k));
        for (int k = 0; k < BODIES.length; k++) {
            BODIES[k] = new Body(serial++ * (long) CRC[k], new float[] {k, (float) Math.sqrt(k)}, Color.values()[k % 3]);
        }
    }

    private Initializers() {}

    static int factorial(int n) {
        return n < 2 ? 1 : n * factorial(n - 1);
    }

    static long edge(int n, float x, int k) {
        long wide = (long) x;
        return n / -1 + n % -1 + (n >>> k + 30) + (wide >> k + 62) + (byte) x + (char) (n - k) + (int) (x - x)
                + (long) (k % 2.5f * 8) + (x - x < 1 ? 1000 : 0) + Math.round(k - 3.5) + Long.reverse(k);
    }

    static int[] shuffled(int count, long seed) {
        Random random = new Random(seed);
        int[] order = new int[count];
        for (int k = 0; k < count; k++) {
            int other = random.nextInt(k + 1);
            order[k] = order[other];
            order[other] = k;
        }
        return order;
    }

    @Launch(global = 48, args = "out = zeros 288")
    @jtg.api.annotations.GPU
    public static void tables(@GPUGlobal long[] out) {
        int i = GPU.get_global_id(0);
        out[6 * i] = CRC[i * 5] + SHUFFLED[i & 15] + Holder.FACTORIAL;
        out[6 * i + 1] = Double.doubleToLongBits(DRAWS[i & 7]);
        out[6 * i + 2] = DIGITS[i % DIGITS.length];
        out[6 * i + 3] = FOLDED[i & 7];
        Body body = BODIES[i % BODIES.length];
        out[6 * i + 4] = body.mass() + (long) (1000 * body.position()[i >> 3 & 1]) + body.color().code;
        out[6 * i + 5] = new Random(i).nextInt(1000);
    }
}
