package jtg.lib;

import static jtg.lib.SoftBits.BIAS;
import static jtg.lib.SoftBits.highWord;
import static jtg.lib.StrictExp.LN2_HEAD;
import static jtg.lib.StrictExp.LN2_TAIL;

/**
 * {@link StrictMath}'s logarithms, from x = 2^k * (1 + f) and ln(1 + f) = 2 atanh s, where s = f /
 * (2 + f). See {@link StrictTrig}.
 */
final class StrictLog {
    /** Near 2 / 3, 2 / 5 and so on. */
    private static final double C3 = 6.666666666666735130e-01;
    private static final double C5 = 3.999999999940941908e-01;
    private static final double C7 = 2.857142874366239149e-01;
    private static final double C9 = 2.222219843214978396e-01;
    private static final double C11 = 1.818357216161805012e-01;
    private static final double C13 = 1.531383769920937332e-01;
    private static final double C15 = 1.479819860511658591e-01;

    private StrictLog() {}

    static double log(double x) {
        long bits = Double.doubleToRawLongBits(x);
        if (SoftLog.isSpecial(bits)) {
            return SoftLog.ofSpecial(x);
        }
        bits = SoftBits.normalize(bits);
        int leading = leadingFraction(bits);
        int halved = leading >= 0x6a09c ? 1 : 0;
        double k = SoftBits.exponent(bits) - BIAS + halved;
        double f = SoftBits.addToExponent(SoftBits.fraction(bits), -halved) - 1;

        // ln(1 + f) + k * LN2_TAIL = f - excess.
        double excess;
        if (leading == 0 | leading >= 0xffffe) {
            excess = f * f * (0.5 - 1.0 / 3 * f) - k * LN2_TAIL;
        } else {
            double s = f / (2 + f);
            double z = s * s;
            double w = z * z;
            double sum = z * (C3 + w * (C7 + w * (C11 + w * C15))) + w * (C5 + w * (C9 + w * C13));
            double halfSquare = 0.5 * f * f;
            excess = leading >= 0x6147a & leading <= 0x6b851
                    ? halfSquare - (s * (halfSquare + sum) + k * LN2_TAIL)
                    : s * (f - sum) - k * LN2_TAIL;
        }
        return k * LN2_HEAD - (excess - f);
    }

    static double log10(double x) {
        long bits = Double.doubleToRawLongBits(x);
        if (SoftLog.isSpecial(bits)) {
            return SoftLog.ofSpecial(x);
        }
        // The exponent is rounded towards zero, so that the two terms have one sign.
        bits = SoftBits.normalize(bits);
        int halved = SoftBits.exponent(bits) < BIAS ? 1 : 0;
        double k = SoftBits.exponent(bits) - BIAS + halved;
        double log = SoftMath.strictLog(SoftBits.addToExponent(SoftBits.fraction(bits), -halved));
        return k * 0x1.9fef311f12b36p-42 + SoftLog.LOG10_E_HEAD * log + k * 0x1.34413509f6p-2;
    }

    static double log1p(double x) {
        if (!(x > -1 & x < Double.POSITIVE_INFINITY)) {
            return x == -1 ? Double.NEGATIVE_INFINITY : x < -1 ? Double.NaN : x;
        }
        if (Math.abs(x) < 0x1p-29) {
            return Math.abs(x) < 0x1p-54 ? x : x - x * x * 0.5;
        }
        double k = 0;
        double f = x;
        double small = 0;
        boolean nearPowerOfTwo = false;
        if (highWord(Math.abs(x)) >= (x < 0 ? 0x3fd2bec4 : 0x3fda827a)) {
            double sum = x < 0x1p53 ? 1 + x : x;
            long bits = Double.doubleToRawLongBits(sum);
            int leading = leadingFraction(bits);
            int halved = leading >= 0x6a09e ? 1 : 0;
            k = SoftBits.exponent(bits) - BIAS + halved;
            f = SoftBits.addToExponent(SoftBits.fraction(bits), -halved) - 1;
            double lost = sum >= 2 ? 1 - (sum - x) : x - (sum - 1);
            small = k * LN2_TAIL + (k != 0 & x < 0x1p53 ? lost / sum : 0);
            nearPowerOfTwo = leading == 0 | leading >= 0xffffd;
        }
        double halfSquare = 0.5 * f * f;
        double excess;
        if (nearPowerOfTwo) {
            excess = halfSquare * (1 - 2.0 / 3 * f) - small;
        } else {
            double s = f / (2 + f);
            double z = s * s;
            double sum = z * (C3 + z * (C5 + z * (C7 + z * (C9 + z * (C11 + z * (C13 + z * C15))))));
            excess = halfSquare - (s * (halfSquare + sum) + small);
        }
        return k * LN2_HEAD - (excess - f);
    }

    /** Returns the first 20 bits after the point. */
    static int leadingFraction(long bits) {
        return (int) (bits >> 32) & 0xfffff;
    }
}
