package jtg.lib;

import jtg.api.GPU;

/**
 * Correctly rounded {@code float} operations, which need no {@code double}. Division and square
 * root take the device's answer as an estimate and repair it from an exact integer remainder, so
 * they keep subnormals on a device that flushes them.
 */
final class SoftFloat {
    private static final int SIGN = 0x80000000;
    static final int INFINITY = 0x7f800000;
    private static final int NAN = 0x7fc00000;
    private static final int ONE = 1 << 23;
    static final int BIAS = 127;
    /** See {@link SoftBits#ROUNDER}. */
    static final float ROUNDER = 0x1.8p23f;
    /** The quotient bits that one step of the remainder loop trusts a rounded reciprocal for. */
    private static final int BITS_A_STEP = 20;

    private SoftFloat() {}

    static float divide(float dividend, float divisor) {
        int sign = sign(dividend) ^ sign(divisor);
        int x = magnitude(dividend);
        int y = magnitude(divisor);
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

    /** Adds in 64-bit integers, where the product is exact. */
    static float fma(float a, float b, float c) {
        int x = magnitude(a);
        int y = magnitude(b);
        int z = magnitude(c);
        if (Math.min(x, y) == 0 | Math.max(x, y) >= INFINITY) {
            return a * b + c;
        }
        if (z == 0 | z >= INFINITY) {
            return z == 0 ? a * b : c;
        }
        x = normalize(x);
        y = normalize(y);
        z = normalize(z);

        // Once they are shifted, bit 60 of both terms has the weight of the greater exponent.
        int productExponent = (x >> 23) + (y >> 23) - BIAS;
        int exponent = Math.max(productExponent, z >> 23);
        long product = SoftBits.shiftSticky(
                (long) significand(x) * significand(y) << 15, Math.min(exponent - productExponent + 1, 63));
        long addend = SoftBits.shiftSticky((long) significand(z) << 38, Math.min(exponent - (z >> 23) + 1, 63));
        long sum = (sign(a) == sign(b) ? product : -product) + (sign(c) == 0 ? addend : -addend);
        int zeros = Long.numberOfLeadingZeros(Math.abs(sum));
        int digits = (int) SoftBits.shiftSticky(Math.abs(sum) << zeros, 38);
        return sum == 0 ? 0 : Float.intBitsToFloat((sum < 0 ? SIGN : 0) | pack(exponent + 3 - zeros, digits));
    }

    /** See {@link SoftDouble#fmod}. */
    static float fmod(float dividend, float divisor) {
        float x = Math.abs(dividend);
        float y = Math.abs(divisor);
        if (!(y > 0x1p-70f & y < 0x1p70f & x < y * 0x1p23f)) {
            return SoftMath.rareFmod(dividend, divisor);
        }
        float rest = x < y ? x : Math.fma(-GPU.floor(x / y), y, x);
        return copySign(rest < 0 ? rest + y : rest, dividend);
    }

    /** See {@link SoftDouble#remainder}. */
    static float remainder(float dividend, float divisor, boolean nearest) {
        int x = magnitude(dividend);
        int y = magnitude(divisor);
        if (x >= INFINITY | y > INFINITY | y == 0) {
            return Float.NaN;
        }
        int gap = (normalize(x) >> 23) - (normalize(y) >> 23);
        if (x == 0 | y == INFINITY | gap < -1) {
            return dividend;
        }
        int modulus = significand(normalize(y)) << 1;
        int rest = significand(normalize(x));
        int q = 0;
        float reciprocal = 1f / modulus;
        for (int left = gap + 1; left > 0; left -= BITS_A_STEP) {
            int bits = Math.min(left, BITS_A_STEP);
            q = (int) GPU.rint(rest * reciprocal * powerOfTwo(bits));
            rest = (rest << bits) - q * modulus;
        }
        if (rest < 0) {
            rest += modulus;
            q--;
        }
        int sign = sign(dividend);
        if (nearest && 2 * rest + (q & 1) > modulus) {
            rest = modulus - rest;
            sign ^= SIGN;
        }
        int shift = Integer.numberOfLeadingZeros(rest) - 6;
        return Float.intBitsToFloat(rest == 0 ? sign : sign | pack((normalize(y) >> 23) + 1 - shift, rest << shift));
    }

    static float round(float x) {
        float whole = GPU.floor(Math.abs(x));
        return copySign(Math.abs(x) - whole >= 0.5f ? whole + 1 : whole, x);
    }

    static float copySign(float magnitude, float sign) {
        return Float.intBitsToFloat(
                Float.floatToRawIntBits(magnitude) & ~SIGN | Float.floatToRawIntBits(sign) & SIGN);
    }

    /** See {@link SoftBits#magnitude}. */
    private static int magnitude(float x) {
        return x != x ? NAN : Float.floatToRawIntBits(x) & ~SIGN;
    }

    private static int sign(float x) {
        return Float.floatToRawIntBits(x) & SIGN;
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
