package jtg.runtime;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Records what a stage did, as the journal has it. The back end is empty until a device has been chosen. */
public record GpuRuntimeReceipt(
        GpuRuntimeStage stage,
        Status status,
        String backend,
        Instant start,
        Duration duration,
        List<String> blockers,
        List<String> diagnostics,
        Map<String, String> fields) {
    /** Tells how a stage ended. */
    public enum Status {
        SUCCEEDED,
        SKIPPED,
        UNSUPPORTED,
        FAILED,
    }
}
