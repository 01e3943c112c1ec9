package jtg.runtime;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import jtg.api.GpuPreparedLauncher;
import jtg.internal.Errors;
import jtg.internal.engine.device.Selections;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.scope.Scope;

/**
 * Launches one kernel, with arguments that are checked at run time. A generated launcher has typed
 * forms of these methods.
 *
 * <p>A method's name says what comes before the kernel's arguments: a size, and then options. Without a size, the
 * kernel gets its default grid, which is usually one work-item for each array element. The
 * {@code StandardBackendAndDevice} methods open the best device for one call, and the others use the current scope.
 *
 * <p>The {@code ReturningFirst} methods omit the kernel's only read-write primitive array from the arguments. They
 * allocate that array with an element for each work-item (one if there is no size), and return its first element. Those
 * that end in {@code As} check the element's type before the launch.
 */
public sealed class GpuGeneratedLauncher permits GpuGeneratedLauncherInvoker.GeneratedLauncher {
    private final KernelMethod kernel;

    /** Wraps jtg's internal form of a kernel. Programs call {@link GpuGeneratedLauncherInvoker#launcher} instead. */
    public GpuGeneratedLauncher(KernelMethod kernel) {
        this.kernel = kernel;
    }

    public GpuKernelDescriptor descriptor() {
        return kernel;
    }

    /** Tells whether the {@code invokeReturningFirst} methods work for this kernel, and why. */
    public GpuReturnValueConvenience returnValueConvenience() {
        return GpuReturnValueConvenience.of(kernel.parameterDescriptors());
    }

    /** Explains which device and variant {@link #invokeWithStandardBackendAndDevice} would choose for this kernel. */
    public GpuRuntimeSelection explain(GpuRuntimeCompileOptions options) {
        return Selections.explain(options, kernel);
    }

    /** Loads the kernel in the current scope and checks the arguments, without launching it. */
    public GpuPreparedLauncher prepare(Object... arguments) {
        return Scope.prepare(kernel, null, null, arguments);
    }

    /** Does the same as {@link #prepare}, and sets the grid of the launcher. */
    public GpuPreparedLauncher prepareWithConfig(GpuExecutionConfig config, Object... arguments) {
        return Scope.prepare(kernel, config, null, arguments);
    }

    /** Launches the kernel on its default grid in the current scope, and waits. */
    public void invoke(Object... arguments) {
        inScope(null).launch(null, arguments);
    }

    /** Launches the kernel on its default grid under the given options, and waits. */
    public void invokeWithCompileOptions(GpuRuntimeCompileOptions options, Object... arguments) {
        inScope(options).launch(null, arguments);
    }

    /**
     * Launches the kernel on its default grid, and waits. The call needs no scope, and opens the best device that the
     * options allow.
     */
    public void invokeWithStandardBackendAndDevice(GpuRuntimeCompileOptions options, Object... arguments) {
        alone(options).launch(null, arguments);
    }

    /** Launches the kernel with {@code size} work-items in the current scope, and waits. */
    public void invokeWithGlobalWorkSize(long size, Object... arguments) {
        inScope(null).launch(GpuExecutionConfig.oneDimensional(size), arguments);
    }

    /** Launches the kernel with {@code size} work-items under the given options, and waits. */
    public void invokeWithGlobalWorkSizeAndCompileOptions(
            long size, GpuRuntimeCompileOptions options, Object... arguments) {
        inScope(options).launch(GpuExecutionConfig.oneDimensional(size), arguments);
    }

    /**
     * Launches the kernel with {@code size} work-items, and waits. The call needs no scope, and opens the best device
     * that the options allow.
     */
    public void invokeWithGlobalWorkSizeAndStandardBackendAndDevice(
            long size, GpuRuntimeCompileOptions options, Object... arguments) {
        alone(options).launch(GpuExecutionConfig.oneDimensional(size), arguments);
    }

    /** Launches the kernel on a grid of the given three sizes in the current scope, and waits. */
    public void invokeWith3DWorkSize(long x, long y, long z, Object... arguments) {
        inScope(null).launch(GpuExecutionConfig.threeDimensional(x, y, z), arguments);
    }

