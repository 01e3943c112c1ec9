package jtg.api.annotations;

/** Names the kind of memory that a pointer class refers to. */
public enum GPUPointerAddressSpace {
    PRIVATE,
    GLOBAL,
    CONSTANT,
    LOCAL,
}
