package jtg.lib;

import static jtg.lib.SoftBits.multiplyHigh;
import static jtg.lib.SoftPair.productError;
import static jtg.lib.SoftPair.sumError;

/** Sine, cosine and tangent, from x = quadrant * pi / 2 + r with |r| at most pi / 4. */
final class SoftTrig {
    static final double HALF_PI_HEAD = 0x1.921fb54442d18p+0;
    static final double HALF_PI_TAIL = 0x1.1a62633145c07p-54;

    /** pi / 2 again. The first three parts have 33 bits, so a 20-bit multiple of each is exact. */
    static final double HALF_PI_1 = 0x1.921fb544p+0;
    static final double HALF_PI_2 = 0x1.0b4611a6p-34;
    static final double HALF_PI_3 = 0x1.3198a2ep-69;
    static final double HALF_PI_4 = 0x1.b839a252049c1p-104;

    /** The digits of 2 / pi: a word before the point, and enough after it for the largest double. */
    static final long[] TWO_OVER_PI = {
        0x0000000000000000L, 0xa2f9836e4e441529L, 0xfc2757d1f534ddc0L, 0xdb6295993c439041L,
        0xfe5163abdebbc561L, 0xb7246e3a424dd2e0L, 0x06492eea09d1921cL, 0xfe1deb1cb129a73eL,
        0xe88235f52ebb4484L, 0xe99c7026b45f7e41L, 0x3991d639835339f4L, 0x9c845f8bbdf9283bL,
        0x1ff897ffde05980fL, 0xef2f118b5a0a6d1fL, 0x6d367ecf27cb09b7L, 0x4f463f669e5fea2dL,
        0x7527bac7ebe5f17bL, 0x3d0739f78a5292eaL, 0x6bfb5fb11f8d5d08L, 0x56033046fc7b6babL,
    };

    private SoftTrig() {}

    static double sin(double x) {
        double result = evaluate(Math.abs(x), 0, false);
        return Math.abs(x) < SoftExp.TINY ? x : x < 0 ? -result : result;
    }

    static double cos(double x) {
        return evaluate(Math.abs(x), 1, false);
    }

    static double tan(double x) {
        double result = evaluate(Math.abs(x), 0, true);
        return Math.abs(x) < SoftExp.TINY ? x : x < 0 ? -result : result;
    }

    /** Returns the sine or tangent of x + quadrant * pi / 2, where x is not negative. */
    private static double evaluate(double x, int quadrant, boolean tangent) {
        double coarse;
        double fine;
        if (x < 0x1p20) {
            double k = Math.rint(x * (1 / HALF_PI_HEAD));
            double first = x - k * HALF_PI_1;
            double second = first - k * HALF_PI_2;
            coarse = second - k * HALF_PI_3;
            fine = sumError(first, -k * HALF_PI_2, second)
                    + sumError(second, -k * HALF_PI_3, coarse)
                    - k * HALF_PI_4;
            quadrant += (int) k;
        } else if (x < Double.POSITIVE_INFINITY) {
            // x * 2 / pi modulo 4, with 126 bits after the point (Payne and Hanek). Earlier digits
            // of 2 / pi add only multiples of 4.
            long bits = Double.doubleToRawLongBits(x);
            long m = SoftBits.significand(bits);
            int start = SoftBits.exponent(bits) - (SoftBits.BIAS + 52) + 62;
            long middle = digitsFrom(start + 64);
            long low = m * middle + multiplyHigh(m, digitsFrom(start + 128));
            long high = m * digitsFrom(start) + multiplyHigh(m, middle)
                    + SoftBits.carry(low, m * middle);
            quadrant += (int) ((high + (1L << 61)) >>> 62);

            // The signed fraction, in three pieces that each convert exactly.
            double top = (high << 2 >> 22) * 0x1p-42;
            double next = (high << 44 >>> 22 | low >>> 42) * 0x1p-84;
            double head = top + next;
            double tail = sumError(top, next, head) + (low << 22 >>> 22) * 0x1p-126;
            coarse = head * HALF_PI_HEAD;
            fine = productError(head, HALF_PI_HEAD, coarse)
                    + (head * HALF_PI_TAIL + tail * HALF_PI_HEAD);
        } else {
            return Double.NaN;
        }
        double r = coarse + fine;
        double tail = coarse - r + fine;
        double sine = smallSine(r, tail);
        double cosine = smallCosine(r, tail);
        boolean swapped = (quadrant & 1) != 0;
        double result = swapped ? cosine : sine;
        if (tangent) {
            return result / (swapped ? -sine : cosine);
        }
        return (quadrant & 2) != 0 ? -result : result;
    }

    /** Returns 64 bits of the table, from the given bit on. */
    static long digitsFrom(int bit) {
        return TWO_OVER_PI[bit >> 6] << bit | TWO_OVER_PI[(bit >> 6) + 1] >>> 1 >>> ~bit;
    }

    /** Sums r - r^3 / 3! + ... up to r^17. */
    private static double smallSine(double r, double tail) {
        double z = r * r;
        double sum = 1.0 / 355687428096000L;
        sum = sum * z - 1.0 / 1307674368000L;
        sum = sum * z + 1.0 / 6227020800L;
        sum = sum * z - 1.0 / 39916800;
        sum = sum * z + 1.0 / 362880;
        sum = sum * z - 1.0 / 5040;
        sum = sum * z + 1.0 / 120;
        sum = sum * z - 1.0 / 6;
        return r + (r * z * sum + tail * (1 - 0.5 * z));
    }

    /** Sums 1 - r^2 / 2! + ... up to r^16. */
    private static double smallCosine(double r, double tail) {
        double z = r * r;
        double sum = 1.0 / 20922789888000L;
        sum = sum * z - 1.0 / 87178291200L;
        sum = sum * z + 1.0 / 479001600;
        sum = sum * z - 1.0 / 3628800;
        sum = sum * z + 1.0 / 40320;
        sum = sum * z - 1.0 / 720;
        sum = sum * z + 1.0 / 24;
        double head = 1 - 0.5 * z;
        return head + (1 - head - 0.5 * z + (z * z * sum - r * tail));
    }
}
