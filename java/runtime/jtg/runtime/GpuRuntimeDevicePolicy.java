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
        /** This advice accepts the device, and leaves its score unchanged. */
        public static final Advice NEUTRAL = score(0, "");

        /** Returns advice that accepts the device, and adds these points to its score. */
        public static Advice score(int score, String reason) {
            return new Advice(false, score, reason, Map.of(), List.of());
        }

        /** Returns advice that rejects the device for this reason. */
        public static Advice reject(String reason) {
            return new Advice(true, 0, reason, Map.of(), List.of());
        }
    }

    /**
     * Returns the verdict on one device. The kernel's name is empty when the device is not chosen for a particular
     * kernel, as when a scope opens.
     */
    Advice advise(GpuDevice device, Optional<String> kernel, GpuRuntimeWorkloadHints hints);
}
