package jtg.lib;

import static jtg.lib.SoftBits.BIAS;
import static jtg.lib.SoftBits.INFINITY;
import static jtg.lib.SoftBits.ONE;
import static jtg.lib.SoftBits.SIGN;
import static jtg.lib.SoftBits.carry;
import static jtg.lib.SoftBits.exponent;
import static jtg.lib.SoftBits.magnitude;
import static jtg.lib.SoftBits.normalize;
import static jtg.lib.SoftBits.pack;
import static jtg.lib.SoftBits.sign;
import static jtg.lib.SoftBits.significand;

/** Correctly rounded {@code double} operations, by the methods of {@link SoftFloat}. */
final class SoftDouble {
    /** The quotient bits that an iteration of the remainder loop trusts a rounded reciprocal for. */
    private static final int BITS_PER_ITERATION = 44;

    private SoftDouble() {}

    static double divide(double dividend, double divisor) {
        long sign = sign(dividend) ^ sign(divisor);
        long x = magnitude(dividend);
        long y = magnitude(divisor);
        if (Math.min(x, y) < ONE | Math.max(x, y) >= INFINITY) {
            if (Math.min(x, y) == 0 | Math.max(x, y) >= INFINITY) {
                boolean invalid = x == y | Math.max(x, y) > INFINITY;
                double result = Double.longBitsToDouble(x > y ? sign | INFINITY : sign);
                return invalid ? Double.NaN : result;
            }
            x = normalize(x);
            y = normalize(y);
        }
        long b = significand(y);
        int below = significand(x) < b ? 1 : 0;
        long a = significand(x) << below;
        return pack(sign, exponent(x) - exponent(y) - below + BIAS, quotient(a, b, 1.0 / b));
    }

    /** Returns the top 54 bits of a / b, which is in [1, 2), and then a sticky bit. */
    static long quotient(long a, long b, double roughReciprocal) {
        // The estimate may be only as good as a float, so Newton's method goes first.
        double reciprocal = roughReciprocal * (2 - b * roughReciprocal);
        reciprocal += reciprocal * (1 - b * reciprocal);
        long q = (long) (a * reciprocal * 0x1p53);
        long rest = (a << 53) - q * b;
        long step = (long) Math.rint(rest * reciprocal);
        rest -= step * b;
        return (q + step + (rest >> 63)) << 1 | (rest != 0 ? 1 : 0);
    }

    static double sqrt(double value) {
        long x = Double.doubleToRawLongBits(value);
        if (x < ONE | x >= INFINITY) {
            if (x <= 0 | x >= INFINITY) {
                return x < 0 & x != SIGN ? Double.NaN : value;
            }
            x = normalize(x);
        }
        int exponent = exponent(x) - BIAS;
        long m = significand(x) << (exponent & 1);
        long root = root(m, Math.sqrt(m * 0x1p54));
        long field = (exponent >> 1) + BIAS - 1;
        return Double.longBitsToDouble((field << 52) + ((root + 1) >> 1));
    }

    /** Returns the floor of the square root of m * 2^54. */
    static long root(long m, double roughRoot) {
        double slope = 0.5 / roughRoot;
        double better = roughRoot + (m * 0x1p54 - roughRoot * roughRoot) * slope;
        long s = (long) (better + (m * 0x1p54 - better * better) * slope);
        s += (long) Math.rint(((m << 54) - s * s) * slope);
        return s + (((m << 54) - s * s) >> 63);
    }

