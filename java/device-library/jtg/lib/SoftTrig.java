package jtg.lib;

import static java.lang.Math.fma;
import static jtg.lib.SoftBits.ROUNDER;
import static jtg.lib.SoftBits.flipSign;
import static jtg.lib.SoftBits.highWord;
import static jtg.lib.SoftBits.multiplyHigh;

/**
 * Sine, cosine and tangent, from x = quadrant * pi / 2 + r + tail with |r| at most pi / 4.
 *
 * <p>Each is monotonic because, before its last rounding, its error is less than half the step
 * between neighbouring arguments. Where the function is flat, that error shrinks with r^2 and the
 * step only with r. In the first quadrant's cosine both shrink with r^2, but there the largest
 * error is the rounding of r^2 itself, which keeps order.
 */
final class SoftTrig {
    static final double HALF_PI_HEAD = 0x1.921fb54442d18p+0;
    static final double HALF_PI_TAIL = 0x1.1a62633145c07p-54;

    /** That tail again. The first part is short, so its product with a quadrant is exact. */
    static final double HALF_PI_2 = 0x1.1a62633p-54;
    static final double HALF_PI_3 = 0x1.45c06e0e68948p-86;
    /** From here on, three parts of pi / 2 are too few. */
    static final double LARGE = 0x1p23;

    /** The digits of 2 / pi: a word before the point, and enough after it for the largest double. */
    static final long[] TWO_OVER_PI = {
        0x0000000000000000L, 0xa2f9836e4e441529L, 0xfc2757d1f534ddc0L, 0xdb6295993c439041L,
        0xfe5163abdebbc561L, 0xb7246e3a424dd2e0L, 0x06492eea09d1921cL, 0xfe1deb1cb129a73eL,
        0xe88235f52ebb4484L, 0xe99c7026b45f7e41L, 0x3991d639835339f4L, 0x9c845f8bbdf9283bL,
        0x1ff897ffde05980fL, 0xef2f118b5a0a6d1fL, 0x6d367ecf27cb09b7L, 0x4f463f669e5fea2dL,
        0x7527bac7ebe5f17bL, 0x3d0739f78a5292eaL, 0x6bfb5fb11f8d5d08L, 0x56033046fc7b6babL,
        0xf0cfbc209af4361dL,
    };

    private SoftTrig() {}

    static double sin(double x) {
        return flipSign(evaluate(Math.abs(x), 0, false), highWord(x));
    }

    static double cos(double x) {
        return evaluate(Math.abs(x), 1, false);
    }

    static double tan(double x) {
        return flipSign(evaluate(Math.abs(x), 0, true), highWord(x));
    }

    /** Returns the sine or tangent of x + quadrant * pi / 2, where x is not negative. */
    private static double evaluate(double x, int quadrant, boolean tangent) {
        if (!(x < LARGE)) {
            return tangent ? SoftMath.rareTangent(x) : SoftMath.rareSine(x, quadrant);
        }
        double rounded = fma(x, 1 / HALF_PI_HEAD, ROUNDER);
        double k = rounded - ROUNDER;
        double exact = fma(k, -HALF_PI_HEAD, x);
        double r = fma(k, -HALF_PI_2, exact);
        double tail = fma(k, -HALF_PI_3, fma(k, -HALF_PI_2, exact - r));
        return ofReduced(r, tail, quadrant + SoftBits.lowWord(rounded), tangent);
    }

    /** The same from {@link #LARGE} on. */
    static double ofLarge(double x, int quadrant, boolean tangent) {
        if (!(x >= LARGE & x < Double.POSITIVE_INFINITY)) {
            return Double.NaN;
        }
        // x * 2 / pi modulo 4, with 126 bits after the point (Payne and Hanek). Earlier digits of
        // 2 / pi add only multiples of 4.
        long bits = Double.doubleToRawLongBits(x);
        long m = SoftBits.significand(bits);
        int start = SoftBits.exponent(bits) - (SoftBits.BIAS + 52) + 62;
        long middle = digitsFrom(start + 64);
        long low = m * middle + multiplyHigh(m, digitsFrom(start + 128));
        long high = m * digitsFrom(start) + multiplyHigh(m, middle)
                + SoftBits.carry(low, m * middle);

        // The signed fraction, in three pieces that each convert exactly.
        double top = (high << 2 >> 22) * 0x1p-42;
        double next = (high << 44 >>> 22 | low >>> 42) * 0x1p-84;
        double last = (low << 22 >>> 22) * 0x1p-126;
        double head = top + next;
        double rest = top - head + next + last;
        double coarse = head * HALF_PI_HEAD;
        double fine = fma(head, HALF_PI_HEAD, -coarse) + (head * HALF_PI_TAIL + rest * HALF_PI_HEAD);
        double r = coarse + fine;
        return ofReduced(r, coarse - r + fine, quadrant + (int) (high + (1L << 61) >>> 62), tangent);
    }

    /** Returns 64 bits of the table, from the given bit on. */
    static long digitsFrom(int bit) {
        return TWO_OVER_PI[bit >> 6] << bit | TWO_OVER_PI[(bit >> 6) + 1] >>> 1 >>> ~bit;
    }

    private static double ofReduced(double r, double tail, int quadrant, boolean tangent) {
        double z = r * r;
        double parabola = fma(z, -0.5, 1);
        double cube = r * z;
        double lost = fma(z, -0.5, 1 - parabola);
        if (tangent) {
            // The errors of sine and cosine add up here, so the rounding of z is made up for.
            double zTail = fma(r, r, -z);
            cube = fma(r, z, r * zTail);
            lost = fma(zTail, -0.5, lost);
        }
        double sineTail = fma(cube, sineSeries(z), tail * parabola);
        double sine = r + sineTail;
        double cosineTail = fma(z * z, cosineSeries(z), fma(tangent ? -sine : -r, tail, lost));
        double cosine = parabola + cosineTail;
        boolean odd = (quadrant & 1) != 0;
        if (!tangent) {
            return flipSign(odd ? cosine : sine, quadrant << 30);
        }
        // One Newton step on the quotient of the pairs. The sine's tail cancels most, so it is first.
        double inverse = 1 / (odd ? sine : cosine);
        double rough = (odd ? cosine : sine) * inverse;
        double missed = fma(-rough, odd ? r : parabola, odd ? parabola : r);
        missed = fma(odd ? 1 : -rough, cosineTail, fma(odd ? -rough : 1, sineTail, missed));
        return flipSign(fma(missed, inverse, rough), quadrant << 31);
    }

    /** Returns (sin r - r) / r^3 for z = r^2. This minimax polynomial leaves a relative error of 2^-58. */
    private static double sineSeries(double z) {
        double sum = 0x1.5d92ep-33;
        sum = fma(sum, z, -0x1.ae5e6614f84b6p-26);
        sum = fma(sum, z, 0x1.71de35781c2d9p-19);
        sum = fma(sum, z, -0x1.a01a019c1325dp-13);
        sum = fma(sum, z, 0x1.111111110f896p-7);
        return fma(sum, z, -0x1.5555555555549p-3);
    }

    /** The same for (cos r - 1 + z / 2) / z^2, and 2^-63. */
    private static double cosineSeries(double z) {
        double sum = -0x1.8fae6p-37;
        sum = fma(sum, z, 0x1.1ee9ec49117c1p-29);
        sum = fma(sum, z, -0x1.27e4f80c2b919p-22);
        sum = fma(sum, z, 0x1.a01a019cb81fep-16);
        sum = fma(sum, z, -0x1.6c16c16c151f1p-10);
        return fma(sum, z, 0x1.555555555554cp-5);
    }
}
