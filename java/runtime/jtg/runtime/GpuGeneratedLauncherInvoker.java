package jtg.runtime;

import jtg.internal.kernel.KernelMethod;

/** Finds kernels by reflection. Each {@code invoke} is that of {@link GpuGeneratedLauncher}, for the named kernel. */
public final class GpuGeneratedLauncherInvoker {
    private GpuGeneratedLauncherInvoker() {}

    /** Launches a kernel that was found by reflection, and remembers how it was looked up. */
    public static final class GeneratedLauncher extends GpuGeneratedLauncher {
        private final Class<?> ownerClass;
        private final String methodName;

        public GeneratedLauncher(Class<?> ownerClass, String methodName) {
            super(KernelMethod.named(ownerClass, methodName));
            this.ownerClass = ownerClass;
            this.methodName = methodName;
        }

        public Class<?> ownerClass() {
            return ownerClass;
        }

        public String methodName() {
            return methodName;
        }
    }

    /** The name of an overloaded kernel needs its types: {@code scale(float,float[])}. */
    public static GeneratedLauncher launcher(Class<?> owner, String method) {
        return new GeneratedLauncher(owner, method);
    }

    public static GpuKernelDescriptor descriptor(Class<?> owner, String method) {
        return launcher(owner, method).descriptor();
    }

    public static GpuReturnValueConvenience returnValueConvenience(Class<?> owner, String method) {
        return launcher(owner, method).returnValueConvenience();
    }

    public static void invoke(Class<?> owner, String method, Object... arguments) {
        taking(owner, method, arguments).invoke(arguments);
    }

    public static void invokeWithCompileOptions(
            Class<?> owner, String method, GpuRuntimeCompileOptions options, Object... arguments) {
        taking(owner, method, arguments).invokeWithCompileOptions(options, arguments);
    }

    public static void invokeWithStandardBackendAndDevice(
            Class<?> owner, String method, GpuRuntimeCompileOptions options, Object... arguments) {
        taking(owner, method, arguments).invokeWithStandardBackendAndDevice(options, arguments);
    }

    public static void invokeWithGlobalWorkSize(Class<?> owner, String method, long size, Object... arguments) {
        taking(owner, method, arguments).invokeWithGlobalWorkSize(size, arguments);
    }

    public static void invokeWithGlobalWorkSizeAndCompileOptions(
            Class<?> owner, String method, long size, GpuRuntimeCompileOptions options, Object... arguments) {
        taking(owner, method, arguments).invokeWithGlobalWorkSizeAndCompileOptions(size, options, arguments);
    }

    public static void invokeWithGlobalWorkSizeAndStandardBackendAndDevice(
            Class<?> owner, String method, long size, GpuRuntimeCompileOptions options, Object... arguments) {
        taking(owner, method, arguments).invokeWithGlobalWorkSizeAndStandardBackendAndDevice(size, options, arguments);
    }

    public static void invokeWith3DWorkSize(
            Class<?> owner, String method, long x, long y, long z, Object... arguments) {
        taking(owner, method, arguments).invokeWith3DWorkSize(x, y, z, arguments);
    }

    public static void invokeWith3DWorkSizeAndCompileOptions(
            Class<?> owner, String method, long x, long y, long z, GpuRuntimeCompileOptions options,
            Object... arguments) {
        taking(owner, method, arguments).invokeWith3DWorkSizeAndCompileOptions(x, y, z, options, arguments);
    }

    public static void invokeWith3DWorkSizeAndStandardBackendAndDevice(
            Class<?> owner, String method, long x, long y, long z, GpuRuntimeCompileOptions options,
            Object... arguments) {
        taking(owner, method, arguments).invokeWith3DWorkSizeAndStandardBackendAndDevice(x, y, z, options, arguments);
    }

    public static void invokeWithConfig(Class<?> owner, String method, GpuExecutionConfig config, Object... arguments) {
        taking(owner, method, arguments).invokeWithConfig(config, arguments);
    }

    public static void invokeWithConfigAndCompileOptions(
            Class<?> owner, String method, GpuExecutionConfig config, GpuRuntimeCompileOptions options,
            Object... arguments) {
        taking(owner, method, arguments).invokeWithConfigAndCompileOptions(config, options, arguments);
    }

    public static void invokeWithConfigAndStandardBackendAndDevice(
            Class<?> owner, String method, GpuExecutionConfig config, GpuRuntimeCompileOptions options,
            Object... arguments) {
        taking(owner, method, arguments).invokeWithConfigAndStandardBackendAndDevice(config, options, arguments);
    }

    public static Object invokeReturningFirst(Class<?> owner, String method, Object... arguments) {
        return launcher(owner, method).invokeReturningFirst(arguments);
    }

