package jtg.runtime;

/** {@link GpuRuntimeWorkloadHints.Intensity}, as the builder of hints takes it. */
public enum GpuRuntimeWorkloadIntensity {
    UNKNOWN,
    LOW,
    MEDIUM,
    HIGH,
}
