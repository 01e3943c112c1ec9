package jtg.api;

/**
 * Declares a vector class, as {@link jtg.api.annotations.GPUVectorType} does. Its lanes are its
 * instance fields, in order. Both methods must return constants.
 */
public interface GpuVector {
    /** The lanes' primitive type, such as {@code "float"}. */
    String componentType();

    /** The number of lanes: 2, 3, 4, 8 or 16. */
    int width();
}
