package jtg.runtime;

/** Gets each receipt as a line of text. */
public non-sealed interface GpuRuntimeLogService extends GpuRuntimeService {
    enum Level {
        INFO,
        WARNING,
        ERROR,
    }

    void log(Level level, String line);
}
