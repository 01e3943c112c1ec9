package jtg.api;

/** A kind of device: a discrete GPU, an integrated one, or a CPU. */
public enum GpuDeviceClassTarget {
    ANY,
    UNKNOWN,
    DGPU,
    IGPU,
    CPU,
}
