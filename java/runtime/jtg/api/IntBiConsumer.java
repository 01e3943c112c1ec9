package jtg.api;

/** What {@link GpuStream#forEach(int, int, IntBiConsumer)} does at each point. */
@FunctionalInterface
public interface IntBiConsumer {
    /** Takes a column and a row. */
    void accept(int x, int y);
}
