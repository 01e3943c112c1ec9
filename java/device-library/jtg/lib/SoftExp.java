package jtg.lib;

import static java.lang.Math.fma;
import static jtg.lib.SoftBits.ROUNDER;
import static jtg.lib.SoftBits.copySign;
import static jtg.lib.SoftBits.lowWord;

/**
 * Exponentials and hyperbolic functions, from e^x = 2^k * e^r with |r| at most ln(2) / 2.
 *
 * <p>Before the last two roundings, which keep order, the error is about r^2 / 2 ulp. Neighbouring
 * arguments are at least |r| / 2 ulp apart, so for one k e^x is monotonic. The tests try
 * each place where k changes.
 */
final class SoftExp {
    static final double LN2_HEAD = 0x1.62e42fefa39efp-1;
    static final double LN2_TAIL = 0x1.abc9e3b39803fp-56;
    static final double LOG2_E_HEAD = 0x1.71547652b82fep+0;
    static final double LOG2_E_TAIL = 0x1.777d0ffda0d24p-56;
    /** Past this, e^-x is lost beside e^x. */
    private static final double LARGE = 20;

    private SoftExp() {}

    static double exp(double x) {
        return exp(x, 0);
    }

    /** Returns e^x * 2^shift, for a shift of 0 or -1. */
    private static double exp(double x, int shift) {
        double rounded = fma(x, LOG2_E_HEAD, ROUNDER);
        double k = rounded - ROUNDER;
        double head = fma(k, -LN2_HEAD, x);
        return scale(1 + (head + pastHead(head, k)), lowWord(rounded) + shift, x);
    }

    static double exp2(double x) {
        double rounded = x + ROUNDER;
        double fraction = x - (rounded - ROUNDER);
        double r = fraction * LN2_HEAD;
        double tail = fma(fraction, LN2_TAIL, fma(fraction, LN2_HEAD, -r));
        return scale(1 + (r + fma(r * r, series(r), tail)), lowWord(rounded), x * LN2_HEAD);
    }

    static double sinh(double x) {
        double a = Math.abs(x);
        if (!(a < LARGE)) {
            return copySign(exp(a, -1), x);
        }
        double grown = moderateExpm1(a);
        return copySign(0.5 * (grown + grown / (grown + 1)), x);
    }

    static double cosh(double x) {
        double half = exp(Math.abs(x), -1);
        return half + 0.25 * (1 / half);
    }

    static double tanh(double x) {
        double grown = moderateExpm1(2 * (Math.abs(x) > LARGE ? LARGE : Math.abs(x)));
        // A Newton step makes up for the rounding of the divisor.
        double inverse = 1 / (grown + 2);
        double rough = grown * inverse;
        return copySign(fma(fma(-rough, grown, grown - 2 * rough), inverse, rough), x);
    }

    private static double moderateExpm1(double x) {
        double rounded = fma(x, LOG2_E_HEAD, ROUNDER);
        double k = rounded - ROUNDER;
        double head = fma(k, -LN2_HEAD, x);
        double power = SoftBits.powerOfTwo(lowWord(rounded));
        return fma(power, pastHead(head, k), fma(power, head, power - 1));
    }

    /** Returns e^r - 1 - head, where r is x - k ln 2 and head, which is exact, lacks the tail of ln 2. */
    private static double pastHead(double head, double k) {
        double tail = k * -LN2_TAIL;
        double r = head + tail;
        return fma(r * r, series(r), tail);
    }

    /** Returns (e^r - 1 - r) / r^2. This minimax polynomial leaves e^r a relative error of 2^-57. */
    static double series(double r) {
        double sum = 0x1.ad936p-26;
        sum = fma(sum, r, 0x1.28adfc2c2514ep-22);
        sum = fma(sum, r, 0x1.71df183929b5ap-19);
        sum = fma(sum, r, 0x1.a019995f89008p-16);
        sum = fma(sum, r, 0x1.a01a01307e997p-13);
        sum = fma(sum, r, 0x1.6c16c18476e98p-10);
        sum = fma(sum, r, 0x1.1111111126894p-7);
        sum = fma(sum, r, 0x1.55555555506bcp-5);
        sum = fma(sum, r, 0x1.55555555554ffp-3);
        return fma(sum, r, 0x1.000000000000ap-1);
    }

    /** Returns nearOne * 2^k, which is about e^x. For an x far out of range, both are garbage. */
    static double scale(double nearOne, int k, double x) {
        if (Math.abs(x) < 708) {
            return SoftBits.addToExponent(nearOne, k);
        }
        return Math.abs(x) < 750 ? SoftBits.scale(nearOne, k) : x < 0 ? 0 : x + Double.POSITIVE_INFINITY;
    }
}
