package jtg.runtime;

/** Gets each receipt both as a line of text and as a record. It overrides the form that it wants. */
public non-sealed interface GpuRuntimeLogService extends GpuRuntimeService {
    enum Level {
        INFO,
        WARNING,
        ERROR,
    }

    default void log(Level level, String line) {}

    default void log(GpuRuntimeLogRecord record) {}
}
