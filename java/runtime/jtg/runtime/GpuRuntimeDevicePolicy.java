package jtg.runtime;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Scores or rejects each device that passed the other filters. */
public non-sealed interface GpuRuntimeDevicePolicy extends GpuRuntimeService {
    /**
     * Holds a policy's verdict on one device. A score counts only under {@link GpuRuntimeBackendPolicy#rankedByScore}.
     */
    record Advice(boolean reject, int score, String reason, Map<String, String> facts, List<String> quirks) {
        public static final Advice NEUTRAL = score(0, "");

        public static Advice score(int score, String reason) {
            return new Advice(false, score, reason, Map.of(), List.of());
        }

        public static Advice reject(String reason) {
            return new Advice(true, 0, reason, Map.of(), List.of());
        }
    }

    /** The kernel's name is absent where a scope opens without one. */
    Advice advise(GpuDevice device, Optional<String> kernel, GpuRuntimeWorkloadHints hints);
}
