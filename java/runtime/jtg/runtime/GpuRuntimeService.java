package jtg.runtime;

/**
 * An extension of the runtime, which {@link java.util.ServiceLoader} finds by its kind whenever a
 * device is chosen. One that throws is recorded and passed over. It cannot use a scope.
 */
public sealed interface GpuRuntimeService
        permits GpuRuntimeLogService, GpuRuntimeLifecycleService, GpuRuntimeDevicePolicy {
    /** Unique, and without white space. */
    default String id() {
        return extensionId();
    }

    /** Lower goes first. */
    default int order() {
        return extensionOrder();
    }

    /** JavaToGpu's name for {@link #id}. A service overrides either. */
    default String extensionId() {
        return getClass().getName();
    }

    /** JavaToGpu's name for {@link #order}. */
    default int extensionOrder() {
        return 0;
    }

    /** Without white space. */
    default String extensionVersion() {
        return "1";
    }
}
