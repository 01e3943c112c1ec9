package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeFalse;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import jtg.api.GpuArrays;
import jtg.api.GpuScope;
import jtg.api.GpuStream;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import org.junit.Test;

/** Streams whose arrays are larger than the budget, or that several devices share. */
public final class SplitTest extends OnEachBackend {
    private static final int LENGTH = 300_007;

    private void onSmallAndOnSeveral(Runnable check) {
        assumeFalse(onJvm());
        for (GpuRuntimeCompileOptions options : new GpuRuntimeCompileOptions[] {
            options().withMemoryBudget(LENGTH), options().withOtherDevices("cpu:0"),
        }) {
            try (GpuScope split = JavaToGpu.useStandardBackendAndDevice(options)) {
                assertEquals(backend, split.device().orElseThrow().backend());
                check.run();
            }
        }
    }

    @Test
    public void mapsGiveTheJdksAnswer() {
        int[] x = IntStream.range(0, LENGTH).map(i -> i * 31 % 1009).toArray();
        IntUnaryOperator slope = i -> x[Math.min(i + 1, x.length - 1)] - x[Math.max(i - 1, 0)];
        int[] expected = IntStream.range(0, LENGTH).map(slope).toArray();
        onSmallAndOnSeveral(() -> {
            int[] y = new int[LENGTH];
            GpuArrays.setAll(y, slope);
            assertArrayEquals(expected, y);
            GpuStream.range(5, LENGTH).forEach(i -> y[i] -= expected[i]);
            assertTrue(Arrays.stream(y, 5, LENGTH).allMatch(value -> value == 0));

            int[][] rows = new int[1001][300];
            GpuStream.forEach(300, 1001, (column, row) -> rows[row][column] = x[row * 299 + column]);
            assertArrayEquals(Arrays.copyOfRange(x, 299_000, 299_300), rows[1000]);
        });
    }

    @Test
    public void reductionsAndSortsStillWork() {
        int[] x = IntStream.range(0, LENGTH / 50).map(i -> i * 31 % 1009).toArray();
        onSmallAndOnSeveral(() -> {
            assertEquals(Arrays.stream(x).sum(), GpuStream.of(x).sum());
            assertArrayEquals(Arrays.stream(x).filter(v -> v > 9).sorted().toArray(),
                    GpuStream.of(x).filter(v -> v > 9).sorted().toArray());
        });
    }

    @Test
    public void aFaultLeavesTheArrayAsItWas() {
        onSmallAndOnSeveral(() -> {
            int[] values = IntStream.range(0, LENGTH).map(i -> LENGTH - 1 - i).toArray();
            GpuRuntimeKernelExecutionException fault = assertThrows(GpuRuntimeKernelExecutionException.class,
                    () -> GpuStream.range(0, LENGTH).forEach(i -> values[i] = 1 / values[i]));
            assertEquals(ArithmeticException.class, fault.getCause().getClass());
            assertArrayEquals(IntStream.range(0, LENGTH).map(i -> LENGTH - 1 - i).toArray(), values);
        });
    }
}
