package jtg.lib;

import static java.lang.Math.fma;
import static jtg.lib.SoftBits.INFINITY;
import static jtg.lib.SoftBits.ROUNDER;
import static jtg.lib.SoftExp.LN2_HEAD;
import static jtg.lib.SoftExp.LN2_TAIL;

/**
 * Powers, as e^(y ln x), with {@link SoftLog}'s logarithm carried to 66 bits. The error before the
 * last rounding is below half an ulp, so a power that a double can hold is exact.
 *
 * <p>A step of x or y can move the result by far less than an ulp, so no error bound makes it
 * monotonic. Instead each stage keeps order: y ln x is off by less than half a step, what is left
 * of it after k ln 2 is rounded to one double r, and e^r is monotonic in r.
 */
final class SoftPow {
    private static final double TWELFTH_HEAD = 1.0 / 12;
    private static final double TWELFTH_TAIL = TWELFTH_HEAD * 0x1p-54;
    /** From this exponent on, every base but 1 and -1 has overflowed or vanished. */
    private static final double HUGE = 0x1p64;
    private static final double BELOW_TWO = 2 - 0x1p-52;

    private SoftPow() {}

    static double pow(double x, double y) {
        long bits = Double.doubleToRawLongBits(x);
        int sign = 0;
        if (!SoftBits.isOrdinary(x) | !(Math.abs(y) < HUGE)) {
            if (isSpecial(x, y) & y != 2) {
                return ofSpecial(x, y);
            }
            bits = SoftBits.normalize(bits & ~SoftBits.SIGN);
            sign = isOdd(y) ? SoftBits.highWord(x) : 0;
        }
        if (y == 2) {
            return x * x;
        }
        double power = ofPositive(bits, y);
        if (y == BELOW_TWO) {
            // The square is rounded better than its neighbour, which must not pass it.
            power = x > 1 == power > x * x ? x * x : power;
        }
        return SoftBits.flipSign(power, sign);
    }

    /** Whether the result is NaN, or else 0, 1 or infinite whatever the operands' digits. */
    static boolean isSpecial(double x, double y) {
        long base = SoftBits.magnitude(x);
        return base == 0 | base >= INFINITY | !(Math.abs(y) < HUGE) | SoftBits.sign(x) != 0 & !isWhole(y);
    }

    static double ofSpecial(double x, double y) {
        long base = SoftBits.magnitude(x);
        long exponent = SoftBits.magnitude(y);
        boolean edge = base == 0 | base == INFINITY;
        if (exponent == 0) {
            return 1;
        }
        if (base > INFINITY | exponent > INFINITY | !edge & !isWhole(y)) {
            return Double.NaN;
        }
        if (Math.abs(x) == 1) {
            return exponent == INFINITY ? Double.NaN : 1;
        }
        double size = Math.abs(x) < 1 == (SoftBits.sign(y) != 0) ? Double.POSITIVE_INFINITY : 0;
        return isOdd(y) ? SoftBits.copySign(size, x) : size;
    }

    private static boolean isWhole(double y) {
        return Math.floor(y) == y;
    }

    static boolean isOdd(double y) {
        return isWhole(y) & !isWhole(0.5 * y);
    }

    private static double ofPositive(long bits, double y) {
        double k = SoftLog.exponent(bits);
        double f = SoftLog.fraction(bits);
        double inverse = SoftLog.inverse(f);
        double s = f * inverse;
        double z = s * s;
        double zTail = fma(s, s, -z);

        // 2 atanh(s / 2) = s + s^3 * (1 / 12 + z * sum), with a relative error of 2^-73.
        double sum = 0x1.eb163p-23;
        sum = fma(sum, z, 0x1.de33e706b8845p-21);
        sum = fma(sum, z, 0x1.1120a9a2d714ep-18);
        sum = fma(sum, z, 0x1.3b136358d1eb4p-16);
        sum = fma(sum, z, 0x1.745d182e395a8p-14);
        sum = fma(sum, z, 0x1.c71c71c58e2b4p-12);
        sum = fma(sum, z, 0x1.2492492492f7ep-9);
        sum = fma(sum, z, 0x1.9999999999996p-7);
        double factor = fma(z, sum, TWELFTH_HEAD);
        double factorTail = fma(z, sum, TWELFTH_HEAD - factor) + fma(zTail, sum, TWELFTH_TAIL);
        double cube = s * z;
        double cubeTail = fma(s, zTail, fma(s, z, -cube));

        double first = fma(k, LN2_HEAD, s);
        double both = fma(cube, factor, first);
        double lost = fma(k, LN2_HEAD, -first) + s + fma(cube, factor, first - both);
        lost = fma(cube, factorTail, fma(cubeTail, factor, fma(k, LN2_TAIL, lost)));
        double slope = fma(fma(fma(z, 0x1p-6, 0x1p-4), z, 0x1p-2), z, 1);
        lost = fma(SoftLog.residual(f, s) * inverse, slope, lost);

        double log = both + lost;
        double product = y * log;
        return exp(product, fma(y, both - log + lost, fma(y, log, -product)));
    }

    /** Returns e^(head + tail). */
    private static double exp(double head, double tail) {
        double rounded = fma(head, SoftExp.LOG2_E_HEAD, ROUNDER);
        double r = reduce(head, tail, rounded - ROUNDER);
        if (Math.abs(r) > LN2_HEAD / 2) {
            // The tail has a say too, so that k changes at the same r for all operands.
            rounded += r < 0 ? -1 : 1;
            r = reduce(head, tail, rounded - ROUNDER);
        }
        double line = 1 + r;
        double nearOne = line + fma(r * r, SoftExp.series(r), 1 - line + r);
        return SoftExp.scale(nearOne, SoftBits.lowWord(rounded), head);
    }

    private static double reduce(double head, double tail, double k) {
        return fma(k, -LN2_HEAD, head) + fma(k, -LN2_TAIL, tail);
    }
}
