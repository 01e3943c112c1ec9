package jtg.runtime;

/** Marks a point in a scope's queue. */
public interface GpuEvent {
    /** Returns whether all the work that was queued before this event has run. */
    boolean isDone();

    /**
     * Waits for the work that was queued before this event. If a launch that this thread submitted has faulted, this
     * method throws its exception.
     */
    void await();
}
