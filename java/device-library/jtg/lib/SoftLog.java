package jtg.lib;

import static java.lang.Math.fma;
import static jtg.lib.SoftBits.INFINITY;
import static jtg.lib.SoftExp.LN2_HEAD;
import static jtg.lib.SoftExp.LN2_TAIL;

/**
 * Logarithms. With x = 2^k * (1 + f) and s = 2f / (2 + f), ln x = k ln 2 + 2 atanh(s / 2).
 *
 * <p>The logarithms of neighbouring arguments are at least 2^-53 apart. Before the last rounding
 * the error is below 2^-56, and below 2^-55 of a result near 0, so the result is monotonic.
 */
final class SoftLog {
    static final double LOG10_E_HEAD = 0x1.bcb7b1526e50ep-2;
    static final double LOG10_E_TAIL = 0x1.95355baaafad3p-57;
    /** The high word of sqrt(1 / 2), where 1 + f starts. */
    private static final int LEAST = 0x3fe6a09e;

    private SoftLog() {}

    static double log(double x) {
        return log(x, 1, 0);
    }

    static double log2(double x) {
        return log(x, SoftExp.LOG2_E_HEAD, SoftExp.LOG2_E_TAIL);
    }

    static double log10(double x) {
        return log(x, LOG10_E_HEAD, LOG10_E_TAIL);
    }

    static double log1p(double x) {
        double sum = 1 + x;
        if (!SoftBits.isOrdinary(sum) | sum == 1) {
            return sum == 1 ? x : ofSpecial(sum);
        }
        long bits = Double.doubleToRawLongBits(sum);
        int k = exponent(bits);
        double rest = SoftPair.sumError(1, x, sum) * SoftBits.powerOfTwo(-k);
        return ofReduced(k, k == 0 ? x : fraction(bits), k == 0 | k > 60 ? 0 : rest, 1, 0);
    }

    /** Returns ln(x) times a factor that is given as a pair. */
    private static double log(double x, double factorHead, double factorTail) {
        long bits = Double.doubleToRawLongBits(x);
        if (!SoftBits.isOrdinary(x)) {
            if (isSpecial(bits)) {
                return ofSpecial(x);
            }
            bits = SoftBits.normalize(bits);
        }
        return ofReduced(exponent(bits), fraction(bits), 0, factorHead, factorTail);
    }

    /** Returns ln(2^k * (1 + f + rest)) times the factor, where rest is below an ulp of 1. */
    private static double ofReduced(double k, double f, double rest, double factorHead, double factorTail) {
        double inverse = inverse(f);
        double s = f * inverse;
        double z = s * s;

        // A minimax polynomial, which leaves a relative error of 2^-59.
        double sum = 0x1.2f07ap-18;
        sum = fma(sum, z, 0x1.39a17bcba8b59p-16);
        sum = fma(sum, z, 0x1.746641b14411dp-14);
        sum = fma(sum, z, 0x1.c71c51f942f65p-12);
        sum = fma(sum, z, 0x1.2492494209d6ep-9);
        sum = fma(sum, z, 0x1.999999997fb64p-7);
        sum = fma(sum, z, 0x1.5555555555593p-4);

        double head = fma(k, LN2_HEAD, s);
        double lost = fma(k, LN2_TAIL, fma(k, LN2_HEAD, -head) + s);
        if (rest != 0) {
            lost += rest * (1 - s + 0.5 * z);
        }
        double tail = fma(s * z, sum, fma(residual(f, s), inverse, lost));
        return factorHead == 1
                ? head + tail
                : fma(head, factorHead, fma(tail, factorHead, head * factorTail));
    }

    /** Whether these are the bits of anything but a finite, positive number. */
    static boolean isSpecial(long bits) {
        return bits <= 0 | bits >= INFINITY;
    }

    static double ofSpecial(double x) {
        long bits = Double.doubleToRawLongBits(x);
        return bits << 1 == 0 ? Double.NEGATIVE_INFINITY : bits < 0 ? Double.NaN : x;
    }

    /** Returns k, from normalized bits. */
    static int exponent(long bits) {
        return (int) (bits >> 32) - LEAST >> 20;
    }

    /** Returns f, from normalized bits. */
    static double fraction(long bits) {
        return Double.longBitsToDouble(bits - ((long) (exponent(bits) << 20) << 32)) - 1;
    }

    /** Returns 2 / (2 + f) within 3 ulp: a cubic, and one step that gives four times its digits. */
    static double inverse(double f) {
        double rough = fma(fma(fma(-0x1.d3e24p-4, f, 0x1.0668cp-2), f, -0x1.0065bp-1), f, 0x1.fff4cp-1);
        double error = fma(-0.5 * f, rough, 1 - rough);
        double better = fma(rough, error, rough);
        return fma(better, error * error, better);
    }

    /** Returns f - s * (1 + f / 2). Its product with the inverse is what s lacks. */
    static double residual(double f, double s) {
        return fma(-0.5 * f, s, f - s);
    }
}
