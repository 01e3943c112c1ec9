package jtg.runtime;

/** Names the steps from a bundle to a result. Each step leaves a {@link GpuRuntimeReceipt}. */
public enum GpuRuntimeStage {
    /** The runtime finds the devices. */
    DISCOVER,
    /** The runtime chooses a device or a fallback variant. */
    SELECT,
    /** The runtime reads the kernel from its bundle. */
    LOWER,
    /** The driver compiles the kernel's module. */
    COMPILE,
    /** The runtime looks up the module's entry points. */
    LOAD,
    /** The runtime checks the arguments, and picks an entry point. */
    PREPARE,
    /** The runtime uploads a launch's arguments. */
    BIND,
    /** The runtime queues the launch. */
    INVOKE,
    /** The runtime waits for the device, and copies results back. */
    READBACK,
    /** The runtime closes the context. */
    CLOSE,
}
