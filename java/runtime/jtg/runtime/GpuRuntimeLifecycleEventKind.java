package jtg.runtime;

/** Names the event that ends each {@link GpuRuntimeStage}. The constants are in the same order as the stages. */
public enum GpuRuntimeLifecycleEventKind {
    DEVICE_DISCOVERY_COMPLETED,
    BACKEND_SELECTION_COMPLETED,
    SOURCE_SELECTION_DECIDED,
    BACKEND_COMPILATION_COMPLETED,
    MODULE_LOAD_COMPLETED,
    PREPARATION_COMPLETED,
    BINDING_COMPLETED,
    /** The launch has been queued. */
    INVOCATION_STARTED,
    /** Results have reached the host, either from a launch or from reading a buffer. */
    INVOCATION_COMPLETED,
    RUNTIME_SHUTDOWN_COMPLETED,
}
