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
    /** The kernel is queued. */
    INVOCATION_STARTED,
    /** The host sees results, also those of a buffer that it reads. */
    INVOCATION_COMPLETED,
    RUNTIME_SHUTDOWN_COMPLETED,
}
