package jtg.runtime;

/** What a parameter's annotations allow. A launch copies only what the body needs. */
public enum GpuKernelParameterAccess {
    VALUE,
    READ_ONLY,
    READ_WRITE,
    LOCAL,
}
