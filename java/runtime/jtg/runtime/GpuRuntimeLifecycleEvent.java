package jtg.runtime;

import java.util.Map;
import jtg.api.GpuBackendTarget;

/**
 * Reports that a stage has ended. The field {@code runtime.status} tells whether the stage succeeded.
 *
 * @param kernelResource the place of the kernel's bundle on the class path, or empty if the stage is no kernel's
 */
public record GpuRuntimeLifecycleEvent(
        GpuRuntimeLifecycleEventKind kind,
        GpuBackendTarget backendTarget,
        String kernelResource,
        String optimizationProfile,
        String message,
        Map<String, String> fields) {}
