package jtg.lib;

import jtg.api.GPU;

/** The builtins' longer bodies, which the JVM and the devices both run. Not part of the API. */
public final class Numerics {
    private static final long LOW_HALF = 0xffffffffL;

    private Numerics() {}

    public static int multiplyHigh(int x, int y) {
        return (int) ((long) x * y >> 32);
    }

    public static long multiplyHigh(long x, long y) {
        // A negative factor is 2^64 less than its unsigned reading.
        return multiplyHighUnsigned(x, y) - (x >> 63 & y) - (y >> 63 & x);
    }

    public static long multiplyHighUnsigned(long x, long y) {
        long low = (x & LOW_HALF) * (y & LOW_HALF);
        long left = (x >>> 32) * (y & LOW_HALF);
        long right = (x & LOW_HALF) * (y >>> 32);
        long carry = (low >>> 32) + (left & LOW_HALF) + (right & LOW_HALF) >>> 32;
        return (x >>> 32) * (y >>> 32) + (left >>> 32) + (right >>> 32) + carry;
    }

    public static int addSaturated(int x, int y) {
        return GPU.convert_int_sat((long) x + y);
    }

    public static int subtractSaturated(int x, int y) {
        return GPU.convert_int_sat((long) x - y);
    }

    public static int multiplySaturated(int x, int y) {
        return GPU.convert_int_sat((long) x * y);
    }

    public static int multiplyAddSaturated(int x, int y, int z) {
        return GPU.convert_int_sat((long) x * y + z);
    }

    public static long addSaturated(long x, long y) {
        return x + y < x == y < 0 ? x + y : limit(y);
    }

    public static long subtractSaturated(long x, long y) {
        return x - y > x == y < 0 ? x - y : limit(~y);
    }

    public static long multiplySaturated(long x, long y) {
        return multiplyAddSaturated(x, y, 0);
    }

    public static long multiplyAddSaturated(long x, long y, long z) {
        long low = x * y + z;
        long carry = Long.compareUnsigned(low, z) < 0 ? 1 : 0;
        long high = multiplyHigh(x, y) + (z >> 63) + carry;
        return high == low >> 63 ? low : limit(high);
    }

    /** The end of the range that has the sign of {@code side}. */
    private static long limit(long side) {
        return side < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    public static double root(double x, int n) {
        boolean odd = (n & 1) != 0;
        if (n == 0 || x < 0 && !odd) {
            return Double.NaN;
        }
        // 1.0 / n is rounded, and pow magnifies that by log(x). The factor makes up for it.
        double inverse = 1.0 / n;
        double root = GPU.pow(GPU.fabs(x), inverse);
        if (x != 0 && Double.isFinite(root) && root != 0) {
            root += root * (GPU.fma(-inverse, n, 1) / n * GPU.log(GPU.fabs(x)));
        }
        return odd ? GPU.copysign(root, x) : root;
    }

    /** A power of two for a vector's lanes that brings the sum of their squares into range. */
    public static float scaleFor(float squares) {
        return squares < 0x1p-100f ? 0x1p90f : squares > Float.MAX_VALUE ? 0x1p-90f : 1;
    }

    public static double scaleFor(double squares) {
        return squares < 0x1p-900 ? 0x1p600 : squares > Double.MAX_VALUE ? 0x1p-600 : 1;
    }

    public static float fromHalf(short half) {
        int exponent = half >> 10 & 31;
        int fraction = half & 1023;
        float magnitude = exponent == 0 ? fraction * 0x1p-24f
                : GPU.as_float((exponent == 31 ? 255 : exponent + 112) << 23 | fraction << 13);
        return half < 0 ? -magnitude : magnitude;
    }

    public static short toHalf(float x) {
        float magnitude = GPU.fabs(x);
        int bits = 0x7e00;
        if (magnitude >= 65520) {
            bits = 0x7c00;
        } else if (x == x) {
            // Counts units in the last place; a carry out of the fraction lands in the exponent.
            int exponent = GPU.max(Math.getExponent(x), -14);
            bits = (exponent + 14 << 10) + (int) GPU.rint(Math.scalb(magnitude, 10 - exponent));
        }
        return (short) (GPU.as_int(x) >> 16 & 0x8000 | bits);
    }

    public static float fromBfloat(short bits) {
        return GPU.as_float(bits << 16);
    }

    public static short toBfloat(float x) {
        int bits = GPU.as_int(x);
        return (short) (x == x ? bits + 0x7fff + (bits >> 16 & 1) >> 16 : bits >> 16 & 0x8000 | 0x7fc0);
    }
}
