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
    /** Runs the kernel with the default size, and waits. It takes the dynamic arguments, in order. */
    void invoke(Object... arguments);

    void invokeWithConfig(GpuExecutionConfig config, Object... arguments);

    void invokeWithGlobalWorkSize(long size, Object... arguments);

    /** Calls {@link #invoke} on the scope's own thread. Leave the arrays alone until it is done. */
    CompletableFuture<Void> invokeAsync(Object... arguments);

    /** Runs with the last size and arguments, and waits. On buffers it makes no garbage. */
    void run();

    /**
     * Queues a launch with the last size and arguments, whose arrays must stay on the device. It makes no
     * garbage. This thread's next wait reports a fault.
     */
    void submit();

    /** Queues a launch with the default size and these dynamic arguments. */
    void submit(Object... arguments);

    /** Freezes arguments that the kernel only reads at their last values, and leaves them out of later calls. */
    GpuPreparedLauncher withStaticArguments(int... positions);

    GpuPreparedLauncher withStaticArgumentNames(String... names);

    /** Each array given for these stays on the device, and is uploaded only the first time. */
    GpuPreparedLauncher withoutHostUploadArguments(int... positions);

    GpuPreparedLauncher withoutHostUploadArgumentNames(String... names);

    /** Each array given for these stays on the device, and is not read back. */
    GpuPreparedLauncher withoutHostReadbackArguments(int... positions);

    GpuPreparedLauncher withoutHostReadbackArgumentNames(String... names);

    GpuKernelDescriptor descriptor();

    GpuRuntimeCompileOptions compileOptions();

    /** Null if the size is that of the arrays. */
    GpuExecutionConfig defaultExecutionConfig();

    List<String> dynamicArgumentNames();

    List<String> staticArgumentNames();

    /** Of the last {@code invoke} or {@code run}; zeros before the first, and after a {@code submit}. */
    GpuPreparedInvocationTimings lastInvocationTimings();

    @Override
    void close();
}
