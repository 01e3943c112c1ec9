package jtg.runtime;

import java.util.List;
import java.util.Map;
import jtg.api.GpuDeviceClassTarget;

/**
 * Describes a device as one back end sees it. A number is zero if the driver does not report it.
 *
 * @param id such as {@code cuda:0}
 * @param uuid the same through every back end; may be empty
 * @param features such as {@code fp64}
 * @param departures how its arithmetic differs from the JVM's: {@code flushed-subnormals}
 * @param nativeHandle a {@code CUdevice}, {@code cl_device_id} or {@code VkPhysicalDevice}
 * @param maxGroupShape the most work-items of a group along each axis
 * @param maxGroupCount the most groups of one dispatch along each axis; a larger grid is split
 * @param builtInKernels those that an OpenCL driver itself supplies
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
        Map<String, String> facts,
        long nativeHandle,
        int preferredFloatVectorWidth,
        long constantMemoryBytes,
        int workItemDimensions,
        List<Long> maxGroupShape,
        List<Long> maxGroupCount,
        List<String> builtInKernels) {
    public boolean has(String feature) {
        return features.contains(feature);
    }

    /** Whether both are one physical device, through whichever back ends. */
    public boolean isSameHardware(GpuDevice other) {
        return id.equals(other.id) || !uuid.isEmpty() && uuid.equals(other.uuid);
    }

    /** Such as {@code cuda:0 (NVIDIA H100)}. */
    public String label() {
        return id + " (" + name + ")";
    }
}
