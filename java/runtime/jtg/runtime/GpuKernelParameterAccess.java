package jtg.runtime;

/** Tells which accesses a parameter's annotations allow. A launch copies only what the kernel's body needs. */
public enum GpuKernelParameterAccess {
    VALUE,
    READ_ONLY,
    READ_WRITE,
    LOCAL,
}
