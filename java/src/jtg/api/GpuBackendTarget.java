package jtg.api;

/** A way of reaching a device. */
public enum GpuBackendTarget {
    UNKNOWN,
    OPENCL,
    CUDA,
    VULKAN,
    METAL,
}
