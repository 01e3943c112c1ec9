package host;

import static host.Answers.assertFault;
import static host.Answers.assertRefusal;
import static host.Answers.assertSame;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeFalse;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import jtg.api.GpuArrays;
import jtg.api.GpuIntStream;
import jtg.api.GpuScope;
import jtg.api.GpuStream;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuBuffer;
import org.junit.Test;

/** What streams do at their edges. {@link RandomPipelineTest} combines their operations. */
public final class StreamTest extends OnEachBackend {
    @Test
    public void anEmptyStreamGivesTheJdksAnswers() {
        assertEquals(0, GpuStream.range(5, 2).sum());
        assertEquals(OptionalInt.empty(), GpuStream.of(new int[0]).max());
        assertEquals(OptionalDouble.empty(), GpuStream.range(0L, 0L).average());
        assertEquals(7, GpuStream.range(0, 0).reduce(7, (a, b) -> a * b));
        assertTrue(GpuStream.of(new double[0]).allMatch(v -> false));
        assertEquals(0, GpuStream.of(new long[0]).sorted().toArray().length);
    }

    @Test
    public void rangesReachTheEndsOfTheirTypes() {
        assertSame("ints", IntStream.rangeClosed(Integer.MAX_VALUE - 2, Integer.MAX_VALUE).toArray(),
                GpuStream.rangeClosed(Integer.MAX_VALUE - 2, Integer.MAX_VALUE).toArray());
        assertEquals(1L << 32, GpuStream.rangeClosed(Integer.MIN_VALUE, Integer.MAX_VALUE).count());
        assertEquals(10, GpuStream.rangeClosed(0, Long.MAX_VALUE).limit(5).sum());
        assertEquals(OptionalLong.of(1_234_567),
                GpuStream.range(1L, Long.MAX_VALUE).filter(v -> v % 1_234_567 == 0).findFirst());
    }

