package host;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import host.generated.Kernels_gather_GpuLauncher;
import host.generated.Kernels_saxpy_GpuLauncher;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuDeviceClassTarget;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuGeneratedLauncherInvoker;
import jtg.runtime.GpuRuntimeBackendPolicy;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeDeviceOverride;
import jtg.runtime.GpuRuntimeDevicePolicy;
import jtg.runtime.GpuRuntimeExtensionException;
import jtg.runtime.GpuRuntimeInvocationException;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import jtg.runtime.GpuRuntimeLifecycleEvent;
import jtg.runtime.GpuRuntimeLifecycleEventKind;
import jtg.runtime.GpuRuntimeLifecycleService;
import jtg.runtime.GpuRuntimeLogLevel;
import jtg.runtime.GpuRuntimeLogRecord;
import jtg.runtime.GpuRuntimeLogService;
import jtg.runtime.GpuRuntimeReceipt;
import jtg.runtime.GpuRuntimeSelection;
import jtg.runtime.GpuRuntimeStage;
import jtg.runtime.GpuRuntimeWorkloadHints;
import jtg.runtime.GpuRuntimeWorkloadHints.Intensity;
import org.junit.After;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** That each option and service reaches the runtime's selection. It needs an OpenCL and a Vulkan device. */
public final class SelectionTest {
    private static final GpuRuntimeBackendPolicy IN_ORDER =
            GpuRuntimeBackendPolicy.inOrder(GpuBackendTarget.OPENCL, GpuBackendTarget.VULKAN);
    private static final GpuRuntimeCompileOptions BOTH =
            GpuRuntimeCompileOptions.defaults().withBackendPolicy(IN_ORDER);
    private static final List<Object> HEARD = new ArrayList<>();

    @Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final GpuDevice openCl = firstOf("opencl");
    private final GpuDevice vulkan = firstOf("vulkan");

    public static final class Observer implements GpuRuntimeLogService, GpuRuntimeLifecycleService {
        @Override
        public void log(Level level, String line) {
            HEARD.add(level + " " + line);
        }

        @Override
        public void onReceipt(GpuRuntimeReceipt receipt) {
            HEARD.add(receipt);
        }
    }

    /** As one is written for JavaToGpu. */
    public static final class PortedObserver implements GpuRuntimeLogService, GpuRuntimeLifecycleService {
        @Override
        public void log(GpuRuntimeLogRecord record) {
            HEARD.add(record);
        }

        @Override
        public void onRuntimeLifecycleEvent(GpuRuntimeLifecycleEvent event) {
            HEARD.add(event);
        }
    }

    public static final class Meddler implements GpuRuntimeLifecycleService {
        @Override
        public void onReceipt(GpuRuntimeReceipt receipt) {
            try {
                JavaToGpu.shutdownSharedCache();
            } catch (GpuRuntimeInvocationException refusal) {
                HEARD.add(refusal.blocker());
                throw refusal;
            }
        }
    }

    /** It rejects OpenCL for a kernel, and otherwise gives Vulkan the hinted number of items as points. */
    public static final class Policy implements GpuRuntimeDevicePolicy {
        @Override
        public Advice advise(GpuDevice device, Optional<String> kernel, GpuRuntimeWorkloadHints hints) {
            HEARD.add(hints);
            if (device.backend().equals("vulkan")) {
                return new Advice(false, (int) hints.itemCount(), "liked", Map.of("seen", "yes"), List.of("odd"));
            }
            return kernel.map(name -> Advice.reject("not for " + name + " é")).orElse(Advice.NEUTRAL);
        }
    }

    private static GpuDevice firstOf(String backend) {
        return JavaToGpu.devices().stream().filter(device -> device.backend().equals(backend)).findFirst()
                .orElseThrow();
    }

    private static GpuDevice winner(GpuRuntimeCompileOptions options) {
        return JavaToGpu.explainStandardBackendAndDevice(options).winner().map(GpuRuntimeSelection.Candidate::device)
                .orElse(null);
    }

    private void provide(Class<?> service, String... providers) throws IOException {
        Path root = folder.getRoot().toPath();
        Files.write(Files.createDirectories(root.resolve("META-INF/services")).resolve(service.getName()),
                List.of(providers));
        Thread.currentThread().setContextClassLoader(new URLClassLoader(new URL[] {root.toUri().toURL()}, loader));
    }

    private static <T> Stream<T> heard(Class<T> type) {
        return HEARD.stream().filter(type::isInstance).map(type::cast);
    }

    @After
    public void forgetServices() {
        Thread.currentThread().setContextClassLoader(loader);
        HEARD.clear();
    }

