package host;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assume.assumeTrue;

import java.util.List;
import java.util.Locale;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeDeviceOverride;
import jtg.runtime.GpuRuntimeInvocationException;
import org.junit.After;
import org.junit.Before;
import org.junit.function.ThrowingRunnable;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Tests that run in a scope of each back end, and of the JVM. Only those of {@code -Dexpect} must have a device. */
@RunWith(Parameterized.class)
public abstract class OnEachBackend {
    @Parameterized.Parameter
    public String backend;

    GpuScope scope;

    protected OnEachBackend() {}

    @Parameterized.Parameters(name = "{0}")
    public static List<String> backends() {
        return List.of(System.getProperty("backends", "jvm,fallback,cpu,cuda,opencl,vulkan").split(","));
    }

    boolean onJvm() {
        return backend.equals("jvm") || backend.equals("fallback");
    }

    static GpuScope openFallback() {
        return JavaToGpu.useStandardBackendAndDevice(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.CPU)
                .withDeviceOverride(GpuRuntimeDeviceOverride.byVendor("nobody")).withJvmFallback());
    }

    GpuRuntimeCompileOptions options() {
        return GpuRuntimeCompileOptions.defaults(GpuBackendTarget.valueOf(backend.toUpperCase(Locale.ROOT)));
    }

    GpuScope ownScope() {
        return backend.equals("fallback") ? openFallback()
                : onJvm() ? JavaToGpu.useJvm() : JavaToGpu.useStandardBackendAndDevice(options());
    }

    /** The cache saves compiling each kernel for each test. */
    @Before
    public void open() {
        assumeTrue("there is no " + backend + " device", onJvm()
                || System.getProperty("expect", "cpu,opencl,vulkan").contains(backend)
                || JavaToGpu.devices().stream().anyMatch(device -> device.backend().equals(backend)));
        scope = onJvm() ? ownScope() : JavaToGpu.useSharedCache(options());
    }

    @After
    public void close() {
        if (scope != null) {
            scope.close();
        }
    }

    /** Gives the summary. */
    static String assertRefused(String blocker, ThrowingRunnable call) {
        GpuRuntimeInvocationException refusal = assertThrows(GpuRuntimeInvocationException.class, call);
        assertEquals(refusal.getMessage(), blocker, refusal.blocker());
        assertEquals("JTG-RUNTIME-INVOKE-001", refusal.code());
        return refusal.summary();
    }
}
