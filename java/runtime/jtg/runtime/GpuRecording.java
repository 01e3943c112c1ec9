package jtg.runtime;

/**
 * Holds a series of launches that one call queues again. Each replay sees the current numbers in the fields that the
 * launches read.
 */
public interface GpuRecording extends AutoCloseable {
    void submit();

    /** Queues the series, and waits. */
    void run();

    /** From the next replay on, each kernel with a primitive parameter of this name gets the value for it. */
    void set(String parameter, Object value);

    /** How many kernels a replay runs. There are fewer than launches where neighbours have been fused. */
    int kernelCount();

    @Override
    void close();
}
