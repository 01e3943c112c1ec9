package jtg.runtime;

import java.nio.Buffer;

/**
 * An array that stays on a scope's device, and can stand for any global or constant array.
 *
 * @param <A> the array's type, such as {@code float[]} or {@code Particle[]}
 */
public interface GpuBuffer<A> extends AutoCloseable {
    Class<A> arrayType();

    int length();

    /**
     * The elements, for a lambda or a kernel that runs on the device, as in {@code i -> y.array()[i] += 1}. Anywhere
     * else it throws, so the host never sees stale values.
     */
    A array();

    /** A part that shares this buffer's memory. */
    GpuBuffer<A> slice(int first, int length);

    /** The array must be as long as the buffer. */
    void write(A from);

    /**
     * The array must be as long as the buffer. This waits, so it reports the fault of a launch that this thread
     * submitted, or of another's that has spoiled these elements.
     */
    void read(A to);

    /**
     * Takes the numbers between the position and the limit, which stay as they are. A {@code ByteBuffer} must be in
     * native order, and a typed buffer may be in either.
     */
    void write(Buffer from);

    /** The same the other way. It waits, as for an array. */
    void read(Buffer to);

    /** As for a NIO buffer, with a {@code java.lang.foreign.MemorySegment}, which JDK 17 has no name for. */
    void writeSegment(Object from);

    void readSegment(Object to);

    /** Reads into a new array. */
    A toArray();

    /** Queues a copy on the device, from a buffer as long as this one that does not overlap it. */
    void copyFrom(GpuBuffer<A> from);

    /** Frees the memory, which ends its slices too. Closing a slice ends only that slice. */
    @Override
    void close();
}
