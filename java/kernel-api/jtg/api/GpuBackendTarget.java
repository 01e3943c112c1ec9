package jtg.api;

/** Names a back end, which is the driver API through which jtg reaches a device. */
public enum GpuBackendTarget {
    UNKNOWN,
    OPENCL,
    CUDA,
    VULKAN,
    METAL,
    /** jtg's own back end for the machine's processors, which needs no driver. */
    CPU,
}
