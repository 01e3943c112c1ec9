package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.lang.ref.WeakReference;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import jtg.api.GPU;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import org.junit.After;
import org.junit.Test;

/** Java arrays in place, beside the garbage collector and other threads. */
public final class CpuTest {
    private final GpuScope scope = JavaToGpu.useCpu();

    @jtg.api.annotations.GPU
    static void count(long iterations, int[] data) {
        int i = GPU.get_global_id(0);
        int value = data[i];
        for (long iteration = 0; iteration < iterations; iteration++) {
            value = value * 3 + 1;
        }
        data[i] = value;
    }

    @After
    public void close() {
        scope.close();
    }

    @Test(timeout = 120_000)
    public void theCollectorRunsDuringAnEndlessLaunchWhichAnInterruptEnds() throws Exception {
        AtomicBoolean staysInterrupted = new AtomicBoolean();
        CompletableFuture<String> blocker = new CompletableFuture<>();
        Thread launcher = new Thread(() -> {
            try (GpuScope own = JavaToGpu.useCpu()) {
                assertTrue(own.device().isPresent());
                count(Long.MAX_VALUE, new int[3]);
            } catch (GpuRuntimeKernelExecutionException stopped) {
                staysInterrupted.set(Thread.currentThread().isInterrupted());
                blocker.complete(stopped.blocker());
            }
        });
        launcher.setDaemon(true);
        launcher.start();
        while (launcher.getStackTrace().length == 0 || !launcher.getStackTrace()[0].getMethodName().equals("runInPlace")) {
            Thread.sleep(1);
        }
        for (int collection = 0; collection < 3; collection++) {
            WeakReference<byte[]> garbage = new WeakReference<>(new byte[1]);
            while (garbage.get() != null) {
                assertEquals(0, new long[1 << 12][8].length % 2);
            }
        }
        launcher.interrupt();
        assertEquals("interrupted", blocker.get());
        assertTrue(staysInterrupted.get());
    }

    @Test
    public void resultsAreRightWhileAnotherThreadCollects() {
        int iterations = 4_000_000;
        int expected = IntStream.range(0, iterations).reduce(0, (value, iteration) -> value * 3 + 1);
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> collecting = CompletableFuture.runAsync(() -> {
            while (!done.get()) {
                System.gc();
            }
        });
        int[] data = new int[40];
        try {
            count(iterations, data);
        } finally {
            done.set(true);
        }
        collecting.join();
        assertArrayEquals(IntStream.generate(() -> expected).limit(data.length).toArray(), data);
    }

    @Test
    public void aFaultLeavesALargeArrayAsItWas() {
        int[] at = new int[100_000];
        at[at.length - 1] = 1;
        int[] out = new int[at.length];
        assertThrows(GpuRuntimeKernelExecutionException.class, () -> JavaToGpu
                .prepareWithConfig(CpuTest.class, "lookUp", JavaToGpu.launch1D(at.length), new int[] {7}, at, out).run());
        assertArrayEquals(new int[at.length], out);
    }

    @jtg.api.annotations.GPU
    static void lookUp(int[] table, int[] at, int[] out) {
        out[GPU.get_global_id(0)] = table[at[GPU.get_global_id(0)]];
    }
}
