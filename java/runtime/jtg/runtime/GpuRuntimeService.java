package jtg.runtime;

/**
 * Extends the runtime. Whenever a device is chosen, {@link java.util.ServiceLoader} finds the services of each kind. If
 * a service throws, the runtime records the failure and goes on without it. A service cannot use a scope.
 */
public sealed interface GpuRuntimeService
        permits GpuRuntimeLogService, GpuRuntimeLifecycleService, GpuRuntimeDevicePolicy {
    /**
     * Returns the service's id, which must be unique and contain no white space. The default is {@link #extensionId}.
     */
    default String id() {
        return extensionId();
    }

    /**
     * Returns the service's rank. Services with lower values are called first. The default is {@link #extensionOrder}.
     */
    default int order() {
        return extensionOrder();
    }

    /**
     * Returns the default for {@link #id}, which is the class name. The JavaToGpu library uses this method's name, and
     * a service may override either method.
     */
    default String extensionId() {
        return getClass().getName();
    }

    /**
     * Returns the default for {@link #order}, which is zero. The JavaToGpu library uses this method's name, and a
     * service may override either method.
     */
    default int extensionOrder() {
        return 0;
    }

    /** Returns the service's version, which must contain no white space. The default is {@code "1"}. */
    default String extensionVersion() {
        return "1";
    }
}
