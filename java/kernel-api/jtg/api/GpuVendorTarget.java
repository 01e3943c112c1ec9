package jtg.api;

/** The maker of a device. */
public enum GpuVendorTarget {
    ANY,
    UNKNOWN,
    NVIDIA,
    AMD,
    INTEL,
    APPLE,
}