    /** Launches the kernel on a grid of the given three sizes under the given options, and waits. */
    public void invokeWith3DWorkSizeAndCompileOptions(
            long x, long y, long z, GpuRuntimeCompileOptions options, Object... arguments) {
        inScope(options).launch(GpuExecutionConfig.threeDimensional(x, y, z), arguments);
    }

    /**
     * Launches the kernel on a grid of the given three sizes, and waits. The call needs no scope, and opens the best
     * device that the options allow.
     */
    public void invokeWith3DWorkSizeAndStandardBackendAndDevice(
            long x, long y, long z, GpuRuntimeCompileOptions options, Object... arguments) {
        alone(options).launch(GpuExecutionConfig.threeDimensional(x, y, z), arguments);
    }

    /** Launches the kernel on the given grid in the current scope, and waits. */
    public void invokeWithConfig(GpuExecutionConfig config, Object... arguments) {
        inScope(null).launch(config, arguments);
    }

    /** Launches the kernel on the given grid under the given options, and waits. */
    public void invokeWithConfigAndCompileOptions(
            GpuExecutionConfig config, GpuRuntimeCompileOptions options, Object... arguments) {
        inScope(options).launch(config, arguments);
    }

    /**
     * Launches the kernel on the given grid, and waits. The call needs no scope, and opens the best device that the
     * options allow.
     */
    public void invokeWithConfigAndStandardBackendAndDevice(
            GpuExecutionConfig config, GpuRuntimeCompileOptions options, Object... arguments) {
        alone(options).launch(config, arguments);
    }

    /**
     * Launches the kernel with one work-item in the current scope, and returns its first result as the given type. Omit
     * the kernel's only read-write primitive array from the arguments. This method allocates that array, and returns
     * its first element.
     */
    public <T> T invokeReturningFirstAs(Class<T> type, Object... arguments) {
        return first(type, inScope(null), null, arguments);
    }

    /**
     * Launches the kernel with one work-item in the current scope, and returns its first result. Omit the kernel's only
     * read-write primitive array from the arguments. This method allocates that array, and returns its first element.
     */
    public Object invokeReturningFirst(Object... arguments) {
        return first(Object.class, inScope(null), null, arguments);
    }

    /**
     * Launches the kernel with one work-item under the given options, and returns its first result as the given type.
     */
    public <T> T invokeReturningFirstWithCompileOptionsAs(
            Class<T> type, GpuRuntimeCompileOptions options, Object... arguments) {
        return first(type, inScope(options), null, arguments);
    }

    /** Launches the kernel with one work-item under the given options, and returns its first result. */
    public Object invokeReturningFirstWithCompileOptions(GpuRuntimeCompileOptions options, Object... arguments) {
        return first(Object.class, inScope(options), null, arguments);
    }

    /**
     * Launches the kernel with one work-item, and returns its first result as the given type. The call needs no scope,
     * and opens the best device that the options allow.
     */
    public <T> T invokeReturningFirstWithStandardBackendAndDeviceAs(
            Class<T> type, GpuRuntimeCompileOptions options, Object... arguments) {
        return first(type, alone(options), null, arguments);
    }

    /**
     * Launches the kernel with one work-item, and returns its first result. The call needs no scope, and opens the best
     * device that the options allow.
     */
    public Object invokeReturningFirstWithStandardBackendAndDevice(
            GpuRuntimeCompileOptions options, Object... arguments) {
        return first(Object.class, alone(options), null, arguments);
    }

    /**
     * Launches the kernel with {@code size} work-items in the current scope, and returns its first result as the given
     * type.
     */
    public <T> T invokeReturningFirstWithGlobalWorkSizeAs(Class<T> type, long size, Object... arguments) {
        return first(type, inScope(null), GpuExecutionConfig.oneDimensional(size), arguments);
    }

    /** Launches the kernel with {@code size} work-items in the current scope, and returns its first result. */
    public Object invokeReturningFirstWithGlobalWorkSize(long size, Object... arguments) {
        return first(Object.class, inScope(null), GpuExecutionConfig.oneDimensional(size), arguments);
    }

