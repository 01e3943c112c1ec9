package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import host.generated.Kernels_saxpy_GpuLauncher;
import java.util.List;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuBackendModuleFormat;
import jtg.runtime.GpuGeneratedLauncherInvoker;
import jtg.runtime.GpuGeneratedLauncherInvoker.GeneratedLauncher;
import jtg.runtime.GpuRuntime;
import jtg.runtime.GpuRuntimeBackendDeviceSelection;
import jtg.runtime.GpuRuntimeBackendPolicy;
import jtg.runtime.GpuRuntimeCapability;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeDeviceSelectionException;
import jtg.runtime.GpuRuntimeFeature;
import jtg.runtime.GpuRuntimeScope;
import jtg.runtime.GpuRuntimeSelectionResult;
import jtg.runtime.GpuRuntimeWorkloadHints;
import jtg.runtime.GpuRuntimeWorkloadHints.Intensity;
import jtg.runtime.GpuRuntimeWorkloadIntensity;
import org.junit.Test;

/** The host's classes that JavaToGpu's programs use, beside those of {@code jtg.api}. */
public final class PortedHostTest {
    private final float[] x = {1, 2};
    private final float[] y = {0, 0};

    private static String backendOf(GpuScope scope) {
        try (scope) {
            return scope.device().orElseThrow().backend();
        }
    }

    @Test
    public void theRuntimeOpensScopesAndLaunchesDescriptors() {
        try (GpuRuntimeScope scope = GpuRuntime.useOpenClSharedCache()) {
            assertFalse(scope.ownsRuntime());
            GpuRuntime.invoke(Kernels_saxpy_GpuLauncher.KERNEL_DESCRIPTOR, 1f, x, y);
            GpuRuntime.invoke(1, GpuGeneratedLauncherInvoker.descriptor(Kernels.class, "saxpy"), 10f, x, y);
        }
        assertArrayEquals(new float[] {11, 2}, y, 0);
        assertEquals("opencl", backendOf(GpuRuntime.useOpenCl()));
        assertEquals("opencl",
                backendOf(GpuRuntime.useStandardBackendAndDevice(GpuRuntimeCompileOptions.openCl(List.of(), "off"))));
    }

    @Test
    public void theInvokerFindsAKernelByItsNameAndArguments() {
        GeneratedLauncher saxpy = GpuGeneratedLauncherInvoker.launcher(Kernels.class, "saxpy");
        assertEquals(List.of(Kernels.class, "saxpy"), List.of(saxpy.ownerClass(), saxpy.methodName()));
        try (GpuScope scope = JavaToGpu.useJvm()) {
            int[] out = new int[3];
            GpuGeneratedLauncherInvoker.invoke(Kernels.Nested.class, "fill", 5, out);
            GpuGeneratedLauncherInvoker.invokeWithGlobalWorkSize(Kernels.Nested.class, "fill", 2, 6, out);
            GpuGeneratedLauncherInvoker.invokeWithConfig(Kernels.Nested.class, "fill", JavaToGpu.launch1D(1), 7, out);
            assertArrayEquals(new int[] {7, 6, 5}, out);
            assertEquals(6f, GpuGeneratedLauncherInvoker.invokeReturningFirstAs(
                    Float.class, Kernels.class, "saxpy", 2f, new float[] {3}), 0);
            scope.finish();
        }
    }

    @Test
    public void aCallWithPreflightNeedsNoScope() {
        GpuRuntimeCompileOptions options =
                GpuRuntimeCompileOptions.defaults(GpuBackendTarget.CPU).withBackendDevicePreflight();
        Kernels_saxpy_GpuLauncher.invokeWithCompileOptions(options, 2, x, y);
        assertThrows(UnsupportedOperationException.class, () ->
                Kernels_saxpy_GpuLauncher.invokeWithCompileOptions(options.withoutBackendDevicePreflight(), 2, x, y));
        try (GpuScope scope = JavaToGpu.useCpu()) {
            GpuGeneratedLauncherInvoker.invokeWithCompileOptions(
                    Kernels.class, "saxpy", options, 1f, scope.upload(x), y);
        }
        assertArrayEquals(new float[] {3, 6}, y, 0);
    }

    private static GpuRuntimeBackendPolicy.Builder openClThenVulkan() {
        return GpuRuntimeBackendPolicy.builder().preferOpenCl().prefer(GpuBackendTarget.VULKAN);
    }

    @Test
    public void aBuiltPolicyOrdersAndRequires() {
        assertEquals("opencl", backendOf(openClThenVulkan().requireFeature(GpuRuntimeFeature.IMAGES)
                .minimumApiVersion(GpuBackendTarget.OPENCL, 1, 2).minimumLocalMemoryBytes(1024).build().use()));
        assertEquals("vulkan", backendOf(
                GpuRuntime.use(openClThenVulkan().minimumApiVersion(GpuBackendTarget.OPENCL, 9, 0).build())));
        assertEquals("vulkan",
                backendOf(openClThenVulkan().excludeBackendTarget(GpuBackendTarget.OPENCL).build().use()));
        assertEquals("vulkan", backendOf(openClThenVulkan().forceBackendTarget(GpuBackendTarget.VULKAN).build().use()));

        GpuRuntimeSelectionResult none = openClThenVulkan().minimumMaxWorkGroupSize(1 << 30).build().trySelect();
        assertFalse(none.matched());
        assertTrue(none.failureSummary(), none.failureSummary().matches("no device matches; opencl:.*; vulkan:.*"));
        assertThrows(GpuRuntimeDeviceSelectionException.class, none::install);
    }

    @Test
    public void builtHintsAreThoseOfTheFactories() {
        assertEquals(
                GpuRuntimeWorkloadHints.ofItems(1000, 64).withIntensity(Intensity.LOW, Intensity.HIGH)
                        .welcoming(List.of("ptx"), List.of("fp64")),
                GpuRuntimeWorkloadHints.builder().expectedItemCount(1000).preferredWorkGroupSize(64)
                        .memoryIntensity(GpuRuntimeWorkloadIntensity.LOW)
                        .arithmeticIntensity(GpuRuntimeWorkloadIntensity.HIGH)
                        .preferModuleFormat(GpuBackendModuleFormat.PTX).requireCapability(GpuRuntimeCapability.FP64)
                        .build());
    }

    @Test
    public void aSelectionSumsItselfUp() {
        GpuRuntimeBackendDeviceSelection selection =
                GpuRuntime.trySelectStandardBackendAndDevice(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.CPU));
        assertTrue(selection.summary(), selection.matched() && selection.summary().startsWith("selected cpu:0 ("));
        String page = selection.toMarkdown();
        assertTrue(page, page.matches("(?s)\\| Device .*\\| cpu:0 .*selected \\|.*"));
        assertEquals("cpu", backendOf(GpuRuntime.use(selection)));
        assertEquals(32, JavaToGpu.launch2D(8, 4).globalItemCount());
        assertEquals("2D global=8x4 local=2x1", JavaToGpu.launch2D(8, 4, 2, 1).summary());
    }
}
