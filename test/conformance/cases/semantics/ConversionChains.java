// Each cast in a chain rounds or clamps by itself, whether a device, the importer, a pass or a
// static initialiser does it. The operands lie on and beside ties of float and of double.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class ConversionChains {
    /** As a double it is a tie of two floats, which it is above. */
    private static final long ABOVE_A_TIE = 1152921573326323713L;
    private static final double BELOW_A_TIE = 16777218.999999996;

    private static final long INITIALISED = chains(16777217, ABOVE_A_TIE, 0x1p31f, BELOW_A_TIE);

    @Launch(global = 20, args = """
            ints = [16777217, 16777219, -16777217, 33554434, 33554435, 33554438, 2147483647, 2147483583,
                2147483584, -2147483648, -2147483585, 128, -129, 32768, -32769, 65536, 65535, -1, 0, 255];
            longs = [1152921573326323713, 1152921573326323712, 1152921573326323711, 1152921710765277183,
                1152921710765277184, -1152921573326323713, -1152921710765277183, 9007199254740993,
                9007199254740995, 9007199791611905, 9223372036854775807, 9223371761976868863,
                9223371761976868352, 9223372036854775295, -9223372036854775808, 2147483648, -2147483649,
                4311744513, 16777217, 0];
            floats = [0.99999994, -0.99999994, -0.0, 127.99999, 128.5, -129.5, 32767.998, 65535.996, 65536,
                8388607.5, 2147483520, 2147483648, -2147483904, 4294967808, 9.2233715E18, 9.223372E18,
                -9.223373E18, 3.4028235E38, -Infinity, NaN];
            doubles = [16777217, 16777217.000000004, 16777218.999999996, 16777219, -16777217.000000004,
                0.9999999701976776, 0.9999999701976775, -0.25, 127.99999999, 32767.9999999, 2147483647.5,
                2147483583.9999998, -2147483648.9, 4294967297.5, 9.223372036854775E18, 9.223372036854776E18,
                3.4028235677973362E38, 3.4028235677973366E38, -1e300, NaN];
            out = zeros 160; rounded = zeros 60""")
    @jtg.api.annotations.GPU
    public static void kernel(@GPUGlobal int[] ints, @GPUGlobal long[] longs, @GPUGlobal float[] floats,
                              @GPUGlobal double[] doubles, @GPUGlobal long[] out, @GPUGlobal float[] rounded) {
        int i = GPU.get_global_id(0);
        out[8 * i] = threeCasts(ints[i]);
        out[8 * i + 1] = threeCasts(longs[i]);
        out[8 * i + 2] = threeCasts(floats[i]);
        out[8 * i + 3] = threeCasts(doubles[i]);

        out[8 * i + 4] = INITIALISED;
        out[8 * i + 5] = chains(16777217, ABOVE_A_TIE, 0x1p31f, BELOW_A_TIE);
        // The importer does not see that this is zero, but the passes do.
        int zero = i & 0;
        out[8 * i + 6] = chains(zero + 16777217, zero + ABOVE_A_TIE, zero + 0x1p31f, zero + BELOW_A_TIE);

        // A driver may bring two casts together across other code.
        rounded[3 * i] = (float) (double) longs[i];
        rounded[3 * i + 1] = (float) -Math.abs((double) longs[i]);
        rounded[3 * i + 2] = (float) (i % 7 == 6 ? 0.5 : (double) longs[i]);
        out[8 * i + 7] = (long) Math.rint((float) doubles[i]);
    }

    private static long chains(int i, long l, float f, double d) {
        return mix(threeCasts(i), threeCasts(l), threeCasts(f), threeCasts(d));
    }

    /** A digest of the chains from x. A cast to the same type makes a shorter one. */
    private static long threeCasts(int x) {
        return mix(twoCasts(x), twoCasts((long) x), twoCasts((float) x), twoCasts((double) x));
    }

    private static long threeCasts(long x) {
        return mix(twoCasts((int) x), twoCasts(x), twoCasts((float) x), twoCasts((double) x));
    }

    private static long threeCasts(float x) {
        return mix(twoCasts((int) x), twoCasts((long) x), twoCasts(x), twoCasts((double) x));
    }

    private static long threeCasts(double x) {
        return mix(twoCasts((int) x), twoCasts((long) x), twoCasts((float) x), twoCasts(x));
    }

    /** To a narrow type, Java casts to int first. */
    private static long twoCasts(int x) {
        return mix(mix(oneCast(x), oneCast((long) x), oneCast((float) x), oneCast((double) x)),
                oneCast((byte) x), oneCast((short) x), oneCast((char) x));
    }

    private static long twoCasts(long x) {
        return mix(mix(oneCast((int) x), oneCast(x), oneCast((float) x), oneCast((double) x)),
                oneCast((byte) x), oneCast((short) x), oneCast((char) x));
    }

    private static long twoCasts(float x) {
        return mix(mix(oneCast((int) x), oneCast((long) x), oneCast(x), oneCast((double) x)),
                oneCast((byte) x), oneCast((short) x), oneCast((char) x));
    }

    private static long twoCasts(double x) {
        return mix(mix(oneCast((int) x), oneCast((long) x), oneCast((float) x), oneCast(x)),
                oneCast((byte) x), oneCast((short) x), oneCast((char) x));
    }

    private static long oneCast(int x) {
        return mix(x, x, Float.floatToIntBits(x), Double.doubleToLongBits(x));
    }

    private static long oneCast(long x) {
        return mix((int) x, x, Float.floatToIntBits(x), Double.doubleToLongBits(x));
    }

    private static long oneCast(float x) {
        return mix((int) x, (long) x, Float.floatToIntBits(x), Double.doubleToLongBits(x));
    }

    private static long oneCast(double x) {
        return mix((int) x, (long) x, Float.floatToIntBits((float) x), Double.doubleToLongBits(x));
    }

    private static long mix(long a, long b, long c, long d) {
        return Long.rotateLeft(a, 7) + Long.rotateLeft(b, 19) + Long.rotateLeft(c, 37) + 3 * d;
    }
}