    /**
     * Launches the kernel with {@code size} work-items under the given options, and returns its first result as the
     * given type.
     */
    public <T> T invokeReturningFirstWithGlobalWorkSizeAndCompileOptionsAs(
            Class<T> type, long size, GpuRuntimeCompileOptions options, Object... arguments) {
        return first(type, inScope(options), GpuExecutionConfig.oneDimensional(size), arguments);
    }

    /** Launches the kernel with {@code size} work-items under the given options, and returns its first result. */
    public Object invokeReturningFirstWithGlobalWorkSizeAndCompileOptions(
            long size, GpuRuntimeCompileOptions options, Object... arguments) {
        return first(Object.class, inScope(options), GpuExecutionConfig.oneDimensional(size), arguments);
    }

    /**
     * Launches the kernel with {@code size} work-items, and returns its first result as the given type. The call needs
     * no scope, and opens the best device that the options allow.
     */
    public <T> T invokeReturningFirstWithGlobalWorkSizeAndStandardBackendAndDeviceAs(
            Class<T> type, long size, GpuRuntimeCompileOptions options, Object... arguments) {
        return first(type, alone(options), GpuExecutionConfig.oneDimensional(size), arguments);
    }

    /**
     * Launches the kernel with {@code size} work-items, and returns its first result. The call needs no scope, and
     * opens the best device that the options allow.
     */
    public Object invokeReturningFirstWithGlobalWorkSizeAndStandardBackendAndDevice(
            long size, GpuRuntimeCompileOptions options, Object... arguments) {
        return first(Object.class, alone(options), GpuExecutionConfig.oneDimensional(size), arguments);
    }

    /**
     * Launches the kernel on a grid of the given three sizes in the current scope, and returns its first result as the
     * given type.
     */
    public <T> T invokeReturningFirstWith3DWorkSizeAs(Class<T> type, long x, long y, long z, Object... arguments) {
        return first(type, inScope(null), GpuExecutionConfig.threeDimensional(x, y, z), arguments);
    }

    /** Launches the kernel on a grid of the given three sizes in the current scope, and returns its first result. */
    public Object invokeReturningFirstWith3DWorkSize(long x, long y, long z, Object... arguments) {
        return first(Object.class, inScope(null), GpuExecutionConfig.threeDimensional(x, y, z), arguments);
    }

    /**
     * Launches the kernel on a grid of the given three sizes under the given options, and returns its first result as
     * the given type.
     */
    public <T> T invokeReturningFirstWith3DWorkSizeAndCompileOptionsAs(
            Class<T> type, long x, long y, long z, GpuRuntimeCompileOptions options, Object... arguments) {
        return first(type, inScope(options), GpuExecutionConfig.threeDimensional(x, y, z), arguments);
    }

    /** Launches the kernel on a grid of the given three sizes under the given options, and returns its first result. */
    public Object invokeReturningFirstWith3DWorkSizeAndCompileOptions(
            long x, long y, long z, GpuRuntimeCompileOptions options, Object... arguments) {
        return first(Object.class, inScope(options), GpuExecutionConfig.threeDimensional(x, y, z), arguments);
    }

    /**
     * Launches the kernel on a grid of the given three sizes, and returns its first result as the given type. The call
     * needs no scope, and opens the best device that the options allow.
     */
    public <T> T invokeReturningFirstWith3DWorkSizeAndStandardBackendAndDeviceAs(
            Class<T> type, long x, long y, long z, GpuRuntimeCompileOptions options, Object... arguments) {
        return first(type, alone(options), GpuExecutionConfig.threeDimensional(x, y, z), arguments);
    }

    /**
     * Launches the kernel on a grid of the given three sizes, and returns its first result. The call needs no scope,
     * and opens the best device that the options allow.
     */
    public Object invokeReturningFirstWith3DWorkSizeAndStandardBackendAndDevice(
            long x, long y, long z, GpuRuntimeCompileOptions options, Object... arguments) {
        return first(Object.class, alone(options), GpuExecutionConfig.threeDimensional(x, y, z), arguments);
    }

