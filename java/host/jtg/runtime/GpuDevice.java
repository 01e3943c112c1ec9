package jtg.runtime;

import java.util.List;
import java.util.Map;
import jtg.api.GpuDeviceClassTarget;

/**
 * A device, as one back end sees it. A number is zero where the driver does not say.
 *
 * @param id such as {@code cuda:0}
 * @param uuid the same through every back end; may be empty
 * @param features such as {@code fp64}
 * @param departures how its arithmetic differs from the JVM's: {@code flushed-subnormals}
 */
public record GpuDevice(
        String id,
        String backend,
        String name,
        String vendor,
        GpuDeviceClassTarget deviceClass,
        String version,
        String driverVersion,
        String uuid,
        int computeUnits,
        int clockMegahertz,
        long globalMemoryBytes,
        long localMemoryBytes,
        int maxGroupSize,
        List<String> features,
        List<String> departures,
        Map<String, String> facts) {
    /** Such as {@code cuda:0 (NVIDIA H100)}. */
    public String label() {
        return id + " (" + name + ")";
    }
}
