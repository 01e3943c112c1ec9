package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import host.generated.Kernels_addTwice_GpuLauncher;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import jtg.api.GpuPreparedLauncher;
import jtg.api.GpuScope;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuRuntimeInvocationException;
import org.junit.Test;

/** Many threads, the garbage collector, and closing things that are in use. */
public final class ThreadsTest extends OnEachBackend {
    private static final int THREADS = 6;

    private static CompletableFuture<Void> start(IntConsumer work) {
        return CompletableFuture.allOf(IntStream.range(0, THREADS)
                .mapToObj(id -> CompletableFuture.runAsync(() -> work.accept(id), task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new));
    }

    @Test
    public void threadsShareAScopeAndALauncher() {
        GpuPreparedLauncher shared = Kernels_addTwice_GpuLauncher.prepare(new int[1], new int[1]);
        start(id -> {
            int[] from = IntStream.generate(() -> id).limit(id + 1).toArray();
            int[] to = new int[from.length];
            for (int i = 0; i < 20; i++) {
                Kernels.addTwice(from, to);
                shared.invoke(scope.upload(from), to);
                if (i == 10) {
                    System.gc();
                }
            }
            assertArrayEquals(IntStream.of(from).map(value -> 80 * value).toArray(), to);
        }).join();
    }

    @Test
    public void threadsOpenScopesOfTheirOwn() {
        start(id -> {
            try (GpuScope own = ownScope()) {
                GpuBuffer<int[]> buffer = own.upload(new int[] {id});
                Kernels_addTwice_GpuLauncher.invoke(buffer, buffer);
                assertEquals(4 * id, buffer.toArray()[0]);
            }
        }).join();
    }

    @Test
    public void closingWhatIsInUseRefusesTheNextCall() throws InterruptedException {
        for (int victim = 0; victim < 3; victim++) {
            try (GpuScope own = ownScope()) {
                GpuBuffer<int[]> buffer = own.allocate(int[].class, 64);
                GpuPreparedLauncher launcher = Kernels_addTwice_GpuLauncher.prepare(buffer, buffer);
                CountDownLatch running = new CountDownLatch(THREADS);
                CompletableFuture<Void> users = start(id -> {
                    try {
                        for (boolean first = true; ; first = false) {
                            launcher.submit();
                            own.mark().await();
                            buffer.toArray();
                            if (first) {
                                running.countDown();
                            }
                        }
                    } catch (GpuRuntimeInvocationException refusal) {
                        assertTrue(refusal.blocker(), refusal.blocker().endsWith("-closed"));
                    } finally {
                        running.countDown();
                    }
                });
                running.await();
                List.<Runnable>of(buffer::close, launcher::close, own::close).get(victim).run();
                users.join();
            }
        }
    }
}
