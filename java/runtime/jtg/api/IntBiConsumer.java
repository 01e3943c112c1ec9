package jtg.api;

/** Represents the action that {@link GpuStream#forEach(int, int, IntBiConsumer)} runs at each point. */
@FunctionalInterface
public interface IntBiConsumer {
    /** Runs the action for a column and a row. */
    void accept(int x, int y);
}
