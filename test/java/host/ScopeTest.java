package host;

import static host.OnEachBackend.assertRefused;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import host.generated.Kernels_addTwice_GpuLauncher;
import host.generated.Kernels_saxpy_GpuLauncher;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuPreparedLauncher;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeCompileOptionsException;
import jtg.runtime.GpuRuntimeDeviceOverride;
import jtg.runtime.GpuRuntimeDeviceSelectionException;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Opening, nesting and closing scopes, and the options of a scope and of a call. */
public final class ScopeTest {
    private static final GpuRuntimeCompileOptions OPENCL = GpuRuntimeCompileOptions.defaults(GpuBackendTarget.OPENCL);
    private static final GpuRuntimeCompileOptions NO_DEVICE =
            OPENCL.withDeviceOverride(GpuRuntimeDeviceOverride.byVendor("nobody"));

    @Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    private final float[] x = {1};
    private final float[] y = {0};

    @Test
    public void outsideAScopeOnlyALaunchWithItsOwnRuns() {
        assertThrows(UnsupportedOperationException.class, () -> Kernels.saxpy(1, x, y));
        Kernels_saxpy_GpuLauncher.invokeWithStandardBackendAndDevice(2, x, y);
        Kernels_saxpy_GpuLauncher.invokeWithGlobalWorkSizeAndStandardBackendAndDevice(1, OPENCL, 3, x, y);
        assertEquals(5, y[0], 0);
        assertThrows(UnsupportedOperationException.class, () -> Kernels.saxpy(1, x, y));
    }

    @Test
    public void scopesCloseInnermostFirst() {
        try (GpuScope outer = JavaToGpu.useOpenCl()) {
            GpuBuffer<int[]> buffer = outer.upload(new int[] {1});
            try (GpuScope inner = JavaToGpu.useJvm()) {
                assertTrue(inner.device().isEmpty());
                assertThrows(IllegalStateException.class, outer::close);
                assertFalse(outer.closed());
            }
            Kernels_addTwice_GpuLauncher.invoke(buffer, buffer);
            assertEquals("opencl", outer.device().orElseThrow().backend());
            assertTrue(outer.ownsRuntime());
            assertArrayEquals(new int[] {4}, buffer.toArray());
        }
    }

