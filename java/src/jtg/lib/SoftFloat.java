package jtg.lib;

import jtg.api.GPU;

/**
 * Correctly rounded {@code float} operations. Division and square root take the device's answer as
 * an estimate and repair it from an exact integer remainder, so they need no {@code double} and
 * keep subnormals on a device that flushes them.
 */
final class SoftFloat {
    private static final int SIGN = 0x80000000;
    static final int INFINITY = 0x7f800000;
    private static final int NAN = 0x7fc00000;
    private static final int ONE = 1 << 23;
    static final int BIAS = 127;
    /** See {@link SoftBits#ROUNDER}. */
    static final float ROUNDER = 0x1.8p23f;

    private SoftFloat() {}

    static float divide(float dividend, float divisor) {
        int x = Float.floatToRawIntBits(dividend);
        int y = Float.floatToRawIntBits(divisor);
        int sign = (x ^ y) & SIGN;
        // See SoftBits.magnitude.
        x = dividend != dividend ? NAN : x & ~SIGN;
        y = divisor != divisor ? NAN : y & ~SIGN;
        if (Math.min(x, y) < ONE | Math.max(x, y) >= INFINITY) {
            if (Math.min(x, y) == 0 | Math.max(x, y) >= INFINITY) {
                boolean invalid = x == y | Math.max(x, y) > INFINITY;
                return Float.intBitsToFloat(invalid ? NAN : x > y ? sign | INFINITY : sign);
            }
            x = normalize(x);
            y = normalize(y);
        }
        int b = significand(y);
        int below = significand(x) < b ? 1 : 0;
        int a = significand(x) << below;
        int exponent = (x >> 23) - (y >> 23) - below + BIAS;
        return Float.intBitsToFloat(sign | pack(exponent, quotient(a, b, 1f / b)));
    }

    /** Returns the top 25 bits of a / b, which is in [1, 2), and then a sticky bit. */
    static int quotient(int a, int b, float roughReciprocal) {
        int q = (int) (a * roughReciprocal * 0x1p24f);
        // Both products wrap, but their difference is small enough to be right.
        int rest = (a << 24) - q * b;
        int step = (int) GPU.rint(rest * roughReciprocal);
        rest -= step * b;
        return (q + step + (rest >> 31)) << 1 | (rest != 0 ? 1 : 0);
    }

    static float sqrt(float value) {
        int x = Float.floatToRawIntBits(value);
        if (x < ONE | x >= INFINITY) {
            if (x <= 0 | x >= INFINITY) {
                return x < 0 & x != SIGN ? Float.NaN : value;
            }
            x = normalize(x);
        }
        int exponent = (x >> 23) - BIAS;
        int m = significand(x) << (exponent & 1);
        int root = root(m, GPU.sqrt(m * 0x1p25f));
        // A square root is never halfway between two floats.
        return Float.intBitsToFloat((((exponent >> 1) + BIAS - 1) << 23) + ((root + 1) >> 1));
    }

    /** Returns the floor of the square root of m * 2^25. */
    static int root(int m, float roughRoot) {
        int s = (int) roughRoot;
        s += (int) GPU.rint(((m << 25) - s * s) / (2 * roughRoot));
        return s + (((m << 25) - s * s) >> 31);
    }

    /** The product is exact in a double, and a sum rounded to odd can be rounded again. */
    static float fma(float a, float b, float c) {
        double product = (double) a * b;
        double sum = product + c;
        double error = SoftPair.sumError(product, c, sum);
        long bits = Double.doubleToRawLongBits(sum);
        if (Math.abs(error) > 0) {
            bits = ((error < 0) == (sum < 0) ? bits : bits - 1) | 1;
        }
        return (float) Double.longBitsToDouble(bits);
    }

    /** See {@link SoftDouble#fmod}. */
    static float fmod(float dividend, float divisor) {
        float x = Math.abs(dividend);
        float y = Math.abs(divisor);
        if (!(y > 0x1p-70f & y < 0x1p70f & x < y * 0x1p23f)) {
            return (float) SoftMath.rareFmod(dividend, divisor);
        }
        float rest = x < y ? x : Math.fma(-GPU.floor(x / y), y, x);
        return copySign(rest < 0 ? rest + y : rest, dividend);
    }

    static float round(float x) {
        float whole = GPU.floor(Math.abs(x));
        return copySign(Math.abs(x) - whole >= 0.5f ? whole + 1 : whole, x);
    }

    static float copySign(float magnitude, float sign) {
        return Float.intBitsToFloat(
                Float.floatToRawIntBits(magnitude) & ~SIGN | Float.floatToRawIntBits(sign) & SIGN);
    }

    /** Gives a positive subnormal a leading one, and an exponent field of zero or less. */
    static int normalize(int bits) {
        int shift = Math.max(Integer.numberOfLeadingZeros(bits) - 8, 0);
        return (bits << shift) - (shift << 23);
    }

    static int significand(int bits) {
        return bits & (ONE - 1) | ONE;
    }

    /** Returns 2^n, which must be normal. */
    static float powerOfTwo(int n) {
        return Float.intBitsToFloat((n + BIAS) << 23);
    }

    /** Returns x * 2^n, rounded once, for x near 1 and n within twice the exponent range. */
    static float scale(float x, int n) {
        return x * powerOfTwo(n >> 1) * powerOfTwo(n - (n >> 1));
    }

    /** Returns the whole number that was left in {@code sum} by adding {@link #ROUNDER}. */
    static int wholeIn(float sum) {
        return Float.floatToRawIntBits(sum) - Float.floatToRawIntBits(ROUNDER);
    }

    /** Rounds 24 bits, a guard bit and a sticky bit to the float with this exponent field. */
    private static int pack(int exponent, int digits) {
        if (exponent <= 0) {
            int shift = Math.min(1 - exponent, 31);
            digits = digits >> shift | (digits << -shift != 0 ? 1 : 0);
            exponent = 1;
        }
        int rounded = (digits + 1 + (digits >> 2 & 1)) >> 2;
        return exponent >= 255 ? INFINITY : ((exponent - 1) << 23) + rounded;
    }
}
