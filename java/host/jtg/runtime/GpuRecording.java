package jtg.runtime;

/** A series of launches that is queued in one call. */
public interface GpuRecording extends AutoCloseable {
    void submit();

    /** Queues the series, and waits. */
    void run();

    @Override
    void close();
}
