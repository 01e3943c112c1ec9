package jtg.runtime;

/**
 * Receives each receipt both as a line of text and as a record. An implementation overrides the method for the form
 * that it wants.
 */
public non-sealed interface GpuRuntimeLogService extends GpuRuntimeService {
    /** Gives the severity of a line of text. */
    enum Level {
        INFO,
        WARNING,
        ERROR,
    }

    /** Receives a receipt as a line of text. The default implementation does nothing. */
    default void log(Level level, String line) {}

    /** Receives a receipt as a record with fields. The default implementation does nothing. */
    default void log(GpuRuntimeLogRecord record) {}
}
