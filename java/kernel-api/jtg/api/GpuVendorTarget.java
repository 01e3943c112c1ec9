package jtg.api;

/** Names the maker of a device. */
public enum GpuVendorTarget {
    ANY,
    UNKNOWN,
    NVIDIA,
    AMD,
    INTEL,
    APPLE,
}
