package jtg.api;

import java.nio.ByteBuffer;
import java.util.Optional;
import jtg.api.images.ImageFactory;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuEvent;
import jtg.runtime.GpuRecording;
import jtg.runtime.GpuRuntimeException;

/**
 * A device with one in-order queue, or the JVM. While it is open, kernels that are called run on it.
 * Any thread may use it; their calls take turns.
 */
public interface GpuScope extends AutoCloseable, ImageFactory {
    /** Empty in a JVM scope. */
    Optional<GpuDevice> device();

    /** Why there is no device, if the options allowed the JVM to stand in. */
    Optional<GpuRuntimeException> fallbackReason();

    /** A buffer of zeros, as in {@code allocate(float[].class, n)}. */
    <A> GpuBuffer<A> allocate(Class<A> arrayType, int length);

    /** A buffer with a copy of the array. */
    <A> GpuBuffer<A> upload(A array);

    /** A direct buffer of zeros in native order, which the device copies at full speed. It may outlive the scope. */
    ByteBuffer allocatePinned(int bytes);

    /** Records one {@link GpuPreparedLauncher#submit()} of each, in order, with the arguments that they have now. */
    GpuRecording record(GpuPreparedLauncher... launchers);

    /** The point after all that has been queued. */
    GpuEvent mark();

    /** Waits for all that has been queued, and throws the first fault of this thread's launches. */
    void finish();

    /** False if the device and its kernels belong to the shared cache. */
    boolean ownsRuntime();

    boolean closed();

    /**
     * Finishes the queued work, frees what the scope owns, and restores the scope before it. It throws the
     * faults that no thread has waited for: the first, with the others as its suppressed exceptions.
     *
     * @throws IllegalStateException if its thread has opened another since, which is still open
     */
    @Override
    void close();
}
