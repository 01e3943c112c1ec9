package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeFalse;

import host.generated.Kernels_addTwice_GpuLauncher;
import host.generated.Kernels_gather_GpuLauncher;
import host.generated.Kernels_swap_GpuLauncher;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import jtg.api.GpuPreparedLauncher;
import jtg.api.GpuScope;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuEvent;
import jtg.runtime.GpuGeneratedLauncher;
import jtg.runtime.GpuGeneratedLauncherInvoker;
import jtg.runtime.GpuRecording;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import org.junit.Test;

/** Device buffers, direct ByteBuffers, and the queue. */
public final class BufferTest extends OnEachBackend {
    private final GpuGeneratedLauncher addTwice = GpuGeneratedLauncherInvoker.launcher(Kernels.class, "addTwice");

    @Test
    public void buffersAndSlicesStandForArrays() {
        try (GpuBuffer<int[]> from = scope.upload(new int[] {1, 2, 3, 4});
                GpuBuffer<int[]> to = scope.allocate(int[].class, 4)) {
            Kernels_addTwice_GpuLauncher.invoke(from, to);
            Kernels_addTwice_GpuLauncher.invoke(from.slice(0, 2), to.slice(1, 3).slice(1, 2));
            assertArrayEquals(new int[] {2, 4, 8, 12}, to.toArray());
            to.slice(0, 1).write(new int[] {9});
            from.slice(1, 2).copyFrom(to.slice(0, 2));
            assertArrayEquals(new int[] {1, 9, 4, 4}, from.toArray());
            assertArrayEquals(new int[0], from.slice(4, 0).toArray());
            int[] mixed = new int[4];
            Kernels_addTwice_GpuLauncher.invoke(from, mixed);
            assertArrayEquals(new int[] {2, 18, 8, 8}, mixed);
            Kernels_addTwice_GpuLauncher.prepare(mixed, from).run();
            assertArrayEquals(new int[] {5, 45, 20, 20}, from.toArray());
        }
    }

    @Test
    public void aBufferLargerThanOneCopyArrivesWhole() {
        int[] values = IntStream.range(0, 5_000_001).toArray();
        try (GpuBuffer<int[]> buffer = scope.upload(values)) {
            assertArrayEquals(IntStream.range(1, values.length).toArray(),
                    buffer.slice(1, values.length - 1).toArray());
        }
    }

    @Test
    public void buffersHoldStructsBeforeAndAfterAKernelTakesThem() {
        Kernels.Pair[] pairs =
                IntStream.range(0, 10_000).mapToObj(i -> new Kernels.Pair(i, -1)).toArray(Kernels.Pair[]::new);
        try (GpuBuffer<Kernels.Pair[]> buffer = scope.upload(pairs);
                GpuBuffer<Kernels.Pair[]> other = scope.allocate(Kernels.Pair[].class, 2)) {
            assertArrayEquals(pairs, buffer.toArray());
            assertEquals(new Kernels.Pair(0, 0), other.toArray()[1]);
            Kernels_swap_GpuLauncher.invoke(buffer.slice(9_999, 1));
            assertEquals(new Kernels.Pair(-1, 9_999), buffer.toArray()[9_999]);
            other.copyFrom(buffer.slice(9_998, 2));
            assertArrayEquals(new Kernels.Pair[] {new Kernels.Pair(9_998, -1), new Kernels.Pair(-1, 9_999)},
                    other.toArray());
        }
    }

    @Test
    public void misuseOfABufferIsRefused() {
        GpuBuffer<int[]> buffer = scope.allocate(int[].class, 4);
        assertRefused("buffer-shape-mismatch", () -> buffer.read(new int[3]));
        assertRefused("buffer-shape-mismatch", () -> buffer.write((int[]) null));
        assertRefused("buffer-shape-mismatch", () -> buffer.copyFrom(null));
        assertRefused("buffer-slice-out-of-bounds", () -> buffer.slice(2, 3));
        assertRefused("buffer-slice-out-of-bounds", () -> buffer.slice(-1, 1));
        assertRefused("buffer-copy-overlaps", () -> buffer.slice(0, 2).copyFrom(buffer.slice(1, 2)));
        assertRefused("array-too-short", () -> scope.allocate(int[].class, -1));
        assertRefused("argument-null", () -> scope.upload((int[]) null));
        assertRefused("argument-type-mismatch", () -> scope.upload("text"));
        assertRefused("argument-type-mismatch", () -> scope.upload(new String[1]));
        assertRefused("argument-type-mismatch", () -> addTwice.invoke(buffer, scope.allocate(float[].class, 4)));

        GpuBuffer<int[]> slice = buffer.slice(0, 4);
        GpuPreparedLauncher launcher = addTwice.prepare(slice, slice);
        buffer.slice(0, 1).close();
        launcher.submit();
        buffer.close();
        buffer.close();
        assertRefused("buffer-closed", launcher::submit);
        assertRefused("buffer-closed", slice::toArray);
    }

    @Test
    public void whatAScopeMadeEndsWithIt() {
        GpuBuffer<int[]> buffer;
        GpuPreparedLauncher launcher;
        GpuRecording recording;
        GpuEvent event;
        ByteBuffer pinned;
        GpuBuffer<int[]> outer = scope.allocate(int[].class, 1);
        try (GpuScope inner = ownScope()) {
            buffer = inner.allocate(int[].class, 1);
            launcher = addTwice.prepare(buffer, buffer);
            recording = inner.record(launcher);
            event = inner.mark();
            pinned = inner.allocatePinned(8).slice(4, 4);
            assertRefused("buffer-of-other-context", () -> addTwice.invoke(outer, outer));
            assertRefused("launch-of-other-context", () -> scope.record(launcher));
        }
        assertRefused("scope-closed", buffer::toArray);
        assertRefused("scope-closed", launcher::run);
        assertRefused("scope-closed", recording::run);
        assertRefused("scope-closed", event::await);
        buffer.close();
        launcher.close();
        recording.close();
        System.gc();
        assertEquals(5, pinned.putInt(0, 5).getInt(0));
    }

