package jtg.api;

/** What {@link GpuStream#forEach} does at each point. */
@FunctionalInterface
public interface IntBiConsumer {
    /** Takes a column and a row. */
    void accept(int x, int y);
}
