package jtg.runtime;

/**
 * An extension of the runtime, which {@link java.util.ServiceLoader} finds by its kind whenever a
 * device is chosen. One that throws is recorded and passed over. It cannot use a scope.
 */
public sealed interface GpuRuntimeService
        permits GpuRuntimeLogService, GpuRuntimeLifecycleService, GpuRuntimeDevicePolicy {
    /** Unique, and without white space. */
    default String id() {
        return getClass().getName();
    }

    /** Lower goes first. */
    default int order() {
        return 0;
    }
}
