package jtg.runtime;

import jtg.api.GpuBackendTarget;
import jtg.api.JavaToGpu;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.scope.Scope;

/**
 * Opens scopes from policies and launches kernels from descriptors. It is the lower-level counterpart of
 * {@link JavaToGpu}.
 */
public final class GpuRuntime {
    private GpuRuntime() {}

    /** Opens a scope on the best OpenCL device. */
    public static GpuRuntimeScope useOpenCl() {
        return Scope.open(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.OPENCL));
    }

    /** Does the same as {@link JavaToGpu#useOpenClSharedCache}. */
    public static GpuRuntimeScope useOpenClSharedCache() {
        return Scope.openShared(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.OPENCL));
    }

    /** Does the same as {@link JavaToGpu#shutdownOpenClSharedCache}. */
    public static void shutdownOpenClSharedCache() {
        JavaToGpu.shutdownOpenClSharedCache();
    }

    /** Opens a scope on the best device of any back end. */
    public static GpuRuntimeScope useStandardBackendAndDevice() {
        return Scope.open(GpuRuntimeCompileOptions.defaults());
    }

    /** Opens a scope on the best device that the options allow. */
    public static GpuRuntimeScope useStandardBackendAndDevice(GpuRuntimeCompileOptions options) {
        return Scope.open(options);
    }

    /** Opens a scope on the best device that the options allow, with the given policy in place of theirs. */
    public static GpuRuntimeScope useStandardBackendAndDevice(
            GpuRuntimeBackendPolicy policy, GpuRuntimeCompileOptions options) {
        return Scope.open(options.withBackendPolicy(policy));
    }

    /** Does the same as {@link #useStandardBackendAndDevice()}. */
    public static GpuRuntimeScope useStandardBackends() {
        return useStandardBackendAndDevice();
    }

    /** Opens a scope on the device that a selection chose, or throws if no device matches. */
    public static GpuRuntimeScope use(GpuRuntimeBackendDeviceSelection selection) {
        return selection.installSelectedBackend();
    }

    /** Opens a scope on the best device that the policy allows. */
    public static GpuRuntimeScope use(GpuRuntimeBackendPolicy policy) {
        return Scope.open(GpuRuntimeCompileOptions.defaults().withBackendPolicy(policy));
    }

    /**
     * Returns what a policy would choose, without opening a device. If no device matches, the result says so and
     * nothing is thrown.
     */
    public static GpuRuntimeSelectionResult trySelect(GpuRuntimeBackendPolicy policy) {
        return new GpuRuntimeSelectionResult(policy,
                trySelectStandardBackendAndDevice(GpuRuntimeCompileOptions.defaults().withBackendPolicy(policy)));
    }

    /** Calls {@link #trySelect} with {@link GpuRuntimeBackendPolicy#STANDARD}. */
    public static GpuRuntimeSelectionResult trySelectStandardBackends() {
        return trySelect(GpuRuntimeBackendPolicy.STANDARD);
    }

    /** Explains which device {@link #useStandardBackendAndDevice()} would choose, without opening it. */
    public static GpuRuntimeSelection trySelectStandardBackendAndDevice() {
        return JavaToGpu.explainStandardBackendAndDevice();
    }

    /** Explains which device would be chosen under the options, without opening it. */
    public static GpuRuntimeSelection trySelectStandardBackendAndDevice(GpuRuntimeCompileOptions options) {
        return JavaToGpu.explainStandardBackendAndDevice(options);
    }

    /**
     * Launches a kernel on its default grid in the current scope, and waits.
     *
     * @throws IllegalArgumentException if the descriptor does not come from a launcher
     */
    public static void invoke(GpuKernelDescriptor kernel, Object... arguments) {
        launcherOf(kernel).invoke(arguments);
    }

    /** Launches {@code size} work-items of a kernel in the current scope, and waits. */
    public static void invoke(long size, GpuKernelDescriptor kernel, Object... arguments) {
        launcherOf(kernel).invokeWithGlobalWorkSize(size, arguments);
    }

    /** Launches a kernel on the given grid in the current scope, and waits. */
    public static void invoke(GpuExecutionConfig config, GpuKernelDescriptor kernel, Object... arguments) {
        launcherOf(kernel).invokeWithConfig(config, arguments);
    }

    /** Launches a kernel on its default grid with the given options, and waits. */
    public static void invokeWithCompileOptions(
            GpuRuntimeCompileOptions options, GpuKernelDescriptor kernel, Object... arguments) {
        launcherOf(kernel).invokeWithCompileOptions(options, arguments);
    }

    /** Launches {@code size} work-items of a kernel with the given options, and waits. */
    public static void invokeWithCompileOptions(
            long size, GpuRuntimeCompileOptions options, GpuKernelDescriptor kernel, Object... arguments) {
        launcherOf(kernel).invokeWithGlobalWorkSizeAndCompileOptions(size, options, arguments);
    }

    /** Launches a kernel on the given grid with the given options, and waits. */
    public static void invokeWithCompileOptions(GpuExecutionConfig config, GpuRuntimeCompileOptions options,
            GpuKernelDescriptor kernel, Object... arguments) {
        launcherOf(kernel).invokeWithConfigAndCompileOptions(config, options, arguments);
    }

    private static GpuGeneratedLauncher launcherOf(GpuKernelDescriptor kernel) {
        if (kernel instanceof KernelMethod method) {
            return new GpuGeneratedLauncher(method);
        }
        throw new IllegalArgumentException("take the descriptor from a launcher's KERNEL_DESCRIPTOR, not " + kernel);
    }
}
