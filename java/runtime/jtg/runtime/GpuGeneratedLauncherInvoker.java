package jtg.runtime;

import jtg.internal.kernel.KernelMethod;

/**
 * Finds kernels by reflection. Each {@code invoke} method finds a kernel by its class and name, and calls the
 * {@link GpuGeneratedLauncher} method of the same name. The arguments choose among overloaded kernels, except in the
 * {@code ReturningFirst} methods, which need the name that {@link #launcher} takes.
 */
public final class GpuGeneratedLauncherInvoker {
    private GpuGeneratedLauncherInvoker() {}

    /** Launches a kernel that was found by reflection, and remembers how it was looked up. */
    public static final class GeneratedLauncher extends GpuGeneratedLauncher {
        private final Class<?> ownerClass;
        private final String methodName;

        /** Finds a kernel as {@link GpuGeneratedLauncherInvoker#launcher} does. */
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

    /**
     * Returns a launcher for the named kernel of a class. The name of an overloaded kernel must include its parameter
     * types, as in {@code scale(float,float[])}.
     *
     * @throws GpuRuntimeInvocationException if the name matches no kernel, or several kernels
     */
    public static GeneratedLauncher launcher(Class<?> owner, String method) {
        return new GeneratedLauncher(owner, method);
    }

    /** Returns the descriptor of the kernel that {@link #launcher} finds. */
    public static GpuKernelDescriptor descriptor(Class<?> owner, String method) {
        return launcher(owner, method).descriptor();
    }

    /** Tells whether the {@code invokeReturningFirst} methods work for the named kernel, and why. */
    public static GpuReturnValueConvenience returnValueConvenience(Class<?> owner, String method) {
        return launcher(owner, method).returnValueConvenience();
    }

    /** Launches the named kernel on its default grid in the current scope, and waits. */
    public static void invoke(Class<?> owner, String method, Object... arguments) {
        taking(owner, method, arguments).invoke(arguments);
    }

    /** Launches the named kernel on its default grid under the given options, and waits. */
    public static void invokeWithCompileOptions(
            Class<?> owner, String method, GpuRuntimeCompileOptions options, Object... arguments) {
        taking(owner, method, arguments).invokeWithCompileOptions(options, arguments);
    }

    /**
     * Launches the named kernel on its default grid, and waits. The call needs no scope, and opens the best device that
     * the options allow.
     */
    public static void invokeWithStandardBackendAndDevice(
            Class<?> owner, String method, GpuRuntimeCompileOptions options, Object... arguments) {
        taking(owner, method, arguments).invokeWithStandardBackendAndDevice(options, arguments);
    }

    /** Launches the named kernel with {@code size} work-items in the current scope, and waits. */
    public static void invokeWithGlobalWorkSize(Class<?> owner, String method, long size, Object... arguments) {
        taking(owner, method, arguments).invokeWithGlobalWorkSize(size, arguments);
    }

    /** Launches the named kernel with {@code size} work-items under the given options, and waits. */
    public static void invokeWithGlobalWorkSizeAndCompileOptions(
            Class<?> owner, String method, long size, GpuRuntimeCompileOptions options, Object... arguments) {
        taking(owner, method, arguments).invokeWithGlobalWorkSizeAndCompileOptions(size, options, arguments);
    }

    /**
     * Launches the named kernel with {@code size} work-items, and waits. The call needs no scope, and opens the best
     * device that the options allow.
     */
    public static void invokeWithGlobalWorkSizeAndStandardBackendAndDevice(
            Class<?> owner, String method, long size, GpuRuntimeCompileOptions options, Object... arguments) {
        taking(owner, method, arguments).invokeWithGlobalWorkSizeAndStandardBackendAndDevice(size, options, arguments);
    }

    /** Launches the named kernel on a grid of the given three sizes in the current scope, and waits. */
    public static void invokeWith3DWorkSize(
            Class<?> owner, String method, long x, long y, long z, Object... arguments) {
        taking(owner, method, arguments).invokeWith3DWorkSize(x, y, z, arguments);
    }