    @Test
    public void theExplanationIsOfTheDeviceThatOpens() {
        GpuRuntimeSelection selection = JavaToGpu.explainStandardBackendAndDevice();
        try (GpuScope scope = JavaToGpu.useStandardBackendAndDevice()) {
            GpuDevice device = scope.device().orElseThrow();
            assertEquals(device, selection.winner().orElseThrow().device());
            assertTrue(selection.text().contains(device.id()) && selection.json().startsWith("{"));
            assertTrue(device.maxGroupSize() >= 64 && device.features().contains("subgroups"));
        }
        assertNotEquals("", selection.candidates().get(1).reason());
    }

    @Test
    public void overridesAndPreferencesChoose() {
        assertEquals(openCl, winner(BOTH));
        assertEquals(vulkan, winner(BOTH.withDeviceOverride(GpuRuntimeDeviceOverride.byDeviceId(vulkan.id()))));
        assertEquals(vulkan, winner(BOTH.withDeviceOverride(GpuRuntimeDeviceOverride.byLabel(vulkan.label()))));
        assertEquals(openCl, winner(BOTH.withDeviceOverride(GpuRuntimeDeviceOverride.byVendor(openCl.vendor()))));
        assertEquals(openCl,
                winner(BOTH.withDeviceOverride(GpuRuntimeDeviceOverride.byDeviceClass(openCl.deviceClass()))));
        assertEquals(null,
                winner(BOTH.withDeviceOverride(GpuRuntimeDeviceOverride.byDeviceClass(GpuDeviceClassTarget.UNKNOWN))));
        assertEquals(vulkan, winner(BOTH.preferDeviceId(vulkan.id())));
        assertEquals(vulkan, winner(BOTH.preferDeviceLabel(vulkan.label())));
        assertEquals(openCl, winner(BOTH.preferDeviceVendor("nobody").preferDeviceClass(GpuDeviceClassTarget.UNKNOWN)));
        assertEquals(vulkan, winner(BOTH.excludeDeviceLabel("opencl:")));
        assertNotEquals(openCl, winner(BOTH.excludeDeviceId(openCl.id())));
        assertNotEquals(openCl, winner(BOTH.excludeDeviceVendor(openCl.vendor())));
        assertNotEquals(openCl, winner(BOTH.excludeDeviceClass(openCl.deviceClass())));
    }

    @Test
    public void filtersSeeEveryFactOfADevice() {
        GpuRuntimeCompileOptions options = BOTH.withDeviceFilter(device -> !device.backend().equals("opencl"));
        assertEquals(vulkan, winner(options));
        assertEquals(null, winner(options.withDeviceFilter(device -> !device.backend().equals("vulkan"))));
        assertEquals(openCl, winner(BOTH.withDeviceFilter(openCl::equals)));
        assertTrue(openCl.toString(), openCl.nativeHandle() != 0 && openCl.workItemDimensions() >= 3
                && openCl.constantMemoryBytes() >= 65536 && openCl.preferredFloatVectorWidth() >= 1
                && openCl.maxGroupShape().get(0) >= 64 && openCl.maxGroupCount().get(2) == 65535);
        assertThrows(ArithmeticException.class, () -> winner(BOTH.withDeviceFilter(device -> {
            throw new ArithmeticException();
        })));
    }

    @Test
    public void aBackendPolicyOrdersAndRequires() {
        assertEquals(vulkan, winner(BOTH.withBackendPolicy(
                GpuRuntimeBackendPolicy.inOrder(GpuBackendTarget.VULKAN, GpuBackendTarget.OPENCL))));
        assertEquals(null, winner(BOTH.withBackendPolicy(IN_ORDER.requiringFormats("ptx"))));
        assertEquals(null, winner(BOTH.withBackendPolicy(IN_ORDER.requiringCapabilities("telepathy"))));
    }

    @Test
    public void aDevicePolicyHearsTheHintsAndScoresOrRejects() throws IOException {
        provide(GpuRuntimeDevicePolicy.class, Policy.class.getName());
        GpuRuntimeWorkloadHints hints = GpuRuntimeWorkloadHints.ofItems(100_000, 64)
                .withIntensity(Intensity.LOW, Intensity.HIGH).welcoming(List.of("ptx"), List.of("fp64"));
        assertEquals(openCl, winner(BOTH.withWorkloadHints(hints)));
        assertEquals(hints, HEARD.get(0));
        assertEquals(vulkan, winner(BOTH.withWorkloadHints(hints).withBackendPolicy(IN_ORDER.rankedByScore())));

        GpuRuntimeSelection forKernel = GpuGeneratedLauncherInvoker.launcher(Kernels.class, "saxpy").explain(BOTH);
        assertEquals(vulkan, forKernel.winner().orElseThrow().device());
        assertTrue(forKernel.text(), forKernel.text().contains("not for host.Kernels.saxpy é"));
        assertTrue(forKernel.json(), forKernel.json().contains("seen") && forKernel.json().contains("\"odd\""));
    }