    /** Adds in 128-bit integers, where the product is exact. */
    static double fma(double a, double b, double c) {
        long x = magnitude(a);
        long y = magnitude(b);
        long z = magnitude(c);
        if (Math.min(x, y) == 0 | Math.max(x, y) >= INFINITY) {
            return a * b + c;
        }
        if (z == 0 | z >= INFINITY) {
            return z == 0 ? a * b : c;
        }
        x = normalize(x);
        y = normalize(y);
        z = normalize(z);

        // Bit 124 of each term has the weight of that term's exponent.
        long productHigh = SoftBits.multiplyHigh(significand(x) << 10, significand(y) << 10);
        long productLow = significand(x) * significand(y) << 20;
        long productSign = sign(a) ^ sign(b);
        int productExponent = exponent(x) + exponent(y) - BIAS;
        long addendHigh = significand(z) << 8;

        boolean productLeads = productExponent >= exponent(z);
        long sign = productLeads ? productSign : sign(c);
        long high = productLeads ? addendHigh : productHigh;
        long low = productLeads ? 0 : productLow;
        int gap = Math.min(Math.abs(productExponent - exponent(z)), 127);
        if (gap >= 64) {
            low = high | (low != 0 ? 1 : 0);
            high = 0;
        }
        if ((gap & 63) != 0) {
            low = high << -gap | SoftBits.shiftSticky(low, gap);
            high >>>= gap;
        }
        if (productSign != sign(c)) {
            high = low == 0 ? -high : ~high;
            low = -low;
        }
        long leadingLow = productLeads ? productLow : 0;
        low += leadingLow;
        high += (productLeads ? productHigh : addendHigh) + carry(low, leadingLow);
        return packWide(sign, Math.max(productExponent, exponent(z)), high, low);
    }

    /** Rounds a signed 128-bit number whose bit 124 has the weight of {@code exponent}. */
    private static double packWide(long sign, int exponent, long high, long low) {
        if ((high | low) == 0) {
            return 0;
        }
        if (high < 0) {
            high = low == 0 ? -high : ~high;
            low = -low;
            sign ^= SIGN;
        }
        if (high == 0) {
            high = low;
            low = 0;
            exponent -= 64;
        }
        int shift = Long.numberOfLeadingZeros(high);
        long top = high << shift | low >>> 1 >>> (63 - shift) | (low << shift != 0 ? 1 : 0);
        return pack(sign, exponent + 3 - shift, SoftBits.shiftSticky(top, 9));
    }

    /** Returns dividend % divisor. A rounded quotient is the right one, or one too many. */
    static double fmod(double dividend, double divisor) {
        double x = Math.abs(dividend);
        double y = Math.abs(divisor);
        if (!(y > 0x1p-900 & y < 0x1p900 & x < y * 0x1p52)) {
            return SoftMath.rareFmod(dividend, divisor);
        }
        double rest = x < y ? x : Math.fma(-Math.floor(x / y), y, x);
        return SoftBits.copySign(rest < 0 ? rest + y : rest, dividend);
    }

    /** Returns what is left of the dividend by a quotient rounded to nearest, or towards zero. */
    static double remainder(double dividend, double divisor, boolean nearest) {
        long x = magnitude(dividend);
        long y = magnitude(divisor);
        if (x >= INFINITY | y > INFINITY | y == 0) {
            return Double.NaN;
        }
        int gap = exponent(normalize(x)) - exponent(normalize(y));
        if (x == 0 | y == INFINITY | gap < -1) {
            return dividend;
        }
        x = normalize(x);
        y = normalize(y);

        // Both are integers in units of half the divisor's last place.
        long modulus = significand(y) << 1;
        long rest = significand(x);
        long q = 0;
        double reciprocal = 1.0 / modulus;
        for (int left = gap + 1; left > 0; left -= BITS_PER_ITERATION) {
            int bits = Math.min(left, BITS_PER_ITERATION);
            q = (long) Math.rint(rest * reciprocal * SoftBits.powerOfTwo(bits));
            rest = (rest << bits) - q * modulus;
        }
        if (rest < 0) {
            rest += modulus;
            q--;
        }
        long sign = sign(dividend);
        if (nearest && 2 * rest + (q & 1) > modulus) {
            rest = modulus - rest;
            sign ^= SIGN;
        }
        int shift = Long.numberOfLeadingZeros(rest) - 9;
        return rest == 0
                ? Double.longBitsToDouble(sign)
                : pack(sign, exponent(y) + 1 - shift, rest << shift);
    }

    static double round(double x) {
        double whole = Math.floor(Math.abs(x));
        return SoftBits.copySign(Math.abs(x) - whole >= 0.5 ? whole + 1 : whole, x);
    }
}
