package jtg.runtime;

import java.util.List;
import java.util.Map;
import jtg.api.GpuDeviceClassTarget;

/**
 * Describes a device as one back end sees it. A number is zero if the driver does not report it.
 *
 * @param id the back end's name and the device's position in the driver's list, such as {@code cuda:0}
 * @param uuid an identifier of the hardware that is the same in every back end. It may be empty.
 * @param features the names of the device's features, such as {@code fp64}
 * @param departures the ways in which the device's arithmetic differs from the JVM's, such as
 *     {@code flushed-subnormals}
 * @param nativeHandle the driver's {@code CUdevice}, {@code cl_device_id} or {@code VkPhysicalDevice}
 * @param maxGroupShape the maximum number of work-items in a work-group along each axis
 * @param maxGroupCount the maximum number of work-groups in a dispatch along each axis. A larger grid is split.
 * @param builtInKernels the names of the kernels that an OpenCL driver itself supplies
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
    /** Returns whether the device has a feature, such as {@code fp64} or {@code images}. */
    public boolean has(String feature) {
        return features.contains(feature);
    }

    /** Returns whether both describe the same physical device, even through different back ends. */
    public boolean isSameHardware(GpuDevice other) {
        return id.equals(other.id) || !uuid.isEmpty() && uuid.equals(other.uuid);
    }

    /** Returns the id and the name, such as {@code cuda:0 (NVIDIA H100)}. */
    public String label() {
        return id + " (" + name + ")";
    }
}
