package jtg.lib;

import static jtg.lib.SoftBits.addToExponent;
import static jtg.lib.SoftBits.copySign;
import static jtg.lib.SoftBits.highWord;
import static jtg.lib.SoftBits.powerOfTwo;

/** {@link StrictMath}'s exponentials and hyperbolic functions. See {@link StrictTrig}. */
final class StrictExp {
    /** ln 2, with a head of 32 bits so that its product with an exponent is exact. */
    static final double LN2_HEAD = 0x1.62e42feep-1;
    static final double LN2_TAIL = 0x1.a39ef35793c76p-33;
    private static final double LARGEST_EXPONENT = 0x1.62e42fefa39efp9;
    /** Past this, e^-x is lost beside e^x. */
    private static final double LARGE = 22;

    private StrictExp() {}

    static double exp(double x) {
        if (!(Math.abs(x) < 750)) {
            return x < 0 ? 0 : x + Double.POSITIVE_INFINITY;
        }
        int k = doublings(x);
        double head = x - k * LN2_HEAD;
        double excess = k * LN2_TAIL;
        double r = head - excess;
        double c = correction(r);
        return Math.abs(x) < 0x1p-28 ? 1 + x : SoftBits.scale(1 - (excess - r * c / (2 - c) - head), k);
    }

    /** Returns the whole number nearest to x / ln 2, or almost. */
    private static int doublings(double x) {
        int word = highWord(Math.abs(x));
        int k = word <= 0x3fd62e42 ? 0
                : word < 0x3ff0a2b2 ? 1 : (int) (Math.abs(x) * SoftExp.LOG2_E_HEAD + 0.5);
        return x < 0 ? -k : k;
    }

    /** Returns the c for which e^r = 1 + r + rc / (2 - c). */
    static double correction(double r) {
        double z = r * r;
        double sum = 4.13813679705723846039e-08;
        sum = sum * z - 1.65339022054652515390e-06;
        sum = sum * z + 6.61375632143793436117e-05;
        sum = sum * z - 2.77777777770155933842e-03;
        sum = sum * z + 1.66666666666666019037e-01;
        return r - z * sum;
    }

    static double expm1(double x) {
        if (!(x > -40 & x <= LARGEST_EXPONENT)) {
            return x < 0 ? -1 : x + Double.POSITIVE_INFINITY;
        }
        int k = doublings(x);
        double head = x - k * LN2_HEAD;
        double r = head - k * LN2_TAIL;
        double tail = head - r - k * LN2_TAIL;
        double halfSquare = r * (0.5 * r);
        double sum = -2.01099218183624371326e-07;
        sum = sum * halfSquare + 4.00821782732936239552e-06;
        sum = sum * halfSquare - 7.93650757867487942473e-05;
        sum = sum * halfSquare + 1.58730158725481460165e-03;
        sum = sum * halfSquare - 3.33333333333331316428e-02;
        sum = sum * halfSquare + 1;
        double t = 3 - sum * (0.5 * r);

        // e^(r + tail) - 1 = r - excess. How 2^k and the 1 join in depends on their sizes.
        double excess = r * (halfSquare * ((sum - t) / (6 - r * t)) - tail) - tail - halfSquare;
        if (k == 0) {
            return Math.abs(x) < 0x1p-54 ? x : r - excess;
        }
        if (k == -1) {
            return 0.5 * (r - excess) - 0.5;
        }
        if (k == 1) {
            return r < -0.25 ? 2 * (r + 0.5 - excess) : 1 + 2 * (r - excess);
        }
        if (k < 0 | k > 56) {
            return addToExponent(1 - (excess - r), k) - 1;
        }
        double one = powerOfTwo(-k);
        return addToExponent(k < 20 ? 1 - one - (excess - r) : r - (excess + one) + 1, k);
    }

    static double sinh(double x) {
        double a = Math.abs(x);
        if (!(a < LARGE)) {
            return copySign(halfOfExp(a), x);
        }
        double grown = SoftMath.expm1(a);
        double quotient = (a < 1 ? grown * grown : grown) / (grown + 1);
        return a < 0x1p-28 ? x : copySign(0.5 * (a < 1 ? 2 * grown - quotient : grown + quotient), x);
    }

    static double cosh(double x) {
        double a = Math.abs(x);
        if (a < 1 & highWord(a) <= 0x3fd62e42) {
            double grown = SoftMath.expm1(a);
            return 1 + grown * grown / (2 * (1 + grown));
        }
        double half = halfOfExp(a);
        return a < LARGE ? half + 0.25 / half : half;
    }

    /** Near overflow, this multiplies two roots. */
    private static double halfOfExp(double a) {
        boolean fits = highWord(a) < 0x40862e42;
        double power = SoftMath.strictExp(fits ? a : 0.5 * a);
        return fits ? 0.5 * power : 0.5 * power * power;
    }

    static double tanh(double x) {
        double a = Math.abs(x);
        if (!(a >= 0x1p-55 & a < LARGE)) {
            return a >= LARGE ? copySign(1, x) : x;
        }
        double grown = SoftMath.expm1(a < 1 ? -2 * a : 2 * a);
        double quotient = (a < 1 ? grown : 2) / (grown + 2);
        return copySign(a < 1 ? quotient : 1 - quotient, x);
    }
}
