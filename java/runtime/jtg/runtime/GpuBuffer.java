package jtg.runtime;

import java.nio.Buffer;

/**
 * Holds an array that stays in the memory of a scope's device. A buffer can be passed in place of any global or
 * constant array.
 *
 * @param <A> the array's type, such as {@code float[]} or {@code Particle[]}
 */
public interface GpuBuffer<A> extends AutoCloseable {
    /** Returns the type of the array that the buffer holds. */
    Class<A> arrayType();

    /** Returns the number of elements. */
    int length();

    /**
     * Returns the elements to a lambda or a kernel that runs on the device, as in {@code i -> y.array()[i] += 1}.
     * Anywhere else this method throws, so the host never sees stale values.
     */
    A array();

    /** Returns a part of this buffer, which shares its memory. */
    GpuBuffer<A> slice(int first, int length);

    /** Copies an array to the device. The array must be as long as the buffer. */
    void write(A from);

    /**
     * Copies the elements into an array, which must be as long as the buffer. This method waits for the device. It
     * therefore reports the fault of a launch that this thread submitted, or of another thread's launch that has
     * spoiled these elements.
     */
    void read(A to);

    /**
     * Copies the numbers between a NIO buffer's position and limit to the device, and changes neither of the two. A
     * {@code ByteBuffer} must be in native byte order, and a typed buffer may be in either order.
     */
    void write(Buffer from);

    /** Copies the elements into a NIO buffer, under the rules of {@link #write(Buffer)}. It waits for the device. */
    void read(Buffer to);

    /** Copies a {@code java.lang.foreign.MemorySegment} to the device. JDK 17 has no name for that type. */
    void writeSegment(Object from);

    /** Copies the elements into a {@code java.lang.foreign.MemorySegment}. It waits for the device. */
    void readSegment(Object to);

    /** Returns the elements in a new array. */
    A toArray();

    /** Queues a copy on the device, from a buffer that is as long as this one and does not overlap it. */
    void copyFrom(GpuBuffer<A> from);

    /** Frees the memory, which closes the buffer's slices too. Closing a slice closes only that slice. */
    @Override
    void close();
}
