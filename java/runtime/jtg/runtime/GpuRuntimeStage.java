package jtg.runtime;

/** The steps from a bundle to a result. Each leaves a {@link GpuRuntimeReceipt}. */
public enum GpuRuntimeStage {
    DISCOVER,
    SELECT,
    LOWER,
    COMPILE,
    LOAD,
    PREPARE,
    BIND,
    INVOKE,
    READBACK,
    CLOSE,
}
