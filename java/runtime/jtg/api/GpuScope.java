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
    /** Returns the scope's device. The result is empty in a JVM scope. */
    Optional<GpuDevice> device();

    /** Returns the failure that made this scope fall back to the JVM, or an empty result if it did not fall back. */
    Optional<GpuRuntimeException> fallbackReason();

    /** Allocates a buffer of zeros on the device, as in {@code allocate(float[].class, n)}. */
    <A> GpuBuffer<A> allocate(Class<A> arrayType, int length);

    /** Copies an array into a new buffer on the device. */
    <A> GpuBuffer<A> upload(A array);

    /**
     * Copies the numbers between a NIO buffer's position and limit into a new buffer on the device, as in
     * {@code upload(float[].class, mappedFile.order(ByteOrder.nativeOrder()))}. The rules of
     * {@link GpuBuffer#write(Buffer)} apply.
     */
    <A> GpuBuffer<A> upload(Class<A> arrayType, Buffer values);

    /** Copies the values between the position and the limit into a new buffer on the device. */
    default GpuBuffer<byte[]> upload(ByteBuffer values) {
        return upload(byte[].class, values);
    }

    /** Copies the values between the position and the limit into a new buffer on the device. */
    default GpuBuffer<short[]> upload(ShortBuffer values) {
        return upload(short[].class, values);
    }

    /** Copies the values between the position and the limit into a new buffer on the device. */
    default GpuBuffer<char[]> upload(CharBuffer values) {
        return upload(char[].class, values);
    }

    /** Copies the values between the position and the limit into a new buffer on the device. */
    default GpuBuffer<int[]> upload(IntBuffer values) {
        return upload(int[].class, values);
    }

    /** Copies the values between the position and the limit into a new buffer on the device. */
    default GpuBuffer<long[]> upload(LongBuffer values) {
        return upload(long[].class, values);
    }

    /** Copies the values between the position and the limit into a new buffer on the device. */
    default GpuBuffer<float[]> upload(FloatBuffer values) {
        return upload(float[].class, values);
    }

    /** Copies the values between the position and the limit into a new buffer on the device. */
    default GpuBuffer<double[]> upload(DoubleBuffer values) {
        return upload(double[].class, values);
    }

    /**
     * Copies a {@code java.lang.foreign.MemorySegment} into a new buffer on the device. The parameter is an
     * {@code Object} because JDK 17 lacks that type.
     */
    <A> GpuBuffer<A> uploadSegment(Class<A> arrayType, Object segment);

    /**
     * Allocates a direct buffer of zeros in native byte order, which the device can copy at full speed. The buffer may
     * outlive the scope.
     */
    ByteBuffer allocatePinned(int bytes);

    /**
     * Records one {@link GpuPreparedLauncher#submit()} of each launcher, in order, with its current arguments. Nothing
     * is launched until the recording is replayed.
     */
    GpuRecording record(GpuPreparedLauncher... launchers);

    /**
     * Runs {@code work}, and records its launches and copies instead of queueing them. A recording can hold kernel
     * calls, copies between buffers, {@code forEach}, {@code setAll} and {@code fill}. These must use buffers in place
     * of Java arrays, and {@code work} must not wait for them.
     */
    GpuRecording record(Runnable work);

    /** Returns an event that is done when all the work queued so far has run. */
    GpuEvent mark();

    /**
     * Runs {@code work}, waits for the launches and copies that it queued, and returns their time by the device's
     * clock. Work that other threads queue meanwhile counts too. The host's clock is used on {@code cpu}, and when a
     * call's options give it a separate context.
     */
    Duration time(Runnable work);

    /** Waits for all queued work, and throws the first fault of this thread's launches. */
    void finish();

    /**
     * Returns whether closing the scope releases its device and kernels. The result is false if they belong to the
     * shared cache.
     */
    boolean ownsRuntime();

    boolean closed();

    /**
     * Waits for the queued work, frees what the scope owns, and makes the enclosing scope current again. If no thread
     * has waited for some faults, this method throws the first, with the others as suppressed exceptions.
     *
     * @throws IllegalStateException if the thread that opened this scope has a later scope that is still open
     */
    @Override
    void close();
}
