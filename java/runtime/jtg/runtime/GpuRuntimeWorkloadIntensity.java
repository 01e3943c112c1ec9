package jtg.runtime;

/** Gives a {@link GpuRuntimeWorkloadHints.Intensity} in the form that the builder of hints takes. */
public enum GpuRuntimeWorkloadIntensity {
    UNKNOWN,
    LOW,
    MEDIUM,
    HIGH,
}
