package jtg.api;

import java.util.List;
import jtg.internal.engine.device.Selections;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.scope.Scope;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeSelection;

/**
 * Opens scopes and prepares launches.
 *
 * <pre>{@code
 * try (GpuScope scope = JavaToGpu.useStandardBackendAndDevice()) {
 *     Saxpy.saxpy(2, x, y);
 * }
 * }</pre>
 */
public final class JavaToGpu {
    private JavaToGpu() {}

    /** Opens the best device of any back end. */
    public static GpuScope useStandardBackendAndDevice() {
        return useStandardBackendAndDevice(GpuRuntimeCompileOptions.defaults());
    }

    public static GpuScope useStandardBackendAndDevice(GpuRuntimeCompileOptions options) {
        return Scope.open(options);
    }

    public static GpuScope useCuda() {
        return Scope.open(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.CUDA));
    }

    public static GpuScope useOpenCl() {
        return Scope.open(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.OPENCL));
    }

    public static GpuScope useVulkan() {
        return Scope.open(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.VULKAN));
    }

    /** Runs kernels in the vector lanes of all the processors that the process may use. It needs no driver. */
    public static GpuScope useCpu() {
        return Scope.open(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.CPU));
    }

    /** Runs the methods themselves, one work-item at a time and with working barriers. It needs no driver. */
    public static GpuScope useJvm() {
        return Scope.openJvm();
    }

    /** Scopes with equal options share a device, its kernels and its buffers, until {@link #shutdownSharedCache}. */
    public static GpuScope useSharedCache(GpuRuntimeCompileOptions options) {
        return Scope.openShared(options);
    }

    public static GpuScope useOpenClSharedCache() {
        return useSharedCache(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.OPENCL));
    }

    /** Scopes that still use the cache then refuse to launch. */
    public static void shutdownSharedCache() {
        Scope.closeShared(options -> true);
    }

    /** Does so for the options that name OpenCL, or whose policy does. */
    public static void shutdownOpenClSharedCache() {
        Scope.closeShared(options -> options.backendTarget() == GpuBackendTarget.OPENCL
                || options.backendPolicy().order().contains(GpuBackendTarget.OPENCL));
    }

    /** The devices of all back ends, best first. */
    public static List<GpuDevice> devices() {
        return Selections.devices();
    }

    /** What {@link #useStandardBackendAndDevice()} would choose, and why. It opens nothing. */
    public static GpuRuntimeSelection explainStandardBackendAndDevice() {
        return explainStandardBackendAndDevice(GpuRuntimeCompileOptions.defaults());
    }

    public static GpuRuntimeSelection explainStandardBackendAndDevice(GpuRuntimeCompileOptions options) {
        return Selections.explain(options, null);
    }

    public static GpuExecutionConfig launch1D(long global) {
        return GpuExecutionConfig.oneDimensional(global);
    }

    public static GpuExecutionConfig launch1D(long global, long local) {
        return GpuExecutionConfig.oneDimensional(global, local);
    }

    public static GpuExecutionConfig launch2D(long globalX, long globalY) {
        return GpuExecutionConfig.twoDimensional(globalX, globalY);
    }

    public static GpuExecutionConfig launch2D(long globalX, long globalY, long localX, long localY) {
        return GpuExecutionConfig.twoDimensional(globalX, globalY, localX, localY);
    }

    public static GpuExecutionConfig launch3D(long globalX, long globalY, long globalZ) {
        return GpuExecutionConfig.threeDimensional(globalX, globalY, globalZ);
    }

    public static GpuExecutionConfig launch3D(
            long globalX, long globalY, long globalZ, long localX, long localY, long localZ) {
        return GpuExecutionConfig.threeDimensional(globalX, globalY, globalZ, localX, localY, localZ);
    }

    /** Loads a kernel in the current scope and checks the arguments, which also choose among overloads. */
    public static GpuPreparedLauncher prepare(Class<?> owner, String method, Object... arguments) {
        return prepareWithConfigAndCompileOptions(owner, method, null, null, arguments);
    }

    public static GpuPreparedLauncher prepareWithConfig(
            Class<?> owner, String method, GpuExecutionConfig config, Object... arguments) {
        return prepareWithConfigAndCompileOptions(owner, method, config, null, arguments);
    }

    public static GpuPreparedLauncher prepareWithCompileOptions(
            Class<?> owner, String method, GpuRuntimeCompileOptions options, Object... arguments) {
        return prepareWithConfigAndCompileOptions(owner, method, null, options, arguments);
    }

    /** A null config leaves the size to the arrays, and null options mean the scope's. */
    public static GpuPreparedLauncher prepareWithConfigAndCompileOptions(Class<?> owner, String method,
            GpuExecutionConfig config, GpuRuntimeCompileOptions options, Object... arguments) {
        return Scope.prepare(KernelMethod.taking(owner, method, arguments), config, options, arguments);
    }
}
