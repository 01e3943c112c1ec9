package jtg.api;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import jtg.api.observability.GpuPreparedInvocationTimings;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuKernelDescriptor;
import jtg.runtime.GpuRuntimeCompileOptions;

/**
 * Holds a loaded kernel with its last launch size and arguments, so that it can be launched again cheaply. The launcher
 * works only while its scope is open. In place of a global or constant array, it also takes a
 * {@link jtg.runtime.GpuBuffer} or a direct {@link java.nio.ByteBuffer}.
 *
 * <p>A derived launcher is independent of this one. Positions count all of the kernel's parameters.
 */
public interface GpuPreparedLauncher extends AutoCloseable {
    /**
     * Launches the kernel on the grid of {@link #defaultExecutionConfig}, and waits. Pass the arguments in order,
     * without those that {@link #withStaticArguments} has fixed.
     */
    void invoke(Object... arguments);

    /** Launches the kernel on the given grid with new arguments, and waits. */
    void invokeWithConfig(GpuExecutionConfig config, Object... arguments);

    /** Launches {@code size} work-items in one dimension with new arguments, and waits. */
    void invokeWithGlobalWorkSize(long size, Object... arguments);

    /**
     * Calls {@link #invoke} on the scope's own thread. A fault fails the returned future. Do not use the argument
     * arrays until the future completes.
     */
    CompletableFuture<Void> invokeAsync(Object... arguments);

    /**
     * Launches the kernel with the last grid and arguments, and waits. This allocates no Java objects if the kernel
     * uses only buffers and primitives, and reads no mutable static state.
     */
    void run();

    /**
     * Queues a launch with the last grid and arguments, and returns at once. All its arrays must be on the device. If
     * the launch faults, this thread's next wait throws the exception.
     */
    void submit();

    /** Queues a launch as {@link #submit()} does, with the grid and the arguments that {@link #invoke} would use. */
    void submit(Object... arguments);

    /**
     * Returns a launcher in which the arguments at these positions are fixed at their current values, so that later
     * calls omit them. They must be values, local arrays, or arrays that the kernel only reads.
     */
    GpuPreparedLauncher withStaticArguments(int... positions);

    /** Does the same as {@link #withStaticArguments} for the parameters with these names. */
    GpuPreparedLauncher withStaticArgumentNames(String... names);

    /**
     * Returns a launcher that keeps the arrays at these positions on the device, and uploads each array only the first
     * time.
     */
    GpuPreparedLauncher withoutHostUploadArguments(int... positions);

    /** Does the same as {@link #withoutHostUploadArguments} for the parameters with these names. */
    GpuPreparedLauncher withoutHostUploadArgumentNames(String... names);

    /** Returns a launcher that keeps the arrays at these positions on the device, and does not read them back. */
    GpuPreparedLauncher withoutHostReadbackArguments(int... positions);

    /** Does the same as {@link #withoutHostReadbackArguments} for the parameters with these names. */
    GpuPreparedLauncher withoutHostReadbackArgumentNames(String... names);

    GpuKernelDescriptor descriptor();

    /** Returns the options that the launcher was prepared with, or its scope's options if it was given none. */
    GpuRuntimeCompileOptions compileOptions();

    /** Returns the grid that the launcher was prepared with, or null if it uses the kernel's default grid. */
    GpuExecutionConfig defaultExecutionConfig();

    /** Returns the names of the parameters whose arguments each call passes, in order. */
    List<String> dynamicArgumentNames();

    /** Returns the names of the parameters whose arguments are fixed, in order. */
    List<String> staticArgumentNames();

    /**
     * Returns the timings of the last {@code invoke} or {@code run}. They are all zero before the first launch, and
     * after a {@code submit}.
     */
    GpuPreparedInvocationTimings lastInvocationTimings();

    /** Releases the launcher's resources. Launchers that were derived from it stay usable. */
    @Override
    void close();
}
