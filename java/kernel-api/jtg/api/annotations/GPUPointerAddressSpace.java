package jtg.api.annotations;

/** The memory that a pointer class refers to. */
public enum GPUPointerAddressSpace {
    PRIVATE,
    GLOBAL,
    CONSTANT,
    LOCAL,
}
