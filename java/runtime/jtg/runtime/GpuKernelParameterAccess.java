package jtg.runtime;

/** Tells which accesses a parameter's annotations allow. A launch copies only what the kernel's body needs. */
public enum GpuKernelParameterAccess {
    /** The parameter is not an array. */
    VALUE,
    READ_ONLY,
    READ_WRITE,
    /** The argument is an array in local memory, which the work-items of one work-group share. */
    LOCAL,
}
