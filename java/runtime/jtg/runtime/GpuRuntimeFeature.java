package jtg.runtime;

/** Names a feature that a policy may require of a device. */
public enum GpuRuntimeFeature {
    DOUBLE_PRECISION("fp64"),
    IMAGES("images"),
    IMAGE3D_WRITES("image3d-writes");

    private final String key;

    GpuRuntimeFeature(String key) {
        this.key = key;
    }

    /** Its name in the runtime. */
    public String key() {
        return key;
    }
}
