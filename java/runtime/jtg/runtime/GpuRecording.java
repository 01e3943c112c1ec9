package jtg.runtime;

/**
 * Holds a series of launches that one call queues again. Each replay sees the current numbers in the fields that the
 * launches read.
 */
public interface GpuRecording extends AutoCloseable {
    /**
     * Queues the recorded launches, and returns at once. If one faults, this thread's next wait throws the exception.
     */
    void submit();

    /** Queues the recorded launches, and waits for them. */
    void run();

    /**
     * Changes an argument for all later replays. Every recorded kernel that has a primitive parameter of this name
     * receives the value.
     */
    void set(String parameter, Object value);

    /**
     * Returns the number of kernels that a replay runs. It is less than the number of recorded launches if adjacent
     * launches have been fused.
     */
    int kernelCount();

    @Override
    void close();
}
