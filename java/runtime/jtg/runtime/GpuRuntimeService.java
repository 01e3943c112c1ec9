package jtg.runtime;

/**
 * Extends the runtime. Whenever a device is chosen, {@link java.util.ServiceLoader} finds the services of each kind. If
 * a service throws, the runtime records the failure and goes on without it. A service cannot use a scope.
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
