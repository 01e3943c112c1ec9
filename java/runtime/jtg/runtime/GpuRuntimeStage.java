package jtg.runtime;

/** Names the steps from a bundle to a result. Each step leaves a {@link GpuRuntimeReceipt}. */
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
