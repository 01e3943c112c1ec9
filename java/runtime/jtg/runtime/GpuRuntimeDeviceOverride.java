package jtg.runtime;

import java.util.Objects;
import jtg.api.GpuDeviceClassTarget;

/**
 * Matches the devices that have every property that is set here. Case is ignored, and an empty string matches any
 * device.
 *
 * @param vendor part of the vendor's name
 * @param label part of {@link GpuDevice#label}
 */
public record GpuRuntimeDeviceOverride(String id, String vendor, String label, GpuDeviceClassTarget deviceClass) {
    public static final GpuRuntimeDeviceOverride ANY = byDeviceClass(GpuDeviceClassTarget.ANY);

    public GpuRuntimeDeviceOverride {
        Objects.requireNonNull(id, "id");
        Objects.requireNonNull(vendor, "vendor");
        Objects.requireNonNull(label, "label");
        Objects.requireNonNull(deviceClass, "deviceClass");
    }

    public static GpuRuntimeDeviceOverride byDeviceId(String id) {
        return new GpuRuntimeDeviceOverride(id, "", "", GpuDeviceClassTarget.ANY);
    }

    public static GpuRuntimeDeviceOverride byVendor(String vendor) {
        return new GpuRuntimeDeviceOverride("", vendor, "", GpuDeviceClassTarget.ANY);
    }

    public static GpuRuntimeDeviceOverride byLabel(String label) {
        return new GpuRuntimeDeviceOverride("", "", label, GpuDeviceClassTarget.ANY);
    }

    /** {@code UNKNOWN} stands for what is neither a GPU nor a CPU. */
    public static GpuRuntimeDeviceOverride byDeviceClass(GpuDeviceClassTarget deviceClass) {
        return new GpuRuntimeDeviceOverride("", "", "", deviceClass);
    }
}