    /** Launches the named kernel on a grid of the given three sizes under the given options, and waits. */
    public static void invokeWith3DWorkSizeAndCompileOptions(
            Class<?> owner, String method, long x, long y, long z, GpuRuntimeCompileOptions options,
            Object... arguments) {
        taking(owner, method, arguments).invokeWith3DWorkSizeAndCompileOptions(x, y, z, options, arguments);
    }

    /**
     * Launches the named kernel on a grid of the given three sizes, and waits. The call needs no scope, and opens the
     * best device that the options allow.
     */
    public static void invokeWith3DWorkSizeAndStandardBackendAndDevice(
            Class<?> owner, String method, long x, long y, long z, GpuRuntimeCompileOptions options,
            Object... arguments) {
        taking(owner, method, arguments).invokeWith3DWorkSizeAndStandardBackendAndDevice(x, y, z, options, arguments);
    }

    /** Launches the named kernel on the given grid in the current scope, and waits. */
    public static void invokeWithConfig(Class<?> owner, String method, GpuExecutionConfig config, Object... arguments) {
        taking(owner, method, arguments).invokeWithConfig(config, arguments);
    }

    /** Launches the named kernel on the given grid under the given options, and waits. */
    public static void invokeWithConfigAndCompileOptions(
            Class<?> owner, String method, GpuExecutionConfig config, GpuRuntimeCompileOptions options,
            Object... arguments) {
        taking(owner, method, arguments).invokeWithConfigAndCompileOptions(config, options, arguments);
    }

    /**
     * Launches the named kernel on the given grid, and waits. The call needs no scope, and opens the best device that
     * the options allow.
     */
    public static void invokeWithConfigAndStandardBackendAndDevice(
            Class<?> owner, String method, GpuExecutionConfig config, GpuRuntimeCompileOptions options,
            Object... arguments) {
        taking(owner, method, arguments).invokeWithConfigAndStandardBackendAndDevice(config, options, arguments);
    }

    /**
     * Launches the named kernel with one work-item in the current scope, and returns its first result. Omit the
     * kernel's only read-write primitive array from the arguments. This method allocates that array, and returns its
     * first element.
     */
    public static Object invokeReturningFirst(Class<?> owner, String method, Object... arguments) {
        return launcher(owner, method).invokeReturningFirst(arguments);
    }

    /** Launches the named kernel with one work-item under the given options, and returns its first result. */
    public static Object invokeReturningFirstWithCompileOptions(
            Class<?> owner, String method, GpuRuntimeCompileOptions options, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithCompileOptions(options, arguments);
    }

    /**
     * Launches the named kernel with one work-item, and returns its first result. The call needs no scope, and opens
     * the best device that the options allow.
     */
    public static Object invokeReturningFirstWithStandardBackendAndDevice(
            Class<?> owner, String method, GpuRuntimeCompileOptions options, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithStandardBackendAndDevice(options, arguments);
    }

    /** Launches the named kernel with {@code size} work-items in the current scope, and returns its first result. */
    public static Object invokeReturningFirstWithGlobalWorkSize(
            Class<?> owner, String method, long size, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithGlobalWorkSize(size, arguments);
    }

    /** Launches the named kernel with {@code size} work-items under the given options, and returns its first result. */
    public static Object invokeReturningFirstWithGlobalWorkSizeAndCompileOptions(
            Class<?> owner, String method, long size, GpuRuntimeCompileOptions options, Object... arguments) {
        return launcher(owner, method)
                .invokeReturningFirstWithGlobalWorkSizeAndCompileOptions(size, options, arguments);
    }

    /**
     * Launches the named kernel with {@code size} work-items, and returns its first result. The call needs no scope,
     * and opens the best device that the options allow.
     */
    public static Object invokeReturningFirstWithGlobalWorkSizeAndStandardBackendAndDevice(
            Class<?> owner, String method, long size, GpuRuntimeCompileOptions options, Object... arguments) {
        return launcher(owner, method)
                .invokeReturningFirstWithGlobalWorkSizeAndStandardBackendAndDevice(size, options, arguments);
    }

    /** Launches the named kernel on the given grid in the current scope, and returns its first result. */
    public static Object invokeReturningFirstWithConfig(
            Class<?> owner, String method, GpuExecutionConfig config, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithConfig(config, arguments);
    }