    private static <T> T elsewhere(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start()).join();
    }

    @Test
    public void aThreadWithoutAScopeBorrowsTheOldestOrThatOfItsBuffer() {
        try (GpuScope outer = JavaToGpu.useOpenClSharedCache()) {
            GpuPreparedLauncher launcher;
            try (GpuScope inner = JavaToGpu.useJvm(); GpuScope others = elsewhere(JavaToGpu::useJvm)) {
                launcher = elsewhere(() -> Kernels_saxpy_GpuLauncher.prepare(1, x, y));
                for (GpuScope scope : List.of(outer, inner, others)) {
                    GpuBuffer<int[]> buffer = scope.upload(new int[] {1});
                    elsewhere(() -> Kernels_addTwice_GpuLauncher.prepare(buffer, buffer)).run();
                    assertEquals(4, buffer.toArray()[0]);
                }
            }
            launcher.run();
            assertEquals(1, y[0], 0);
        }
    }

    @Test
    public void aBorrowedCallOutlastsTheClosingOfItsScope() {
        AtomicReference<GpuScope> oldest = new AtomicReference<>(elsewhere(JavaToGpu::useJvm));
        CompletableFuture<Void> relay = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 500; i++) {
                oldest.getAndSet(elsewhere(JavaToGpu::useJvm)).close();
            }
        });
        int calls = 0;
        try {
            for (; !relay.isDone(); calls++) {
                Kernels.saxpy(1, x, y);
            }
        } finally {
            relay.join();
            oldest.get().close();
        }
        assertEquals(calls, y[0], 0);
    }

    /** A whole call spends too little of its time on the search to be interrupted there, so this repeats only that. */
    @Test
    public void theSearchForAScopeFindsOneWhileScopesReplaceEachOther() throws Exception {
        Method search = Class.forName("jtg.internal.scope.Scope").getDeclaredMethod("toBorrow", Object[].class);
        search.setAccessible(true);
        List<ExecutorService> openers = Stream.generate(Executors::newSingleThreadExecutor).limit(2).toList();
        ExecutorService searchers = Executors.newCachedThreadPool();
        AtomicBoolean done = new AtomicBoolean();
        Callable<Integer> countMisses = () -> {
            int misses = 0;
            while (!done.get()) {
                misses += search.invoke(null, (Object) new Object[0]) == null ? 1 : 0;
            }
            return misses;
        };
        GpuScope open = openers.get(0).submit(JavaToGpu::useJvm).get();
        try {
            List<Future<Integer>> counts = Stream.generate(() -> searchers.submit(countMisses)).limit(4).toList();
            for (int i = 1; i <= 10_000; i++) {
                GpuScope replaced = open;
                open = openers.get(i % 2).submit(JavaToGpu::useJvm).get();
                replaced.close();
            }
            done.set(true);
            for (Future<Integer> misses : counts) {
                assertEquals(0, (int) misses.get());
            }
        } finally {
            done.set(true);
            open.close();
            searchers.shutdown();
            openers.forEach(ExecutorService::shutdown);
        }
    }

    @Test
    public void finishReportsALaunchWithOptionsOfItsOwn() {
        try (GpuScope scope = JavaToGpu.useOpenClSharedCache()) {
            JavaToGpu.prepareWithCompileOptions(Kernels.class, "gather", OPENCL.withJvmFallback(), new int[1],
                    new int[] {3}, new int[1]).withoutHostReadbackArguments(0, 1, 2).submit();
            assertThrows(GpuRuntimeKernelExecutionException.class, scope::finish);
        }
    }

    @Test
    public void theSharedCacheOutlastsItsScopes() throws IOException {
        Path journal = folder.getRoot().toPath().resolve("journal");
        for (int i = 0; i < 2; i++) {
            try (GpuScope scope = JavaToGpu.useSharedCache(OPENCL.withJournal(journal))) {
                assertFalse(scope.ownsRuntime());
                Kernels.saxpy(1, x, y);
            }
        }
        assertEquals(List.of(1L, 2L, 0L),
                List.of(count(journal, "COMPILE"), count(journal, "INVOKE"), count(journal, "CLOSE")));
        try (GpuScope scope = JavaToGpu.useOpenClSharedCache()) {
            JavaToGpu.shutdownOpenClSharedCache();
            assertRefused("scope-closed", scope::finish);
        }
        assertEquals(1, count(journal, "CLOSE"));
    }

    private static long count(Path journal, String stage) throws IOException {
        return Files.readAllLines(journal).stream().filter(line -> line.contains("\"stage\":\"" + stage + "\""))
                .count();
    }

    @Test
    public void aCallsOwnOptionsHold() throws IOException {
        Path journal = folder.getRoot().toPath().resolve("journal");
        Path dump = folder.getRoot().toPath().resolve("dump");
        try (GpuScope scope = JavaToGpu.useOpenCl()) {
            Kernels_saxpy_GpuLauncher.invokeWithCompileOptions(OPENCL.withJournal(journal).withDumpFolder(dump), 2, x,
                    y);
            assertThrows(GpuRuntimeDeviceSelectionException.class,
                    () -> Kernels_saxpy_GpuLauncher.invokeWithCompileOptions(NO_DEVICE, 2, x, y));
            JavaToGpu.prepareWithCompileOptions(Kernels.class, "saxpy", OPENCL, 1f, scope.upload(x), y).run();
        }
        assertEquals(3, y[0], 0);
        assertEquals(List.of(1L, 1L), List.of(count(journal, "INVOKE"), count(journal, "CLOSE")));
        assertTrue(Files.exists(dump.resolve("runtime-device-selection.properties")));
    }

    @Test
    public void theJvmStandsInOnlyWhenItIsAllowedTo() {
        assertEquals("JTG-RUNTIME-DEVICE-001", assertThrows(GpuRuntimeDeviceSelectionException.class,
                () -> JavaToGpu.useStandardBackendAndDevice(NO_DEVICE)).code());
        try (GpuScope scope = JavaToGpu.useStandardBackendAndDevice(NO_DEVICE.withJvmFallback())) {
            Kernels.saxpy(2, x, y);
            assertEquals("no-matching-device", scope.fallbackReason().orElseThrow().blocker());
        }
        assertEquals(2, y[0], 0);
        try (GpuScope scope = JavaToGpu.useStandardBackendAndDevice(OPENCL.withJvmFallback())) {
            assertTrue(scope.device().isPresent() && scope.fallbackReason().isEmpty());
        }
    }

    @Test
    public void optionsThatCannotBeKeptAreRefused() {
        assertEquals("build-flags-unsupported", refusalOf(
                new GpuRuntimeCompileOptions(GpuBackendTarget.OPENCL, List.of("-cl-fast-relaxed-math"), "off")));
        assertEquals("profile-unknown",
                refusalOf(new GpuRuntimeCompileOptions(GpuBackendTarget.OPENCL, List.of(), "turbo")));
        assertEquals("journal-unwritable", refusalOf(OPENCL.withJournal(folder.getRoot().toPath())));
        assertEquals("format-unknown",
                refusalOf(OPENCL.withBackendPolicy(OPENCL.backendPolicy().requiringFormats("elf"))));
        assertThrows(NullPointerException.class, () -> JavaToGpu.useStandardBackendAndDevice(null));
    }

    private static String refusalOf(GpuRuntimeCompileOptions options) {
        return assertThrows(GpuRuntimeCompileOptionsException.class,
                () -> JavaToGpu.useStandardBackendAndDevice(options))
                .blocker();
    }
}
