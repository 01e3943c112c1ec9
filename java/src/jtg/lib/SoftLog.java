package jtg.lib;

import static jtg.lib.SoftBits.INFINITY;
import static jtg.lib.SoftBits.magnitude;
import static jtg.lib.SoftExp.LN2_HEAD;
import static jtg.lib.SoftExp.LN2_TAIL;
import static jtg.lib.SoftPair.productError;
import static jtg.lib.SoftPair.sumError;

/**
 * Logarithms and powers. With x = 2^k * m and s = (m - 1) / (m + 1), ln x = k ln 2 + 2 atanh s.
 * That sum is kept to about 64 bits, which {@code pow} needs before it multiplies by the exponent.
 */
final class SoftLog {
    static final double LOG10_E_HEAD = 0x1.bcb7b1526e50ep-2;
    static final double LOG10_E_TAIL = 0x1.95355baaafad3p-57;
    private static final double TWO_THIRDS_HEAD = 2.0 / 3;
    private static final double TWO_THIRDS_TAIL = TWO_THIRDS_HEAD * 0x1p-54;

    private SoftLog() {}

    /** Returns ln(x) times a factor that is given as a pair. */
    static double log(double x, double factorHead, double factorTail) {
        long bits = Double.doubleToRawLongBits(x);
        if (bits <= 0 | bits >= INFINITY) {
            return magnitude(x) == 0 ? Double.NEGATIVE_INFINITY : bits < 0 ? Double.NaN : x;
        }
        return scaledLog(bits, 0, factorHead, factorTail, false);
    }

    static double log1p(double x) {
        if (!(x > -1 & x < Double.POSITIVE_INFINITY)) {
            return x == -1 ? Double.NEGATIVE_INFINITY : x < -1 ? Double.NaN : x;
        }
        if (Math.abs(x) < 0x1p-30) {
            return Math.abs(x) < 0x1p-54 ? x : x - 0.5 * x * x;
        }
        double sum = 1 + x;
        double lost = x < 0x1p60 ? sumError(1, x, sum) / sum : 0;
        return scaledLog(Double.doubleToRawLongBits(sum), lost, 1, 0, false);
    }

    static double pow(double x, double y) {
        long base = magnitude(x);
        if (magnitude(y) == 0 | x == 1) {
            return 1;
        }
        if (base > INFINITY | y != y) {
            return Double.NaN;
        }
        boolean whole = Math.abs(y) >= 1 & Math.floor(y) == y;
        boolean odd = whole & Math.floor(y * 0.5) != y * 0.5;
        double result;
        if (base == 0 | base == INFINITY) {
            result = (base == 0) == (SoftBits.sign(y) != 0) ? Double.POSITIVE_INFINITY : 0;
        } else if (SoftBits.sign(x) != 0 & !whole) {
            result = Double.NaN;
        } else {
            // From 2^64 on, every base but -1 has overflowed or vanished.
            double clamped = y > 0x1p64 ? 0x1p64 : y < -0x1p64 ? -0x1p64 : y;
            result = scaledLog(base, 0, clamped, 0, true);
        }
        return odd ? SoftBits.copySign(result, x) : result;
    }

    /**
     * Returns (ln x + extra) * factor for a finite positive x, or e to that power. A method cannot
     * return a pair, so what is done with the logarithm happens here.
     */
    private static double scaledLog(
            long bits, double extra, double factorHead, double factorTail, boolean exponentiate) {
        long normal = SoftBits.normalize(bits);
        double m = SoftBits.fraction(normal);
        double k = SoftBits.exponent(normal) - SoftBits.BIAS;
        if (m * m > 2) {
            m *= 0.5;
            k += 1;
        }

        double divisor = m + 1;
        double reciprocal = 1 / divisor;
        double s = (m - 1) * reciprocal;
        double back = s * divisor;
        double missed = m - 1 - back - productError(s, divisor, back) - s * (m - (divisor - 1));
        double sTail = missed * reciprocal;

        // 2 atanh s = 2s + 2s^3 / 3 + ..., of which the first two terms are pairs.
        double square = s * s;
        double cube = square * s;
        double cubeTail = productError(square, s, cube) + productError(s, s, square) * s;
        double second = cube * TWO_THIRDS_HEAD;
        double rest = productError(cube, TWO_THIRDS_HEAD, second)
                + (cube * TWO_THIRDS_TAIL + cubeTail * TWO_THIRDS_HEAD)
                + 2 * sTail * (1 + square * (1 + square))
                + (k * LN2_TAIL + extra)
                + 2 * cube * square * atanhPastCube(square);

        double first = k * LN2_HEAD + 2 * s;
        double both = first + second;
        rest += sumError(k * LN2_HEAD, 2 * s, first) + sumError(first, second, both);
        double head = both + rest;
        if (factorHead == 1 & !exponentiate) {
            return head;
        }
        double product = head * factorHead;
        double productTail = productError(head, factorHead, product)
                + ((both - head + rest) * factorHead + head * factorTail);
        return exponentiate ? SoftExp.exp(product, productTail, 0) : product + productTail;
    }

    /** Returns 1/5 + z/7 + z^2/9 + ... for |z| below 0.04. Arctangents use it with z negative. */
    static double atanhPastCube(double z) {
        double sum = 1.0 / 25;
        sum = sum * z + 1.0 / 23;
        sum = sum * z + 1.0 / 21;
        sum = sum * z + 1.0 / 19;
        sum = sum * z + 1.0 / 17;
        sum = sum * z + 1.0 / 15;
        sum = sum * z + 1.0 / 13;
        sum = sum * z + 1.0 / 11;
        sum = sum * z + 1.0 / 9;
        sum = sum * z + 1.0 / 7;
        return sum * z + 1.0 / 5;
    }
}