    /** Launches the named kernel on the given grid under the given options, and returns its first result. */
    public static Object invokeReturningFirstWithConfigAndCompileOptions(
            Class<?> owner, String method, GpuExecutionConfig config, GpuRuntimeCompileOptions options,
            Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithConfigAndCompileOptions(config, options, arguments);
    }

    /**
     * Launches the named kernel on the given grid, and returns its first result. The call needs no scope, and opens the
     * best device that the options allow.
     */
    public static Object invokeReturningFirstWithConfigAndStandardBackendAndDevice(
            Class<?> owner, String method, GpuExecutionConfig config, GpuRuntimeCompileOptions options,
            Object... arguments) {
        return launcher(owner, method)
                .invokeReturningFirstWithConfigAndStandardBackendAndDevice(config, options, arguments);
    }

    /**
     * Launches the named kernel with one work-item in the current scope, and returns its first result as the given
     * type. Omit the kernel's only read-write primitive array from the arguments. This method allocates that array, and
     * returns its first element.
     */
    public static <T> T invokeReturningFirstAs(Class<T> type, Class<?> owner, String method, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstAs(type, arguments);
    }

    /**
     * Launches the named kernel with one work-item under the given options, and returns its first result as the given
     * type.
     */
    public static <T> T invokeReturningFirstWithCompileOptionsAs(
            Class<T> type, Class<?> owner, String method, GpuRuntimeCompileOptions options, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithCompileOptionsAs(type, options, arguments);
    }

    /**
     * Launches the named kernel with one work-item, and returns its first result as the given type. The call needs no
     * scope, and opens the best device that the options allow.
     */
    public static <T> T invokeReturningFirstWithStandardBackendAndDeviceAs(
            Class<T> type, Class<?> owner, String method, GpuRuntimeCompileOptions options, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithStandardBackendAndDeviceAs(type, options, arguments);
    }

    /**
     * Launches the named kernel with {@code size} work-items in the current scope, and returns its first result as the
     * given type.
     */
    public static <T> T invokeReturningFirstWithGlobalWorkSizeAs(
            Class<T> type, Class<?> owner, String method, long size, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithGlobalWorkSizeAs(type, size, arguments);
    }

    /**
     * Launches the named kernel with {@code size} work-items under the given options, and returns its first result as
     * the given type.
     */
    public static <T> T invokeReturningFirstWithGlobalWorkSizeAndCompileOptionsAs(
            Class<T> type, Class<?> owner, String method, long size, GpuRuntimeCompileOptions options,
            Object... arguments) {
        return launcher(owner, method)
                .invokeReturningFirstWithGlobalWorkSizeAndCompileOptionsAs(type, size, options, arguments);
    }

    /**
     * Launches the named kernel with {@code size} work-items, and returns its first result as the given type. The call
     * needs no scope, and opens the best device that the options allow.
     */
    public static <T> T invokeReturningFirstWithGlobalWorkSizeAndStandardBackendAndDeviceAs(
            Class<T> type, Class<?> owner, String method, long size, GpuRuntimeCompileOptions options,
            Object... arguments) {
        return launcher(owner, method)
                .invokeReturningFirstWithGlobalWorkSizeAndStandardBackendAndDeviceAs(type, size, options, arguments);
    }

    /**
     * Launches the named kernel on the given grid in the current scope, and returns its first result as the given type.
     */
    public static <T> T invokeReturningFirstWithConfigAs(
            Class<T> type, Class<?> owner, String method, GpuExecutionConfig config, Object... arguments) {
        return launcher(owner, method).invokeReturningFirstWithConfigAs(type, config, arguments);
    }

    /**
     * Launches the named kernel on the given grid under the given options, and returns its first result as the given
     * type.
     */
    public static <T> T invokeReturningFirstWithConfigAndCompileOptionsAs(
            Class<T> type, Class<?> owner, String method, GpuExecutionConfig config, GpuRuntimeCompileOptions options,
            Object... arguments) {
        return launcher(owner, method)
                .invokeReturningFirstWithConfigAndCompileOptionsAs(type, config, options, arguments);
    }

    /**
     * Launches the named kernel on the given grid, and returns its first result as the given type. The call needs no
     * scope, and opens the best device that the options allow.
     */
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
