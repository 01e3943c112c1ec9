package jtg.lib;

import jtg.api.GPU;
import jtg.api.images.Image;
import jtg.api.types.integers.Int4;

/**
 * The JVM's side of {@code jtg.query}, {@code jtg.read_image} and {@code jtg.write_image}. Channels
 * come and go as their bits. Not part of the API.
 */
public final class Texels {
    /** Properties, as the dialect numbers them. */
    public static final int WIDTH = 0;
    public static final int HEIGHT = 1;
    public static final int DEPTH = 2;
    public static final int LAYERS = 3;
    public static final int LEVELS = 4;
    public static final int SAMPLES = 5;
    public static final int CHANNEL_ORDER = 6;
    public static final int CHANNEL_TYPE = 7;

    /** Types of channel, in the order of the formats. {@code FLOAT} suits {@code UNORM8} too. */
    public static final int FLOAT = 0;
    public static final int INT = 1;
    public static final int UINT = 2;
    private static final int UNORM8 = 3;

    private static final int[] ORDERS = {GPU.CL_R, GPU.CL_RG, GPU.CL_RGBA, GPU.CL_DEPTH};
    private static final int[] TYPES = {GPU.CL_FLOAT, GPU.CL_SIGNED_INT32, GPU.CL_UNSIGNED_INT32, GPU.CL_UNORM_INT8};

    private Texels() {}

    /** A size that the image lacks is 1. */
    public static int query(Image image, int property) {
        ImageData data = image.data();
        int axis = data.kind.axes.indexOf(property);
        return switch (property) {
            case CHANNEL_ORDER -> ORDERS[data.format.ordinal() / TYPES.length];
            case CHANNEL_TYPE -> TYPES[data.format.ordinal() % TYPES.length];
            default -> axis < 0 ? 1 : data.sizes[axis];
        };
    }

    public static Int4 read(Image image, int type, int x, int y, int z, boolean clamped) {
        ImageData data = image.data();
        int first = locate(data, type, new int[] {x, y, z}, clamped);
        int[] bits = {0, 0, 0, type == FLOAT ? GPU.as_int(1f) : 1};
        for (int i = 0; i < data.format.channels(); i++) {
            bits[i] = data.texels instanceof int[] ints ? ints[first + i]
                    : Float.floatToRawIntBits(data.texels instanceof float[] floats ? floats[first + i]
                            : (((byte[]) data.texels)[first + i] & 0xFF) / 255f);
        }
        return new Int4(bits[0], bits[1], bits[2], bits[3]);
    }

    public static void write(Image image, int type, int x, int y, int z, int r, int g, int b, int a) {
        ImageData data = image.data();
        int first = locate(data, type, new int[] {x, y, z}, false);
        int[] bits = {r, g, b, a};
        for (int i = 0; i < data.format.channels(); i++) {
            float value = Float.intBitsToFloat(bits[i]);
            if (data.texels instanceof int[] ints) {
                ints[first + i] = bits[i];
            } else if (data.texels instanceof float[] floats) {
                floats[first + i] = value;
            } else {
                ((byte[]) data.texels)[first + i] = (byte) GPU.clamp((int) Math.rint(value * 255), 0, 255);
            }
        }
    }

    private static int locate(ImageData data, int type, int[] at, boolean clamped) {
        int held = data.format.ordinal() % TYPES.length;
        if (type != (held == UNORM8 ? FLOAT : held)) {
            throw new IllegalArgumentException("a " + data + " has channels of another type");
        }
        int level = 0;
        if (data.kind == ImageData.Kind.D2_MIPMAPPED) {
            level = confine(at[2], data.levels(), clamped);
            at[2] = 0;
        }
        int index = 0;
        for (int axis = 0, stride = 1; axis < data.sizes.length; stride *= data.size(axis++, level)) {
            index += stride * confine(at[axis], data.size(axis, level), clamped);
        }
        return (int) data.start(level) + index * data.format.channels();
    }

    private static int confine(int coordinate, int size, boolean clamped) {
        if (!clamped && (coordinate < 0 || coordinate >= size)) {
            throw new ArrayIndexOutOfBoundsException("Index " + coordinate + " out of bounds for length " + size);
        }
        return GPU.clamp(coordinate, 0, size - 1);
    }
}
