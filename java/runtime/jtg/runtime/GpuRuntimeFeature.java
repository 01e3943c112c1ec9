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

    /** Returns the name that {@link GpuDevice#features} uses for the feature, such as {@code fp64}. */
    public String key() {
        return key;
    }
}
