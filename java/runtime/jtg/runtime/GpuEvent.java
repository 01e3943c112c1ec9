package jtg.runtime;

/** Marks a point in a scope's queue. */
public interface GpuEvent {
    /** Whether all that was queued before it has run. */
    boolean isDone();

    /** Waits for that, and throws the fault of a launch that this thread submitted. */
    void await();
}
