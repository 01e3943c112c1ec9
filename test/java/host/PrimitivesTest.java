package host;

import static host.Answers.assertFault;
import static host.Answers.assertSame;
import static org.junit.Assert.assertEquals;

import java.util.Arrays;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import jtg.api.GpuArrays;
import jtg.api.GpuStream;
import org.junit.Test;

/** Sorts, scans and filters at the lengths where their tiles and chunks end. */
public final class PrimitivesTest extends OnEachBackend {
    private static final int[] LENGTHS = {1, 2, 31, 33, 768, 769, 3072, 3073, 6143, 6144, 6145, 400_001};

    private final Random random = new Random(1);

    /** Composes two functions a * x + b, each in the halves of a number. It is not commutative. */
    static long compose(long first, long second) {
        int factor = (int) (second >> 32);
        return (long) ((int) (first >> 32) * factor) << 32 | ((int) first * factor + (int) second) & 0xFFFFFFFFL;
    }

    @Test
    public void sortsOrderEveryKindOfNumber() {
        double[] edges = {Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, -Double.MAX_VALUE};
        for (int length : LENGTHS) {
            int[] ints = random.ints(length).map(v -> v >> (v & 31)).toArray();
            int[] expected = ints.clone();
            Arrays.sort(expected, length / 9, length);
            GpuArrays.sort(ints, length / 9, length);
            assertSame(length + " ints", expected, ints);

            double[] doubles = random.doubles(length, -1, 1)
                    .map(v -> v > 0.9 ? edges[random.nextInt(edges.length)] : 1 / v).toArray();
            double[] ordered = DoubleStream.of(doubles).sorted().toArray();
            GpuArrays.sort(doubles);
            assertSame(length + " doubles", ordered, doubles);
        }
    }

    @Test
    public void scansAndReductionsKeepTheOrder() {
        for (int length : LENGTHS) {
            long[] values = random.longs(length).map(v -> v | 1L << 32).toArray();
            long[] expected = values.clone();
            Arrays.parallelPrefix(expected, PrimitivesTest::compose);
            assertEquals(OptionalLong.of(expected[length - 1]), GpuStream.of(values).reduce(PrimitivesTest::compose));
            GpuArrays.parallelPrefix(values, PrimitivesTest::compose);
            assertSame(length + " longs", expected, values);
        }
    }

    /** The operator sees no padding, and one that throws does not leave other tiles waiting. */
    @Test
    public void aScanFaultsOnlyWhereJavasWould() {
        for (int length : LENGTHS) {
            int[] values = new int[length];
            Arrays.fill(values, Integer.MAX_VALUE / length);
            GpuArrays.parallelPrefix(values, Math::addExact);
            assertEquals(Integer.MAX_VALUE / length * length, values[length - 1]);
        }
        int[] large = new int[50_000];
        large[9000] = large[9001] = Integer.MAX_VALUE;
        assertFault(ArithmeticException.class, () -> GpuArrays.parallelPrefix(large, Math::addExact));
    }

    @Test
    public void theLambdasOfFiltersAndScansAreChecked() {
        int[] table = {0, 1};
        int[] values = new int[20_000];
        values[7777] = 2;
        assertFault(ArrayIndexOutOfBoundsException.class,
                () -> GpuStream.of(values).filter(v -> table[v] > 0).toArray());
        assertFault(ArithmeticException.class, () -> GpuStream.of(values).filter(v -> 9 / (v - 2) > 0).toArray());
        assertFault(ArrayIndexOutOfBoundsException.class,
                () -> GpuArrays.parallelPrefix(values, (a, b) -> a + table[b]));
    }

    @Test
    public void filtersKeepTheOrder() {
        for (int length : LENGTHS) {
            int[] values = random.ints(length, 0, 100).toArray();
            for (int least : new int[] {0, 50, 99, 100}) {
                assertSame(length + " from " + least, IntStream.of(values).filter(v -> v >= least).toArray(),
                        GpuStream.of(values).filter(v -> v >= least).toArray());
            }
        }
    }
}
