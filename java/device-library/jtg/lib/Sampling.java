package jtg.lib;

import jtg.api.GPU;
import jtg.api.images.Image;
import jtg.api.images.Sampler;
import jtg.api.images.Sampler.Addressing;
import jtg.api.types.floats.Float4;
import jtg.api.types.integers.Int4;

/**
 * Addressing and filtering at one mip level, for the JVM and every device alike. A GPU's own filter
 * has weights of eight bits, and each API has its own addressing. Not part of the API.
 *
 * @param type as for {@link Texels}, whose bits the results are
 * @param axes how many of the coordinates are places. The next is a layer, which is only clamped.
 */
public record Sampling(Image image, Sampler sampler, int type, int axes, int level) {
    /** Along one axis. Reading clamps the index to the edge. */
    private record Place(int index, boolean isBorder) {}

    private record Neighbours(Place low, Place high, float weight) {}

    /** Integers always count texels. */
    public Int4 at(int x, int y, int z) {
        return texel(place(0, x), place(1, y), place(2, z));
    }

    public Int4 at(float x, float y, float z) {
        return blends(sampler, type) ? GPU.as_int(blend(x, y, z)) : nearest(x, y, z);
    }

    public static Int4 betweenLevels(Image image, Sampler sampler, int type, float x, float y, float level) {
        int last = Texels.query(image, Texels.LEVELS) - 1;
        float within = level > 0 ? Math.min(level, last) : 0;
        if (!blends(sampler, type)) {
            int nearest = (int) GPU.rint(within);
            return new Sampling(image, sampler, type, 2, nearest).nearest(x, y, nearest);
        }
        int fine = (int) within;
        int coarse = Math.min(fine + 1, last);
        return GPU.as_int(mix(new Sampling(image, sampler, type, 2, fine).blend(x, y, fine),
                new Sampling(image, sampler, type, 2, coarse).blend(x, y, coarse), within - fine));
    }

    private static boolean blends(Sampler sampler, int type) {
        return type == Texels.FLOAT && sampler.isLinear();
    }

    private int size(int axis) {
        return Math.max(Texels.query(image, axis) >> level, 1);
    }

    /** A coordinate that is not normalised counts the texels of level 0. */
    private float inTexels(int axis, float coordinate) {
        float scale = level == 0 ? 1 : (float) size(axis) / Texels.query(image, axis);
        return coordinate * (sampler.isNormalized() ? size(axis) : scale);
    }

    private Place place(int axis, int index) {
        if (axis >= axes) {
            return new Place(index, false);
        }
        int size = size(axis);
        boolean isBorder = sampler.uses(Addressing.CLAMP) & (index < 0 | index >= size);
        if (sampler.uses(Addressing.REPEAT) | sampler.uses(Addressing.MIRRORED_REPEAT)) {
            int fromEdge = index ^ index >> 31;
            int periods = Intrinsics.divideUnsigned(fromEdge, size);
            int rest = fromEdge - periods * size;
            int backwards = sampler.uses(Addressing.REPEAT) ? index >>> 31 : periods & 1;
            index = backwards != 0 ? size - 1 - rest : rest;
        }
        return new Place(index, isBorder);
    }

    private Int4 texel(Place x, Place y, Place z) {
        Int4 bits = Texels.read(image, type, x.index, y.index, z.index, true);
        int kept = x.isBorder | y.isBorder | z.isBorder ? 0 : -1;
        // Where the image has no alpha, even its border is opaque.
        int keptAlpha = Texels.query(image, Texels.CHANNEL_ORDER) == GPU.CL_RGBA ? kept : -1;
        return new Int4(bits.x & kept, bits.y & kept, bits.z & kept, bits.w & keptAlpha);
    }

    private int nearest(int axis, float coordinate) {
        return (int) (axis < axes ? GPU.floor(inTexels(axis, coordinate)) : GPU.rint(coordinate));
    }

    private Int4 nearest(float x, float y, float z) {
        return at(nearest(0, x), nearest(1, y), nearest(2, z));
    }

    private Neighbours around(int axis, float coordinate) {
        if (axis >= axes) {
            Place layer = place(axis, nearest(axis, coordinate));
            return new Neighbours(layer, layer, 0);
        }
        float fromCentre = inTexels(axis, coordinate) - 0.5f;
        float low = GPU.floor(fromCentre);
        int index = Math.min((int) low, Integer.MAX_VALUE - 1);
        return new Neighbours(place(axis, index), place(axis, index + 1), fromCentre - low);
    }

    private Float4 blend(float x, float y, float z) {
        Neighbours across = around(0, x);
        Neighbours down = around(1, y);
        Neighbours deep = around(2, z);
        Float4 front = plane(across, down, deep.low);
        return axes < 3 ? front : mix(front, plane(across, down, deep.high), deep.weight);
    }

    private Float4 plane(Neighbours across, Neighbours down, Place z) {
        Float4 top = row(across, down.low, z);
        return axes < 2 ? top : mix(top, row(across, down.high, z), down.weight);
    }

    private Float4 row(Neighbours across, Place y, Place z) {
        return mix(GPU.as_float(texel(across.low, y, z)), GPU.as_float(texel(across.high, y, z)), across.weight);
    }

    private static Float4 mix(Float4 from, Float4 to, float weight) {
        return from.add(to.sub(from).mul(new Float4(weight)));
    }
}
