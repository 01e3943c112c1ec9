package jtg.runtime;

/** The runtime logs a failure as an error, an unsupported stage as a warning, and all else as information. */
public enum GpuRuntimeLogLevel {
    TRACE,
    DEBUG,
    INFO,
    WARN,
    ERROR,
}
