package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeFalse;

import com.sun.management.ThreadMXBean;
import host.generated.Kernels_addTwice_GpuLauncher;
import host.generated.Kernels_gather_GpuLauncher;
import host.generated.Kernels_saxpy_GpuLauncher;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import jtg.api.GpuPreparedLauncher;
import jtg.api.JavaToGpu;
import jtg.api.observability.GpuPreparedInvocationTimings;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import org.junit.Test;

/** Prepared launchers, and those derived from them. */
public final class PreparedTest extends OnEachBackend {
    private final float[] x = {1, 2};
    private final float[] y = {0, 0};

    @Test
    public void runsWithNewAndWithTheLastArguments() {
        GpuPreparedLauncher launcher = JavaToGpu.prepare(Kernels.class, "saxpy", 1f, x, y);
        assertArrayEquals(new float[] {0, 0}, y, 0);
        assertNull(launcher.defaultExecutionConfig());
        assertEquals(0, launcher.lastInvocationTimings().totalNanos());
        launcher.run();
        launcher.invokeWithGlobalWorkSize(1, 10f, x, y);
        assertRefused("argument-null", () -> launcher.invoke(99f, x, null));
        x[0] = 5;
        launcher.run();
        assertArrayEquals(new float[] {61, 2}, y, 0);
        float[] longer = {1, 1, 1};
        launcher.invoke(2f, longer, longer);
        assertArrayEquals(new float[] {3, 3, 3}, longer, 0);
        assertTrue(launcher.lastInvocationTimings().totalNanos() > 0);
        launcher.close();
        assertRefused("launcher-closed", launcher::run);
    }

    @Test
    public void keepsItsConfig() {
        GpuPreparedLauncher launcher =
                JavaToGpu.prepareWithConfig(Kernels.class, "saxpy", JavaToGpu.launch1D(1), 1f, x, y);
        launcher.invoke(3f, x, y);
        assertArrayEquals(new float[] {3, 0}, y, 0);
        assertEquals(JavaToGpu.launch1D(1), launcher.defaultExecutionConfig());
    }

    @Test
    public void staticArgumentsAreFrozen() {
        GpuPreparedLauncher all = Kernels_saxpy_GpuLauncher.prepare(3, x, y);
        GpuPreparedLauncher frozen = all.withStaticArguments(0).withStaticArgumentNames("x");
        x[0] = 100;
        assertEquals(List.of(List.of("a", "x"), List.of("y")),
                List.of(frozen.staticArgumentNames(), frozen.dynamicArgumentNames()));
        assertRefused("argument-not-read-only", () -> all.withStaticArgumentNames("y"));
        assertRefused("parameter-not-found", () -> all.withStaticArgumentNames("z"));
        assertRefused("parameter-not-found", () -> all.withStaticArguments(3));
        assertRefused("argument-not-an-array", () -> all.withoutHostUploadArguments(0));
        all.close();
        frozen.invoke((Object) y);
        assertArrayEquals(new float[] {3, 6}, y, 0);
    }

    @Test
    public void anArrayThatIsOnlyReadIsFrozenWithoutAnAnnotation() {
        assumeFalse("it takes the native library", System.getProperty("os.arch").equals("other"));
        int[] from = {1};
        int[] to = {0};
        GpuPreparedLauncher all = Kernels_addTwice_GpuLauncher.prepare(from, to);
        GpuPreparedLauncher frozen = all.withStaticArgumentNames("from");
        from[0] = 100;
        frozen.invoke((Object) to);
        assertEquals(List.of(100, 2), List.of(from[0], to[0]));
        assertRefused("argument-not-read-only", () -> all.withStaticArgumentNames("to"));
    }

    @Test
    public void timingsAreOfTheLastRun() {
        int count = 1 << 16;
        GpuPreparedLauncher launcher = Kernels_saxpy_GpuLauncher.prepare(1, new float[count], new float[count]);
        launcher.run();
        GpuPreparedInvocationTimings all = launcher.lastInvocationTimings();
        assertTrue(all.toString(), all.queueFinishNanos() > 0 && all.totalNanos() >= all.bindNanos()
                + all.uploadNanos() + all.enqueueSubmitNanos() + all.queueFinishNanos() + all.readbackNanos());
        assertEquals("" + all.totalNanos(), all.artifactFields("run").get("run.total.nanos"));
        if (onJvm() || backend.equals("cpu")) {
            return;
        }
        assertEquals(List.of(2, 8L * count, 1, 4L * count),
                List.of(all.uploadCount(), all.uploadBytes(), all.readbackCount(), all.readbackBytes()));
        GpuPreparedLauncher resident = launcher.withoutHostUploadArgumentNames("x");
        resident.run();
        resident.run();
        GpuPreparedInvocationTimings fewer = resident.lastInvocationTimings();
        assertEquals(List.of(1, 1, 4L * count, 0), List.of(fewer.uploadCount(), fewer.skippedUploadCount(),
                fewer.skippedUploadBytes(), fewer.bufferAllocateCount()));
        resident.close();
        assertEquals(fewer, resident.lastInvocationTimings());
    }

    @Test
    public void residentArraysFollowTheirIdentity() {
        int[] a = {1};
        int[] b = {0};
        GpuPreparedLauncher noUpload = Kernels_addTwice_GpuLauncher.prepare(a, b).withoutHostUploadArguments(0, 1);
        GpuPreparedLauncher resident = noUpload.withoutHostReadbackArgumentNames("from", "to");
        resident.invoke(a, b);
        a[0] = -1;
        resident.submit(b, a);
        assertEquals(List.of(-1, 0), List.of(a[0], b[0]));
        assertRefused("submit-needs-buffers", noUpload::submit);
        noUpload.invoke(a, b);
        assertEquals(List.of(-1, 12), List.of(a[0], b[0]));
        noUpload.invoke(b, a);
        assertEquals(29, a[0]);

        // An ordinary call keeps the device's copy up to date.
        a[0] = 100;
        Kernels.addTwice(a, b);
        noUpload.withoutHostUploadArgumentNames("to").invoke(a, b);
        assertEquals(412, b[0]);
    }

    @Test
    public void asynchronousLaunchesRunInOrderAndCarryTheirFaults() {
        GpuPreparedLauncher launcher = Kernels_saxpy_GpuLauncher.prepare(1, x, y);
        launcher.invokeAsync(1f, x, y);
        launcher.invokeAsync(2f, y, y).join();
        assertArrayEquals(new float[] {3, 6}, y, 0);

        int[] bad = {3};
        CompletableFuture<Void> failing = Kernels_gather_GpuLauncher.prepare(bad, bad, bad).invokeAsync(bad, bad, bad);
        assertTrue(assertThrows(CompletionException.class, failing::join)
                .getCause() instanceof GpuRuntimeKernelExecutionException);

        CompletableFuture<Void> last = launcher.invokeAsync(1f, x, y);
        scope.close();
        assertTrue(last.isDone());
        assertArrayEquals(new float[] {4, 8}, y, 0);
    }

    @Test
    public void aLaunchOnBuffersMakesNoGarbage() {
        assumeFalse(onJvm());
        GpuBuffer<float[]> sum = scope.upload(y);
        Object[] arguments = {1f, scope.upload(x), sum};
        GpuPreparedLauncher launcher = JavaToGpu.prepare(Kernels.class, "saxpy", arguments);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long garbage = 0;
        for (int round = 0; round < 2; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 50; i++) {
                launcher.submit();
                launcher.run();
                launcher.invoke(arguments);
            }
            garbage = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertEquals(0, garbage);
        assertArrayEquals(new float[] {300, 600}, sum.toArray(), 0);
    }
}
