package jtg.api.images;

/** Names the channels of an image and their type. {@code UNORM8} is a byte that represents a number from 0 to 1. */
public enum ImageFormat {
    R_FLOAT, R_INT, R_UINT, R_UNORM8,
    RG_FLOAT, RG_INT, RG_UINT, RG_UNORM8,
    RGBA_FLOAT, RGBA_INT, RGBA_UINT, RGBA_UNORM8,
    DEPTH_FLOAT;

    public int channels() {
        return name().startsWith("RGBA") ? 4 : name().startsWith("RG") ? 2 : 1;
    }

    /** The type of the arrays that hold its channels: {@code float[]}, {@code int[]} or {@code byte[]}. */
    public Class<?> arrayType() {
        return name().endsWith("FLOAT") ? float[].class : name().endsWith("INT") ? int[].class : byte[].class;
    }
}