    @Test
    public void servicesHearEveryStageAndCannotSpoilALaunch() throws IOException {
        provide(GpuRuntimeLogService.class, Observer.class.getName());
        provide(GpuRuntimeLifecycleService.class, Meddler.class.getName(), Observer.class.getName());
        float[] y = {1};
        try (GpuScope scope = JavaToGpu.useOpenCl()) {
            Kernels.saxpy(2, y, y);
            assertEquals(openCl, scope.device().orElseThrow());
        }
        assertEquals(3, y[0], 0);
        List<GpuRuntimeReceipt> receipts = heard(GpuRuntimeReceipt.class).toList();
        assertEquals(List.of(GpuRuntimeStage.values()),
                receipts.stream().map(GpuRuntimeReceipt::stage).distinct().toList());
        GpuRuntimeReceipt invoke =
                receipts.stream().filter(each -> each.stage() == GpuRuntimeStage.INVOKE).findAny().orElseThrow();
        assertEquals(List.of(GpuRuntimeReceipt.Status.SUCCEEDED, "opencl", "host.Kernels.saxpy"),
                List.of(invoke.status(), invoke.backend(), invoke.fields().get("runtime.kernel.name")));
        assertTrue(HEARD.stream().anyMatch(heard -> heard.toString().matches("(?s)INFO .*INVOKE.*")));
        assertTrue(HEARD.contains("call-from-service"));
    }

    @Test
    public void servicesHearRecordsAndEvents() throws IOException {
        provide(GpuRuntimeLogService.class, PortedObserver.class.getName());
        provide(GpuRuntimeLifecycleService.class, PortedObserver.class.getName());
        int[] bad = {3};
        try (GpuScope scope = JavaToGpu.useOpenCl()) {
            assertThrows(GpuRuntimeKernelExecutionException.class, () -> Kernels.gather(bad, bad, new int[1]));
            scope.finish();
        }
        GpuRuntimeLogRecord failure = heard(GpuRuntimeLogRecord.class)
                .filter(record -> record.level() == GpuRuntimeLogLevel.ERROR).findAny().orElseThrow();
        assertTrue(failure.message(), failure.message().contains("index 3 is out of bounds"));
        assertEquals("index-out-of-bounds", ((GpuRuntimeKernelExecutionException) failure.throwable()).blocker());
        assertEquals("host.Kernels.gather", failure.fields().get("runtime.kernel.name"));

        assertEquals(List.of(GpuRuntimeLifecycleEventKind.values()),
                heard(GpuRuntimeLifecycleEvent.class).map(GpuRuntimeLifecycleEvent::kind).distinct().toList());
        GpuRuntimeLifecycleEvent queued = heard(GpuRuntimeLifecycleEvent.class)
                .filter(event -> event.kind() == GpuRuntimeLifecycleEventKind.INVOCATION_STARTED).findAny()
                .orElseThrow();
        assertEquals(List.of(GpuBackendTarget.OPENCL, Kernels_gather_GpuLauncher.KERNEL_RESOURCE),
                List.of(queued.backendTarget(), queued.kernelResource()));
    }

    @Test
    public void optionsThatAreMadeForEachCallShareAContextThatTheTimerSees() throws IOException {
        provide(GpuRuntimeLifecycleService.class, Observer.class.getName());
        float[] y = {1};
        try (GpuScope scope = JavaToGpu.useOpenCl()) {
            for (String name : List.of("opencl", "OpenCL", "OPENCL")) {
                GpuRuntimeCompileOptions own = GpuRuntimeCompileOptions.defaults()
                        .withDeviceFilter(device -> device.backend().equalsIgnoreCase(name))
                        .withWorkloadHints(GpuRuntimeWorkloadHints.ofItems(name.hashCode() & 255, 0));
                assertNotEquals(Duration.ZERO,
                        scope.time(() -> Kernels_saxpy_GpuLauncher.invokeWithCompileOptions(own, 1, y, y)));
            }
        }
        assertEquals(8, y[0], 0);
        assertEquals(2, heard(GpuRuntimeReceipt.class).filter(each -> each.stage() == GpuRuntimeStage.CLOSE).count());
    }

    @Test
    public void aServiceThatCannotLoadIsNamed() throws IOException {
        provide(GpuRuntimeLogService.class, "no.Such");
        assertTrue(assertThrows(GpuRuntimeExtensionException.class, JavaToGpu::useOpenCl).summary()
                .contains("no.Such"));
    }
}
