package jtg.api;

/** A way of reaching a device. */
public enum GpuBackendTarget {
    UNKNOWN,
    OPENCL,
    CUDA,
    VULKAN,
    METAL,
    /** jtg's own back end for the machine's processors, which needs no driver. */
    CPU,
}
