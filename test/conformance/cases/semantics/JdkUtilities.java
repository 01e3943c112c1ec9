// Sorting, searching and bounded random numbers give the JDK's results.
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import jtg.api.GPU;
import oracle.Launch;

public final class JdkUtilities {
    private static final int WINDOW = 9;

    @Launch(global = 40, args = "x = random 48 -9 9; rows = random 1600 -99 99; out = zeros 120")
    @jtg.api.annotations.GPU
    public static void ordering(int[] x, long[] rows, float[] out) {
        int i = GPU.get_global_id(0);
        int[] window = Arrays.copyOfRange(x, i, i + WINDOW);
        Arrays.sort(window);
        out[3 * i] = window[WINDOW / 2];
        out[3 * i + 1] = Arrays.binarySearch(window, 2);

        float[] edges = {0f, Float.NaN, -0f, x[i] / 0f, x[i], Float.NEGATIVE_INFINITY};
        Arrays.sort(edges);
        out[3 * i + 2] = 1 / edges[i % edges.length] + Arrays.binarySearch(edges, 1, 5, -0f);
        Arrays.sort(rows, 40 * i, 40 * i + 40);
    }

    @Launch(global = 64, args = "whole = zeros 512; real = zeros 256")
    @jtg.api.annotations.GPU
    public static void bounded(long[] whole, double[] real) {
        int i = GPU.get_global_id(0);
        Random random = new Random(i);
        SplittableRandom parent = new SplittableRandom(i);
        SplittableRandom child = parent.split();
        long[] numbers = {
            random.nextInt(-5, 3 + i), random.nextInt(-2_000_000_000, 2_000_000_000), random.nextLong(1L + i << 55),
            random.nextLong(-i, 64), parent.nextInt(1_500_000_000), parent.nextLong(Long.MIN_VALUE + i, 1L << 62),
            child.nextInt(), child.nextBoolean() ? child.nextLong() : child.nextInt(i + 1),
        };
        System.arraycopy(numbers, 0, whole, numbers.length * i, numbers.length);
        real[4 * i] = random.nextDouble(i + 1) + random.nextFloat(3);
        real[4 * i + 1] = random.nextFloat(-i, 1);
        real[4 * i + 2] = parent.nextDouble(-1, i);
        real[4 * i + 3] = child.nextDouble() + child.nextFloat();
    }

    private static Object lastOf(Object array) {
        return Array.get(array, Array.getLength(array) - 1);
    }

    private static RuntimeException tooLarge(long value) {
        return new IllegalArgumentException(value + " is too large");
    }

    @Launch(global = 8, args = "x = random 3 0 9; out = zeros 8; most = 99")
    @Launch(global = 8, args = "x = random 3 0 9; out = zeros 8; most = -1", faults = true)
    @jtg.api.annotations.GPU
    public static void reflected(int[] x, long[] out, int most) {
        int i = GPU.get_global_id(0);
        long sum = (Integer) lastOf(x) + (Byte) lastOf(new byte[] {1, (byte) i}) + (Long) lastOf(new Long[] {5L});
        if (sum > most) {
            throw tooLarge(sum);
        }
        out[i] = sum;
    }
}
