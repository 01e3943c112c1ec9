package jtg.runtime;

/** Names a capability that a device or its back end may offer. */
public enum GpuRuntimeCapability {
    FP64("fp64"),
    IMAGES("images"),
    IMAGE_3D_WRITES("image3d-writes"),
    SUBGROUPS("subgroups"),
    ATOMICS("atomics"),
    INT64_ATOMICS("int64-atomics"),
    COMPUTE_CAPABILITY("compute-capability");

    private final String key;

    GpuRuntimeCapability(String key) {
        this.key = key;
    }

    /** Returns the name that the runtime uses for the capability, such as {@code fp64}. */
    public String key() {
        return key;
    }
}
