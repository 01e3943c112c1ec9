package jtg.runtime;

import java.util.Map;
import jtg.api.GpuBackendTarget;

/**
 * Reports that a stage has ended. The field {@code runtime.status} tells whether the stage succeeded.
 *
 * @param kernelResource the class path resource of the kernel's bundle, or an empty string if the stage has no kernel
 */
public record GpuRuntimeLifecycleEvent(
        GpuRuntimeLifecycleEventKind kind,
        GpuBackendTarget backendTarget,
        String kernelResource,
        String optimizationProfile,
        String message,
        Map<String, String> fields) {}
