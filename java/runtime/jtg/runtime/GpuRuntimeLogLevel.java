package jtg.runtime;

/**
 * Gives the severity of a log record. The runtime logs a failure as an error, an unsupported stage as a warning, and
 * everything else as information.
 */
public enum GpuRuntimeLogLevel {
    TRACE,
    DEBUG,
    INFO,
    WARN,
    ERROR,
}
