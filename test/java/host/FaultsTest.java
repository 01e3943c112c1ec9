package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeFalse;

import host.generated.Kernels_addTwice_GpuLauncher;
import host.generated.Kernels_gather_GpuLauncher;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtg.api.GpuPreparedLauncher;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuEvent;
import jtg.runtime.GpuRecording;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import org.junit.Test;
import org.junit.function.ThrowingRunnable;

/** Which thread hears of a queued launch's fault. */
public final class FaultsTest extends OnEachBackend {
    private static CompletableFuture<Void> start(Runnable work) {
        return CompletableFuture.runAsync(work, task -> new Thread(task).start());
    }

    private static void elsewhere(Runnable work) {
        start(work).join();
    }

    /** It stores 7 if the index is 0, and else faults. */
    private GpuPreparedLauncher gather(int index, GpuBuffer<int[]> out) {
        return Kernels_gather_GpuLauncher.prepare(scope.upload(new int[] {7}), scope.upload(new int[] {index}), out);
    }

    private GpuBuffer<int[]> ints(int length) {
        return scope.allocate(int[].class, length);
    }

    private static void assertFault(int index, ThrowingRunnable call) {
        assertFault("index-out-of-bounds", index, call);
    }

    private static void assertFault(String blocker, int index, ThrowingRunnable call) {
        GpuRuntimeKernelExecutionException fault = assertThrows(GpuRuntimeKernelExecutionException.class, call);
        assertEquals(List.of(blocker, index), List.of(fault.blocker(), indexIn(fault)));
    }

    private static int indexIn(Throwable fault) {
        String summary = ((GpuRuntimeKernelExecutionException) fault).summary();
        return Integer.parseInt(summary.replaceFirst(".*[Ii]ndex (\\d+) .*", "$1"));
    }

    @Test
    public void noCallOfAnotherThreadGetsIt() {
        GpuPreparedLauncher bad = gather(3, ints(1));
        for (Runnable queue : List.<Runnable>of(bad::submit, scope.record(bad)::submit)) {
            queue.run();
            GpuEvent mark = scope.mark();
            elsewhere(() -> {
                int[] out = {0};
                Kernels.gather(new int[] {5}, new int[] {0}, out);
                assertEquals(5, out[0]);
                GpuBuffer<int[]> own = ints(1);
                scope.record(gather(0, own)).run();
                scope.mark().await();
                mark.await();
                scope.finish();
                assertEquals(7, own.toArray()[0]);
            });
            assertFault(3, mark::await);
            scope.finish();
        }
    }

    @Test
    public void threadsThatShareAKernelEachGetTheirOwn() {
        CompletableFuture.allOf(IntStream.range(0, 4).mapToObj(id -> start(() -> {
            GpuBuffer<int[]> out = ints(1);
            GpuPreparedLauncher launcher = gather(id % 2 * id, out);
            GpuRecording recording = scope.record(launcher);
            for (int round = 0; round < 3; round++) {
                for (int i = 0; i < 25; i++) {
                    (i % 2 == 0 ? (Runnable) launcher::submit : (Runnable) recording::submit).run();
                    Thread.yield();
                }
                if (id % 2 == 1) {
                    assertFault(id, scope::finish);
                } else {
                    assertEquals(7, out.toArray()[0]);
                }
            }
        })).toArray(CompletableFuture<?>[]::new)).join();
    }

    @Test
    public void closingReportsWhatNoThreadWaitedFor() {
        GpuScope own = ownScope();
        GpuPreparedLauncher launcher = Kernels_gather_GpuLauncher.prepare(new int[1], new int[1], new int[1]);
        // More threads than the runtime has copies of a fault record.
        for (int index = 1; index <= 40; index++) {
            Object[] arguments = {own.upload(new int[1]), own.upload(new int[] {index}), own.upload(new int[1])};
            elsewhere(() -> launcher.submit(arguments));
        }
        own.finish();
        Throwable first = assertThrows(GpuRuntimeKernelExecutionException.class, own::close);
        Set<Integer> indices = Stream.concat(Stream.of(first), Stream.of(first.getSuppressed()))
                .map(FaultsTest::indexIn).collect(Collectors.toSet());
        assertEquals(IntStream.rangeClosed(1, 40).boxed().collect(Collectors.toSet()), indices);
        assertTrue(own.closed());
    }

    @Test
    public void onlyTheLastScopeOfASharedCacheReportsOtherThreadsFaults() {
        assumeFalse(onJvm());
        elsewhere(gather(3, ints(1))::submit);
        elsewhere(() -> JavaToGpu.useSharedCache(options()).close());
        assertFault(3, scope::close);
    }

    @Test
    public void whatAFaultSpoilsIsNotReadInSilence() {
        GpuBuffer<int[]> both = scope.upload(new int[] {1, 2});
        GpuBuffer<int[]> spoiled = both.slice(0, 1);
        GpuBuffer<int[]> derived = ints(1);
        GpuBuffer<int[]> copied = ints(1);
        gather(3, spoiled).submit();
        Kernels_addTwice_GpuLauncher.prepare(spoiled, derived).submit();
        copied.copyFrom(derived);
        for (int round = 0; round < 2; round++) {
            elsewhere(() -> assertFault("input-spoiled", 3,
                    () -> Kernels_addTwice_GpuLauncher.invoke(copied, ints(1))));
            for (GpuBuffer<int[]> buffer : List.of(both, derived, copied)) {
                elsewhere(() -> assertFault("input-spoiled", 3, buffer::toArray));
            }
            elsewhere(() -> assertEquals(2, both.slice(1, 1).toArray()[0]));
            if (round == 0) {
                assertFault(3, scope::finish);
            }
        }
        gather(0, spoiled).run();
        elsewhere(() -> derived.write(new int[] {9}));
        elsewhere(() -> {
            assertArrayEquals(new int[] {7, 2}, both.toArray());
            assertEquals(9, derived.toArray()[0]);
        });
    }

    @Test
    public void aFutureGetsOnlyItsOwnFault() {
        GpuPreparedLauncher launcher = gather(3, ints(1));
        launcher.submit();
        int[] out = {0};
        launcher.invokeAsync(new int[] {5}, new int[] {0}, out).join();
        assertEquals(5, out[0]);
        CompletableFuture<Void> failing = launcher.invokeAsync(new int[1], new int[] {4}, out);
        assertEquals(4, indexIn(assertThrows(CompletionException.class, failing::join).getCause()));
        assertFault(3, scope::finish);
    }
}
