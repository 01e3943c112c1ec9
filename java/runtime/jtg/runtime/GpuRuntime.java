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

    public static GpuRuntimeScope useOpenCl() {
        return Scope.open(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.OPENCL));
    }

    public static GpuRuntimeScope useOpenClSharedCache() {
        return Scope.openShared(GpuRuntimeCompileOptions.defaults(GpuBackendTarget.OPENCL));
    }

    public static void shutdownOpenClSharedCache() {
        JavaToGpu.shutdownOpenClSharedCache();
    }

    public static GpuRuntimeScope useStandardBackendAndDevice() {
        return Scope.open(GpuRuntimeCompileOptions.defaults());
    }

    public static GpuRuntimeScope useStandardBackendAndDevice(GpuRuntimeCompileOptions options) {
        return Scope.open(options);
    }

    public static GpuRuntimeScope useStandardBackendAndDevice(
            GpuRuntimeBackendPolicy policy, GpuRuntimeCompileOptions options) {
        return Scope.open(options.withBackendPolicy(policy));
    }

    public static GpuRuntimeScope useStandardBackends() {
        return useStandardBackendAndDevice();
    }

    public static GpuRuntimeScope use(GpuRuntimeBackendDeviceSelection selection) {
        return selection.installSelectedBackend();
    }

    public static GpuRuntimeScope use(GpuRuntimeBackendPolicy policy) {
        return Scope.open(GpuRuntimeCompileOptions.defaults().withBackendPolicy(policy));
    }

    /** It opens nothing, and that no device matches is no error. */
    public static GpuRuntimeSelectionResult trySelect(GpuRuntimeBackendPolicy policy) {
        return new GpuRuntimeSelectionResult(policy,
                trySelectStandardBackendAndDevice(GpuRuntimeCompileOptions.defaults().withBackendPolicy(policy)));
    }

    public static GpuRuntimeSelectionResult trySelectStandardBackends() {
        return trySelect(GpuRuntimeBackendPolicy.STANDARD);
    }

    public static GpuRuntimeSelection trySelectStandardBackendAndDevice() {
        return JavaToGpu.explainStandardBackendAndDevice();
    }

    public static GpuRuntimeSelection trySelectStandardBackendAndDevice(GpuRuntimeCompileOptions options) {
        return JavaToGpu.explainStandardBackendAndDevice(options);
    }

    public static void invoke(GpuKernelDescriptor kernel, Object... arguments) {
        launcherOf(kernel).invoke(arguments);
    }

    public static void invoke(long size, GpuKernelDescriptor kernel, Object... arguments) {
        launcherOf(kernel).invokeWithGlobalWorkSize(size, arguments);
    }

    public static void invoke(GpuExecutionConfig config, GpuKernelDescriptor kernel, Object... arguments) {
        launcherOf(kernel).invokeWithConfig(config, arguments);
    }

    public static void invokeWithCompileOptions(
            GpuRuntimeCompileOptions options, GpuKernelDescriptor kernel, Object... arguments) {
        launcherOf(kernel).invokeWithCompileOptions(options, arguments);
    }

    public static void invokeWithCompileOptions(
            long size, GpuRuntimeCompileOptions options, GpuKernelDescriptor kernel, Object... arguments) {
        launcherOf(kernel).invokeWithGlobalWorkSizeAndCompileOptions(size, options, arguments);
    }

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
