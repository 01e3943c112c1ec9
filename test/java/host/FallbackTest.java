package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtg.api.GPU;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import org.junit.After;
import org.junit.Test;

/** When the JVM fallback runs work-items in parallel, and when it must not. */
public final class FallbackTest {
    private static final int ITEMS = 200_000;

    private final GpuScope scope = OnEachBackend.openFallback();

    @jtg.api.annotations.GPU
    static void divide(int by, int[] data) {
        data[GPU.get_global_id(0)] /= by;
    }

    @jtg.api.annotations.GPU
    static void tally(int[] keys, int[] counts) {
        counts[keys[GPU.get_global_id(0)]]++;
    }

    @jtg.api.annotations.GPU
    static void shift(int[] in, int[] out) {
        int i = GPU.get_global_id(0);
        if (i > 0) {
            out[i] = in[i - 1] + 1;
        }
    }

    @jtg.api.annotations.GPU
    static void addRows(int width, int[] sums) {
        sums[GPU.get_global_id(1) * width + GPU.get_global_id(0)] += 1;
    }

    private static final class Early {
        static final int[] HALVES = {2, 4};

        static {
            halve(HALVES);
        }

        @jtg.api.annotations.GPU
        static void halve(int[] data) {
            data[GPU.get_global_id(0)] /= 2;
        }
    }

    @After
    public void close() {
        scope.close();
    }

    private static boolean faultsOnAnotherThread() {
        int[] data = {1, 2};
        Throwable fault = assertThrows(GpuRuntimeKernelExecutionException.class, () -> divide(0, data));
        assertArrayEquals(new int[] {1, 2}, data);
        return Stream.of(fault.getStackTrace()).noneMatch(frame -> frame.getClassName().startsWith("org.junit"));
    }

    @Test
    public void theFallbackUsesOtherThreadsButTheJvmScopeDoesNot() {
        assertTrue(faultsOnAnotherThread());
        try (GpuScope serial = JavaToGpu.useJvm()) {
            assertTrue(serial.device().isEmpty());
            assertFalse(faultsOnAnotherThread());
        }
    }

    @Test
    public void sharedUpdatesAreNotLost() {
        int[] counts = new int[1];
        JavaToGpu.prepareWithConfig(FallbackTest.class, "tally", JavaToGpu.launch1D(ITEMS), new int[ITEMS], counts).run();
        assertEquals(ITEMS, counts[0]);

        int[] sums = new int[4];
        JavaToGpu.prepareWithConfig(FallbackTest.class, "addRows", JavaToGpu.launch2D(4, ITEMS), 0, sums).run();
        assertArrayEquals(new int[] {ITEMS, ITEMS, ITEMS, ITEMS}, sums);
    }

    @Test
    public void aLaunchThatWouldRaceRunsInOrder() {
        int[] both = new int[ITEMS];
        shift(both, both);
        assertArrayEquals(IntStream.range(0, ITEMS).toArray(), both);
    }

    @Test
    public void aStaticInitialiserCanLaunch() {
        assertArrayEquals(new int[] {1, 2}, Early.HALVES);
    }
}
