package jtg.api;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.time.Duration;
import java.util.Optional;
import jtg.api.images.ImageFactory;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuEvent;
import jtg.runtime.GpuRecording;
import jtg.runtime.GpuRuntimeException;

/**
 * Selects where streams and kernels run: on a device with one in-order queue, or on the JVM. The choice holds while the
 * scope is open. Any thread may use a scope, and calls from different threads run one at a time.
 */
public interface GpuScope extends AutoCloseable, ImageFactory {
    /** Empty in a JVM scope. */
    Optional<GpuDevice> device();

    /** Tells why there is no device, if the options allowed a fallback to the JVM. */
    Optional<GpuRuntimeException> fallbackReason();

    /** A buffer of zeros, as in {@code allocate(float[].class, n)}. */
    <A> GpuBuffer<A> allocate(Class<A> arrayType, int length);

    /** A buffer with a copy of the array. */
    <A> GpuBuffer<A> upload(A array);

    /**
     * A buffer with a copy of the numbers between the position and the limit, as in
     * {@code upload(float[].class, mappedFile.order(ByteOrder.nativeOrder()))}. See {@link GpuBuffer#write(Buffer)}.
     */
    <A> GpuBuffer<A> upload(Class<A> arrayType, Buffer values);

    default GpuBuffer<byte[]> upload(ByteBuffer values) {
        return upload(byte[].class, values);
    }

    default GpuBuffer<short[]> upload(ShortBuffer values) {
        return upload(short[].class, values);
    }

    default GpuBuffer<char[]> upload(CharBuffer values) {
        return upload(char[].class, values);
    }

    default GpuBuffer<int[]> upload(IntBuffer values) {
        return upload(int[].class, values);
    }

    default GpuBuffer<long[]> upload(LongBuffer values) {
        return upload(long[].class, values);
    }

    default GpuBuffer<float[]> upload(FloatBuffer values) {
        return upload(float[].class, values);
    }

    default GpuBuffer<double[]> upload(DoubleBuffer values) {
        return upload(double[].class, values);
    }

    /** A buffer with a copy of a {@code java.lang.foreign.MemorySegment}, which JDK 17 has no name for. */
    <A> GpuBuffer<A> uploadSegment(Class<A> arrayType, Object segment);

    /** A direct buffer of zeros in native order, which the device copies at full speed. It may outlive the scope. */
    ByteBuffer allocatePinned(int bytes);

    /** Records one {@link GpuPreparedLauncher#submit()} of each, in order, with the arguments that they have now. */
    GpuRecording record(GpuPreparedLauncher... launchers);

    /**
     * Runs {@code work}, and records in place of running its calls of kernels, its copies between buffers, and its
     * {@code forEach}, {@code setAll} and {@code fill}. They must use only buffers, and nothing may wait for them.
     */
    GpuRecording record(Runnable work);

    /** The point after all that has been queued. */
    GpuEvent mark();

    /**
     * Runs {@code work}, waits, and gives the time that the launches and copies which it queued took, by the device's
     * clock. What other threads queue meanwhile counts too. The clock is the host's on {@code cpu}, and where a call
     * has a context of its own.
     */
    Duration time(Runnable work);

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