    /** Launches the kernel on the given grid in the current scope, and returns its first result as the given type. */
    public <T> T invokeReturningFirstWithConfigAs(Class<T> type, GpuExecutionConfig config, Object... arguments) {
        return first(type, inScope(null), config, arguments);
    }

    /** Launches the kernel on the given grid in the current scope, and returns its first result. */
    public Object invokeReturningFirstWithConfig(GpuExecutionConfig config, Object... arguments) {
        return first(Object.class, inScope(null), config, arguments);
    }

    /**
     * Launches the kernel on the given grid under the given options, and returns its first result as the given type.
     */
    public <T> T invokeReturningFirstWithConfigAndCompileOptionsAs(
            Class<T> type, GpuExecutionConfig config, GpuRuntimeCompileOptions options, Object... arguments) {
        return first(type, inScope(options), config, arguments);
    }

    /** Launches the kernel on the given grid under the given options, and returns its first result. */
    public Object invokeReturningFirstWithConfigAndCompileOptions(
            GpuExecutionConfig config, GpuRuntimeCompileOptions options, Object... arguments) {
        return first(Object.class, inScope(options), config, arguments);
    }

    /**
     * Launches the kernel on the given grid, and returns its first result as the given type. The call needs no scope,
     * and opens the best device that the options allow.
     */
    public <T> T invokeReturningFirstWithConfigAndStandardBackendAndDeviceAs(
            Class<T> type, GpuExecutionConfig config, GpuRuntimeCompileOptions options, Object... arguments) {
        return first(type, alone(options), config, arguments);
    }

    /**
     * Launches the kernel on the given grid, and returns its first result. The call needs no scope, and opens the best
     * device that the options allow.
     */
    public Object invokeReturningFirstWithConfigAndStandardBackendAndDevice(
            GpuExecutionConfig config, GpuRuntimeCompileOptions options, Object... arguments) {
        return first(Object.class, alone(options), config, arguments);
    }

    private interface Target {
        void launch(GpuExecutionConfig config, Object[] arguments);
    }

    private Target inScope(GpuRuntimeCompileOptions options) {
        return (config, arguments) -> {
            kernel.checkNotOverridden(arguments);
            Scope.invoke(kernel, config, options, arguments);
        };
    }

    private Target alone(GpuRuntimeCompileOptions options) {
        return (config, arguments) -> {
            kernel.checkNotOverridden(arguments);
            Scope.invokeAlone(kernel, config, options, arguments);
        };
    }

    private <T> T first(Class<T> type, Target target, GpuExecutionConfig given, Object[] passed) {
        GpuReturnValueConvenience output = returnValueConvenience();
        if (!output.available()) {
            throw Errors.invocation(output.status(), output.reason(), "call invoke, and read the array");
        }
        Class<?> element = kernel.parameterType(output.outputIndex()).getComponentType();
        @SuppressWarnings("unchecked") // The type of float.class is Class<Float>.
        Class<T> box = (Class<T>) MethodType.methodType(Objects.requireNonNull(type, "type")).wrap().returnType();
        if (!box.isAssignableFrom(MethodType.methodType(element).wrap().returnType())) {
            throw Errors.invocation("return-type-mismatch",
                    "the kernel gives " + element + ", not " + type.getName(), "");
        }
        Object[] inputs = KernelMethod.asGiven(passed);
        kernel.checkCount(inputs, kernel.parameterDescriptors().size() - 1);
        GpuExecutionConfig config = given == null ? GpuExecutionConfig.oneDimensional(1) : given;
        if ((double) config.globalX() * config.globalY() * config.globalZ() > Integer.MAX_VALUE) {
            throw Errors.invocation("array-too-long", "no array has an element for each work-item of " + config, "");
        }
        if (config.globalX() * config.globalY() * config.globalZ() == 0) {
            throw Errors.invocation("array-too-short", "a launch without work-items has no first result", "");
        }
        Object results = Array.newInstance(element, (int) (config.globalX() * config.globalY() * config.globalZ()));
        List<Object> arguments = new ArrayList<>(Arrays.asList(inputs));
        arguments.add(output.outputIndex(), results);
        target.launch(config, arguments.toArray());
        return box.cast(Array.get(results, 0));
    }
}
