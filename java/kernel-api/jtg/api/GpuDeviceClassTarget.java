package jtg.api;

/** Tells whether a device is a discrete GPU, an integrated GPU or a CPU. */
public enum GpuDeviceClassTarget {
    ANY,
    UNKNOWN,
    DGPU,
    IGPU,
    CPU,
}