    @Test
    public void directByteBuffersStandForArrays() {
        ByteBuffer from =
                ByteBuffer.allocateDirect(12).order(ByteOrder.nativeOrder()).putInt(7).putInt(1).putInt(2).position(4);
        ByteBuffer to = scope.allocatePinned(12).limit(8);
        addTwice.invoke(from.asReadOnlyBuffer().order(ByteOrder.nativeOrder()), to);
        assertArrayEquals(new int[] {2, 4, 0}, new int[] {to.getInt(0), to.getInt(4), to.limit(12).getInt(8)});

        assertRefused("argument-not-writable",
                () -> addTwice.invoke(from, from.asReadOnlyBuffer().order(ByteOrder.nativeOrder())));
        assertRefused("argument-not-direct", () -> addTwice.invoke(from, ByteBuffer.allocate(8)));
        assertRefused("argument-byte-order", () -> addTwice.invoke(from, ByteBuffer.allocateDirect(8)));
        assertRefused("argument-type-mismatch", () -> addTwice.invoke(from, scope.allocatePinned(7)));
        addTwice.invoke(scope.allocatePinned(0), scope.allocatePinned(0));
    }

    @Test
    public void aMisalignedByteBufferIsRefused() {
        assumeFalse(onJvm());
        assertRefused("argument-misaligned", () -> addTwice.invoke(new int[1], scope.allocatePinned(5).position(1)));
    }

    @Test
    public void submittedLaunchesRunInOrder() {
        GpuBuffer<int[]> one = scope.upload(new int[] {1});
        GpuBuffer<int[]> sum = scope.allocate(int[].class, 1);
        GpuPreparedLauncher launcher = addTwice.prepare(one, sum);
        launcher.submit();
        launcher.submit(sum, sum);
        GpuEvent event = scope.mark();
        event.await();
        assertTrue(event.isDone());
        assertArrayEquals(new int[] {8}, sum.toArray());
        assertRefused("submit-needs-buffers", () -> launcher.submit(new int[1], sum));
    }

    @Test
    public void theTimerWaitsForItsWorkAndPassesOnWhatThatThrows() {
        GpuBuffer<int[]> sum = scope.upload(new int[] {1});
        GpuPreparedLauncher launcher = addTwice.prepare(sum, sum);
        long start = System.nanoTime();
        long nanos = scope.time(launcher::submit).toNanos();
        assertTrue(nanos + " ns", nanos > 0 && nanos <= System.nanoTime() - start);
        assertThrows(ArithmeticException.class, () -> scope.time(() -> Math.toIntExact(1L << 40)));
        assertThrows(IllegalStateException.class, () -> scope.time(scope::close));
        GpuBuffer<int[]> bad = scope.upload(new int[] {3});
        GpuPreparedLauncher faulty = Kernels_gather_GpuLauncher.prepare(bad, bad, scope.allocate(int[].class, 1));
        assertThrows(GpuRuntimeKernelExecutionException.class, () -> scope.time(faulty::submit));
        assertArrayEquals(new int[] {4}, sum.toArray());
    }

    @Test(timeout = 60_000)
    public void timedWorkMayWaitForOtherThreads() {
        GpuBuffer<int[]> sum = scope.upload(new int[] {1});
        GpuPreparedLauncher launcher = addTwice.prepare(sum, sum);
        scope.time(() -> {
            launcher.invokeAsync(sum, sum).join();
            CompletableFuture.runAsync(launcher::submit).join();
            scope.time(launcher::submit);
        });
        assertArrayEquals(new int[] {64}, sum.toArray());
    }

    @Test
    public void aRecordingKeepsItsArguments() {
        GpuBuffer<int[]> one = scope.upload(new int[] {1});
        GpuBuffer<int[]> sum = scope.allocate(int[].class, 1);
        GpuPreparedLauncher add = addTwice.prepare(one, sum);
        GpuRecording recording = scope.record(add, addTwice.prepare(sum, sum));
        assertArrayEquals(new int[] {0}, sum.toArray());
        add.submit(sum, one);
        recording.submit();
        recording.run();
        assertArrayEquals(new int[] {40}, sum.toArray());
        recording.close();
        assertRefused("recording-closed", recording::submit);
    }

    @Test
    public void onlyADeviceReplaysARecordingWhoseBufferIsClosed() {
        GpuBuffer<int[]> one = scope.upload(new int[] {1});
        GpuBuffer<int[]> sum = scope.allocate(int[].class, 1);
        GpuRecording recording = scope.record(addTwice.prepare(one, sum));
        one.close();
        if (onJvm()) {
            assertRefused("buffer-closed", recording::run);
        } else {
            recording.run();
            assertArrayEquals(new int[] {2}, sum.toArray());
        }
    }

    @Test
    public void aSubmittedFaultComesAtTheNextWait() {
        GpuBuffer<int[]> bad = scope.upload(new int[] {3});
        GpuPreparedLauncher launcher = Kernels_gather_GpuLauncher.prepare(bad, bad, scope.allocate(int[].class, 1));
        for (Runnable wait : new Runnable[] {scope::finish, bad::toArray, () -> scope.mark().await(), scope::close}) {
            launcher.submit();
            StackTraceElement top =
                    assertThrows(GpuRuntimeKernelExecutionException.class, wait::run).getStackTrace()[0];
            assertEquals(Kernels.ELEMENT_LINE, top.getLineNumber());
        }
        assertTrue(scope.closed());
    }
}
