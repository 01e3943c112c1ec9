package jtg.runtime;

import java.util.Objects;
import jtg.api.GpuDeviceClassTarget;

/**
 * Matches the devices that have every property that is set here. Case is ignored, and an empty string matches any
 * device.
 *
 * @param vendor text that the vendor's name must contain
 * @param label text that {@link GpuDevice#label} must contain
 */
public record GpuRuntimeDeviceOverride(String id, String vendor, String label, GpuDeviceClassTarget deviceClass) {
    /** This override matches every device. */
    public static final GpuRuntimeDeviceOverride ANY = byDeviceClass(GpuDeviceClassTarget.ANY);

    public GpuRuntimeDeviceOverride {
        Objects.requireNonNull(id, "id");
        Objects.requireNonNull(vendor, "vendor");
        Objects.requireNonNull(label, "label");
        Objects.requireNonNull(deviceClass, "deviceClass");
    }

    /** Returns an override that matches the device with this id, such as {@code cuda:1}. */
    public static GpuRuntimeDeviceOverride byDeviceId(String id) {
        return new GpuRuntimeDeviceOverride(id, "", "", GpuDeviceClassTarget.ANY);
    }

    /** Returns an override that matches devices whose vendor's name contains this text. */
    public static GpuRuntimeDeviceOverride byVendor(String vendor) {
        return new GpuRuntimeDeviceOverride("", vendor, "", GpuDeviceClassTarget.ANY);
    }

    /** Returns an override that matches devices whose {@link GpuDevice#label} contains this text. */
    public static GpuRuntimeDeviceOverride byLabel(String label) {
        return new GpuRuntimeDeviceOverride("", "", label, GpuDeviceClassTarget.ANY);
    }

    /**
     * Returns an override that matches devices of this class. {@code UNKNOWN} matches those that are neither a GPU nor
     * a CPU.
     */
    public static GpuRuntimeDeviceOverride byDeviceClass(GpuDeviceClassTarget deviceClass) {
        return new GpuRuntimeDeviceOverride("", "", "", deviceClass);
    }
}
