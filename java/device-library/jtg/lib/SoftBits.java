package jtg.lib;

/** Takes doubles apart and puts them together. */
final class SoftBits {
    static final long SIGN = 1L << 63;
    static final long INFINITY = 0x7ffL << 52;
    /** The leading one of a significand, and the bits of the least normal number. */
    static final long ONE = 1L << 52;
    static final int BIAS = 1023;
    /** Adding this rounds a small number to a whole one, and leaves that in the sum's low word. */
    static final double ROUNDER = 0x1.8p52;

    private SoftBits() {}

    /** Returns the bits of |x|, which are ordered as the magnitudes are. */
    static long magnitude(double x) {
        // NVIDIA's compiler turns the mask into an absolute value, which leaves a NaN its sign.
        return x != x ? ~SIGN : Double.doubleToRawLongBits(x) & ~SIGN;
    }

    static long sign(double x) {
        return Double.doubleToRawLongBits(x) & SIGN;
    }

    static double copySign(double magnitude, double sign) {
        return Double.longBitsToDouble(
                Double.doubleToRawLongBits(magnitude) & ~SIGN | sign(sign));
    }

    /** Returns the sign, the exponent field and the first 20 bits of the fraction. */
    static int highWord(double x) {
        return (int) (Double.doubleToRawLongBits(x) >> 32);
    }

    static int lowWord(double x) {
        return (int) Double.doubleToRawLongBits(x);
    }

    static double ofHighWord(int word) {
        return Double.longBitsToDouble((long) word << 32);
    }

    /** Cuts x down to 21 digits, so that its product with one of 32 is exact. */
    static double shorten(double x) {
        return ofHighWord(highWord(x));
    }

    /** Returns x with its sign changed if the first bit of {@code word} is set. */
    static double flipSign(double x, int word) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(x) ^ (long) (word >>> 31) << 63);
    }

    /** Whether x is positive, finite and normal. The sum wraps for an infinity or a NaN. */
    static boolean isOrdinary(double x) {
        return highWord(x) + 0x00100000 >= 0x00200000;
    }

    /** Gives a subnormal magnitude a leading one, and an exponent field of zero or less. */
    static long normalize(long bits) {
        int shift = Math.max(Long.numberOfLeadingZeros(bits) - 11, 0);
        return (bits << shift) - ((long) shift << 52);
    }

    /** Returns the biased exponent of normalized bits. */
    static int exponent(long bits) {
        return (int) (bits >> 52);
    }

    /** Returns the 53 digits of normalized bits. */
    static long significand(long bits) {
        return bits & (ONE - 1) | ONE;
    }

    /** Returns the number in [1, 2) that has the digits of normalized bits. */
    static double fraction(long bits) {
        return Double.longBitsToDouble(bits & (ONE - 1) | (long) BIAS << 52);
    }

    /** Returns 2^n, which must be normal. */
    static double powerOfTwo(int n) {
        return Double.longBitsToDouble((long) (n + BIAS) << 52);
    }

    /** Returns 1 / x or up to an eighth more, for a positive x. It is finite even for 0. */
    static double roughInverse(double x) {
        return ofHighWord((2 * BIAS << 20) - highWord(x));
    }

    /** Returns x * 2^n, where both x and that are normal. */
    static double addToExponent(double x, int n) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(x) + ((long) n << 52));
    }

    /** Returns x * 2^n, rounded once, for x near 1 and n within twice the exponent range. */
    static double scale(double x, int n) {
        return x * powerOfTwo(n >> 1) * powerOfTwo(n - (n >> 1));
    }

    /** Rounds 53 bits, a guard bit and a sticky bit to the double with this exponent field. */
    static double pack(long sign, int exponent, long digits) {
        if (exponent <= 0) {
            digits = shiftSticky(digits, Math.min(1 - exponent, 63));
            exponent = 1;
        }
        long rounded = (digits + 1 + (digits >> 2 & 1)) >> 2;
        long bits = exponent >= 2047 ? INFINITY : ((long) (exponent - 1) << 52) + rounded;
        return Double.longBitsToDouble(sign | bits);
    }

    /** Shifts right by 1 to 63 places, and sets the last bit if a one was lost. */
    static long shiftSticky(long digits, int shift) {
        return digits >>> shift | (digits << -shift != 0 ? 1 : 0);
    }

    /** Returns the upper half of the unsigned product. */
    static long multiplyHigh(long a, long b) {
        long aLow = a & 0xffffffffL;
        long bLow = b & 0xffffffffL;
        long first = (a >>> 32) * bLow + (aLow * bLow >>> 32);
        long second = aLow * (b >>> 32) + (first & 0xffffffffL);
        return (a >>> 32) * (b >>> 32) + (first >>> 32) + (second >>> 32);
    }

    /** Returns 1 if the unsigned addition of {@code addend} that gave {@code sum} wrapped. */
    static long carry(long sum, long addend) {
        return (sum ^ SIGN) < (addend ^ SIGN) ? 1 : 0;
    }
}