    public static Object invokeReturningFirstWithCompileOptions(
            Class<?> owner, String method, GpuRuntimeCompileOptions options, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithCompileOptions(options, arguments);
    }

    public static Object invokeReturningFirstWithStandardBackendAndDevice(
            Class<?> owner, String method, GpuRuntimeCompileOptions options, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithStandardBackendAndDevice(options, arguments);
    }

    public static Object invokeReturningFirstWithGlobalWorkSize(
            Class<?> owner, String method, long size, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithGlobalWorkSize(size, arguments);
    }

    public static Object invokeReturningFirstWithGlobalWorkSizeAndCompileOptions(
            Class<?> owner, String method, long size, GpuRuntimeCompileOptions options, Object... arguments) {
        return launcher(owner, method)
                .invokeReturningFirstWithGlobalWorkSizeAndCompileOptions(size, options, arguments);
    }

    public static Object invokeReturningFirstWithGlobalWorkSizeAndStandardBackendAndDevice(
            Class<?> owner, String method, long size, GpuRuntimeCompileOptions options, Object... arguments) {
        return launcher(owner, method)
                .invokeReturningFirstWithGlobalWorkSizeAndStandardBackendAndDevice(size, options, arguments);
    }

    public static Object invokeReturningFirstWithConfig(
            Class<?> owner, String method, GpuExecutionConfig config, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithConfig(config, arguments);
    }

    public static Object invokeReturningFirstWithConfigAndCompileOptions(
            Class<?> owner, String method, GpuExecutionConfig config, GpuRuntimeCompileOptions options,
            Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithConfigAndCompileOptions(config, options, arguments);
    }

    public static Object invokeReturningFirstWithConfigAndStandardBackendAndDevice(
            Class<?> owner, String method, GpuExecutionConfig config, GpuRuntimeCompileOptions options,
            Object... arguments) {
        return launcher(owner, method)
                .invokeReturningFirstWithConfigAndStandardBackendAndDevice(config, options, arguments);
    }

    public static <T> T invokeReturningFirstAs(Class<T> type, Class<?> owner, String method, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstAs(type, arguments);
    }

    public static <T> T invokeReturningFirstWithCompileOptionsAs(
            Class<T> type, Class<?> owner, String method, GpuRuntimeCompileOptions options, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithCompileOptionsAs(type, options, arguments);
    }

    public static <T> T invokeReturningFirstWithStandardBackendAndDeviceAs(
            Class<T> type, Class<?> owner, String method, GpuRuntimeCompileOptions options, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithStandardBackendAndDeviceAs(type, options, arguments);
    }

    public static <T> T invokeReturningFirstWithGlobalWorkSizeAs(
            Class<T> type, Class<?> owner, String method, long size, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithGlobalWorkSizeAs(type, size, arguments);
    }

    public static <T> T invokeReturningFirstWithGlobalWorkSizeAndCompileOptionsAs(
            Class<T> type, Class<?> owner, String method, long size, GpuRuntimeCompileOptions options,
            Object... arguments) {
        return launcher(owner, method)
                .invokeReturningFirstWithGlobalWorkSizeAndCompileOptionsAs(type, size, options, arguments);
    }

    public static <T> T invokeReturningFirstWithGlobalWorkSizeAndStandardBackendAndDeviceAs(
            Class<T> type, Class<?> owner, String method, long size, GpuRuntimeCompileOptions options,
            Object... arguments) {
        return launcher(owner, method)
                .invokeReturningFirstWithGlobalWorkSizeAndStandardBackendAndDeviceAs(type, size, options, arguments);
    }

    public static <T> T invokeReturningFirstWithConfigAs(
            Class<T> type, Class<?> owner, String method, GpuExecutionConfig config, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithConfigAs(type, config, arguments);
    }

    public static <T> T invokeReturningFirstWithConfigAndCompileOptionsAs(
            Class<T> type, Class<?> owner, String method, GpuExecutionConfig config, GpuRuntimeCompileOptions options,
            Object... arguments) {
        return launcher(owner, method)
                .invokeReturningFirstWithConfigAndCompileOptionsAs(type, config, options, arguments);
    }

    public static <T> T invokeReturningFirstWithConfigAndStandardBackendAndDeviceAs(
            Class<T> type, Class<?> owner, String method, GpuExecutionConfig config, GpuRuntimeCompileOptions options,
            Object... arguments) {
        return launcher(owner, method)
                .invokeReturningFirstWithConfigAndStandardBackendAndDeviceAs(type, config, options, arguments);
    }

    /** The arguments choose among overloads. */
    private static GpuGeneratedLauncher taking(Class<?> owner, String method, Object[] arguments) {
        return new GpuGeneratedLauncher(KernelMethod.taking(owner, method, arguments));
    }
}
