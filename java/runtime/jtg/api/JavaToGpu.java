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

    /** Opens a scope on the best device of any back end. */
    public static GpuScope useStandardBackendAndDevice() {
        return useStandardBackendAndDevice(GpuRuntimeCompileOptions.defaults());
    }

    /** Opens a scope on the best device that the options allow. */
    public static GpuScope useStandardBackendAndDevice(GpuRuntimeCompileOptions options) {
        return Scope.open(options);
    }

    /** Opens a scope on the best CUDA device. */
    public static GpuScope useCuda() {
        return Scope.open(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.CUDA));
    }

    /** Opens a scope on the best OpenCL device. */
    public static GpuScope useOpenCl() {
        return Scope.open(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.OPENCL));
    }

    /** Opens a scope on the best Vulkan device. */
    public static GpuScope useVulkan() {
        return Scope.open(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.VULKAN));
    }

    /**
     * Opens a scope that runs code in the vector lanes of the processors that the process may use. It needs no driver.
     */
    public static GpuScope useCpu() {
        return Scope.open(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.CPU));
    }

    /**
     * Opens a scope that runs streams and kernels as ordinary Java, for debugging. Work-items run one at a time, and
     * barriers still synchronize them. The scope needs no driver.
     */
    public static GpuScope useJvm() {
        return Scope.openJvm();
    }

    /**
     * Opens a scope whose device, kernels and buffers outlive it, until {@link #shutdownSharedCache} is called. Scopes
     * that this method opens with equal options share those resources.
     */
    public static GpuScope useSharedCache(GpuRuntimeCompileOptions options) {
        return Scope.openShared(options);
    }

    /** Calls {@link #useSharedCache} for the best OpenCL device. */
    public static GpuScope useOpenClSharedCache() {
        return useSharedCache(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.OPENCL));
    }

    /**
     * Releases the devices, kernels and buffers of the shared cache. Scopes that still use them then refuse to launch.
     */
    public static void shutdownSharedCache() {
        Scope.closeShared(options -> true);
    }

    /** Does the same as {@link #shutdownSharedCache}, but only for entries whose options or policy name OpenCL. */
    public static void shutdownOpenClSharedCache() {
        Scope.closeShared(options -> options.backendTarget() == GpuBackendTarget.OPENCL
                || options.backendPolicy().order().contains(GpuBackendTarget.OPENCL));
    }

    /** Returns the devices of all back ends, best first. */
    public static List<GpuDevice> devices() {
        return Selections.devices();
    }

    /** Explains which device {@link #useStandardBackendAndDevice()} would choose, without opening it. */
    public static GpuRuntimeSelection explainStandardBackendAndDevice() {
        return explainStandardBackendAndDevice(GpuRuntimeCompileOptions.defaults());
    }

    /** Explains which device would be chosen under the options, without opening it. */
    public static GpuRuntimeSelection explainStandardBackendAndDevice(GpuRuntimeCompileOptions options) {
        return Selections.explain(options, null);
    }

    /** Returns a one-dimensional grid of {@code global} work-items, whose work-group size the runtime chooses. */
    public static GpuExecutionConfig launch1D(long global) {
        return GpuExecutionConfig.oneDimensional(global);
    }

    /** Returns a one-dimensional grid of {@code global} work-items in work-groups of {@code local}. */
    public static GpuExecutionConfig launch1D(long global, long local) {
        return GpuExecutionConfig.oneDimensional(global, local);
    }

    /** Returns a two-dimensional grid, whose work-group size the runtime chooses. */
    public static GpuExecutionConfig launch2D(long globalX, long globalY) {
        return GpuExecutionConfig.twoDimensional(globalX, globalY);
    }

    /** Returns a two-dimensional grid with the given work-group size. All sizes count work-items. */
    public static GpuExecutionConfig launch2D(long globalX, long globalY, long localX, long localY) {
        return GpuExecutionConfig.twoDimensional(globalX, globalY, localX, localY);
    }

    /** Returns a three-dimensional grid, whose work-group size the runtime chooses. */
    public static GpuExecutionConfig launch3D(long globalX, long globalY, long globalZ) {
        return GpuExecutionConfig.threeDimensional(globalX, globalY, globalZ);
    }

    /** Returns a three-dimensional grid with the given work-group size. All sizes count work-items. */
    public static GpuExecutionConfig launch3D(
            long globalX, long globalY, long globalZ, long localX, long localY, long localZ) {
        return GpuExecutionConfig.threeDimensional(globalX, globalY, globalZ, localX, localY, localZ);
    }

    /**
     * Loads a kernel in the current scope and checks the arguments, without launching it. If the kernel's name is
     * overloaded, the arguments choose the overload.
     */
    public static GpuPreparedLauncher prepare(Class<?> owner, String method, Object... arguments) {
        return prepareWithConfigAndCompileOptions(owner, method, null, null, arguments);
    }

    /** Does the same as {@link #prepare}, and sets the grid of the launcher. */
    public static GpuPreparedLauncher prepareWithConfig(
            Class<?> owner, String method, GpuExecutionConfig config, Object... arguments) {
        return prepareWithConfigAndCompileOptions(owner, method, config, null, arguments);
    }

    /** Does the same as {@link #prepare}, with these options in place of the scope's. */
    public static GpuPreparedLauncher prepareWithCompileOptions(
            Class<?> owner, String method, GpuRuntimeCompileOptions options, Object... arguments) {
        return prepareWithConfigAndCompileOptions(owner, method, null, options, arguments);
    }

    /**
     * Does the same as {@link #prepare}, with a grid and options. A null {@code config} selects the kernel's default
     * grid, and null options select the scope's.
     */
    public static GpuPreparedLauncher prepareWithConfigAndCompileOptions(Class<?> owner, String method,
            GpuExecutionConfig config, GpuRuntimeCompileOptions options, Object... arguments) {
        return Scope.prepare(KernelMethod.taking(owner, method, arguments), config, options, arguments);
    }
}
