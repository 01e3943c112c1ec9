package jtg.api;

/** Represents the action that {@link GpuStream#forEach(int, int, int, IntTriConsumer)} runs at each point. */
@FunctionalInterface
public interface IntTriConsumer {
    /** Runs the action for a column, a row and a layer. */
    void accept(int x, int y, int z);
}
