package jtg.runtime;

import java.util.Map;

/**
 * Presents a receipt in the form that a logging library takes.
 *
 * @param message a line such as {@code INVOKE SUCCEEDED in 12 us}
 * @param throwable the failure, or null
 */
public record GpuRuntimeLogRecord(
        GpuRuntimeLogLevel level, String loggerName, String message, Map<String, String> fields, Throwable throwable) {}
