package jtg.api;

/** What {@link GpuStream#forEach(int, int, int, IntTriConsumer)} does at each point. */
@FunctionalInterface
public interface IntTriConsumer {
    /** Takes a column, a row and a layer. */
    void accept(int x, int y, int z);
}