    @Test
    public void badArgumentsThrowAsInTheJdk() {
        GpuIntStream used = GpuStream.range(0, 1);
        assertEquals(1, used.count());
        assertThrows(IllegalStateException.class, used::count);
        assertThrows(NullPointerException.class, () -> GpuStream.range(0, 1).map(null));
        assertThrows(IllegalArgumentException.class, () -> GpuStream.range(0, 1).limit(-1));
        assertThrows(IllegalArgumentException.class, () -> GpuArrays.sort(new int[3], 2, 1));
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> GpuArrays.fill(new int[3], 0, 4, 1));
    }

    /** Each device must give the bits that the JVM scope does. */
    @Test
    public void aSumOfDoublesIsCompensatedAndTheSameEverywhere() {
        double[] values = new Random(1).doubles(300_001).map(v -> Math.scalb(v - 0.5, (int) (v * 1e6) % 40)).toArray();
        double sum = GpuStream.of(values).sum();
        try (GpuScope jvm = JavaToGpu.useJvm()) {
            assertTrue(jvm.device().isEmpty());
            assertEquals(GpuStream.of(values).sum(), sum, 0);
        }
        assertEquals(DoubleStream.of(values).mapToObj(BigDecimal::new).reduce(BigDecimal::add).orElseThrow()
                .doubleValue(), sum, Math.ulp(sum));
        for (double[] edges : new double[][] {{1, Double.POSITIVE_INFINITY, 2}, {Double.NaN, 1},
                {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY}, {-0.0}}) {
            assertSame(Arrays.toString(edges), DoubleStream.of(edges).sum(), GpuStream.of(edges).sum());
        }
    }

    @Test
    public void aFaultHasJavasExceptionAndLeavesArraysAsTheyWere() {
        int[] out = new int[100];
        IntConsumer action = i -> out[i] = 1000 / (i - 200);
        assertEquals("Index 100 out of bounds for length 100", assertFault(ArrayIndexOutOfBoundsException.class,
                () -> GpuStream.rangeClosed(0, 100).forEach(action)).getMessage());
        assertTrue(onJvm() || IntStream.of(out).allMatch(v -> v == 0));
        assertFault(ArithmeticException.class, () -> GpuStream.range(200, 201).forEach(action));
        assertEquals("odd", assertFault(IllegalStateException.class, () -> GpuStream.range(0, 9).map(i -> {
            if (i == 7) {
                throw new IllegalStateException("odd");
            }
            return i;
        }).sum()).getMessage());
        GpuStream.range(0, 100).forEach(action);
        assertEquals(-5, out[0]);
    }

    @Test
    public void aFaultSpoilsNothingForOtherThreads() {
        int[] few = new int[10];
        IntUnaryOperator countZeros = end -> GpuStream.range(0, end).filter(i -> few[i % 11] == 0).toArray().length;
        assertFault(ArrayIndexOutOfBoundsException.class, () -> countZeros.applyAsInt(1000));
        assertEquals(10, (int) CompletableFuture.supplyAsync(() -> countZeros.applyAsInt(10)).join());
    }

    @Test
    public void codeThatCannotRunIsRefusedWithItsLine() {
        assumeFalse(onJvm());
        assertRefusal(() -> GpuStream.range(0, 9).map(i -> (int) System.nanoTime()).sum(),
                "StreamTest.java:", "'java.lang.System.nanoTime()' is not available");
        int[] cells = new int[10];
        assertRefusal(() -> GpuStream.range(0, 9).forEach(i -> cells[i + 1] = cells[i] + 1), "work-item");
    }

    @Test
    public void aLambdaCannotObserveTheGrid() {
        assumeFalse(onJvm());
        assertRefusal(() -> GpuStream.range(5, 99).map(i -> jtg.api.GPU.get_global_id(0)).sum(),
                "StreamTest.java:", "[grid-in-stream]");
        assertRefusal(() -> GpuStream.range(0, 64).forEach(i -> jtg.api.GPU.local_barrier()), "[grid-in-stream]");
    }

    @Test
    public void aRefusalLeavesOutTheFramesOfJtg() {
        assumeFalse(onJvm());
        String message = assertThrows(RuntimeException.class,
                () -> GpuStream.range(0, 9).forEach(i -> System.out.println(i))).getMessage();
        assertTrue(message, message.contains("GPU.printf") && !message.contains("jtg.internal"));
    }

    @Test
    public void buffersStayOnTheDeviceAndHideFromTheHost() {
        try (GpuBuffer<float[]> heights = GpuArrays.upload(new float[] {3, 1, 2})) {
            for (int round = 1; round <= 3; round++) {
                float gain = round;
                GpuStream.range(0, heights.length()).forEach(i -> heights.array()[i] *= gain);
            }
            assertRefused("array-on-device", heights::array);
            assertEquals(36, GpuStream.ofFloats(heights).sum(), 0);
            try (GpuBuffer<double[]> large = GpuStream.ofFloats(heights).filter(v -> v > 6).toBuffer()) {
                assertSame("the filter", new double[] {18, 12}, large.toArray());
            }
        }
    }

    @Test
    public void aStreamFillsTheStartOfABufferEvenItsOwn() {
        try (GpuBuffer<int[]> target = GpuArrays.allocate(int[].class, 9000)) {
            int[] expected = IntStream.range(0, 9000).filter(v -> v % 3 != 0).toArray();
            assertSame("filtered", expected,
                    GpuStream.range(0, 9000).filter(v -> v % 3 != 0).toBuffer(target).toArray());
            assertSame("moved", Arrays.copyOfRange(expected, 7, 6000),
                    GpuStream.ofInts(target).skip(7).limit(5993).toBuffer(target).toArray());
            assertThrows(IllegalArgumentException.class, () -> GpuStream.range(0, 9001).toBuffer(target));
        }
    }

    @Test
    public void twoDimensionsAndSharedCounters() {
        int[][] grid = new int[5][37];
        int[] counts = new int[3];
        GpuStream.forEach(37, 5, (x, y) -> {
            grid[y][x] = 100 * y + x;
            counts[x % 3]++;
        });
        assertEquals(436, grid[4][36]);
        assertSame("the counts", new int[] {65, 60, 60}, counts);
    }

    @Test
    public void threadsShareOneCompilation() {
        assertTrue(IntStream.range(0, 16).parallel()
                .allMatch(k -> GpuStream.range(0, 100).map(i -> i * k).sum() == 4950 * k));
    }
}
