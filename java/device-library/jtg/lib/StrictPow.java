package jtg.lib;

import static jtg.lib.SoftBits.highWord;
import static jtg.lib.SoftBits.shorten;

/**
 * {@link StrictMath}'s power, as 2^(y log2 x). A pair here has a head of 21 digits, so that products
 * of heads are exact. See {@link StrictTrig}.
 */
final class StrictPow {
    /** 2 / (3 ln 2), rounded and as a pair. */
    private static final double FACTOR = 0x1.ec709dc3a03fdp-1;
    private static final double FACTOR_HEAD = 0x1.ec709ep-1;
    private static final double FACTOR_TAIL = -0x1.e2fe0145b01f5p-28;

    private StrictPow() {}

    static double pow(double x, double y) {
        if (y == 2) {
            return x * x;
        }
        if (SoftPow.isSpecial(x, y)) {
            return SoftPow.ofSpecial(x, y);
        }
        if (y == 0.5) {
            return Math.sqrt(x);
        }
        if (Math.abs(y) == 1) {
            return y < 0 ? 1 / x : x;
        }
        return SoftBits.flipSign(ofPositive(Math.abs(x), y), SoftPow.isOdd(y) ? highWord(x) : 0);
    }

    private static double ofPositive(double x, double y) {
        double head;
        double tail;
        if (highWord(Math.abs(y)) > 0x41e00000) {
            // Only a base within 2^-20 of 1 has such a power, and a short series serves for it.
            if (highWord(x) < 0x3fefffff | highWord(x) > 0x3ff00000) {
                return x < 1 == y < 0 ? Double.POSITIVE_INFINITY : 0;
            }
            double f = x - 1;
            double pastLinear = f * f * (0.5 - f * (1.0 / 3 - f * 0.25));
            double coarse = 0x1.715476p0 * f;
            double fine = f * 0x1.4ae0bf85ddf44p-26 - pastLinear * SoftExp.LOG2_E_HEAD;
            head = shorten(coarse + fine);
            tail = fine - (head - coarse);
        } else {
            // x = 2^k * m, where m is within a factor of sqrt(3 / 2) of a centre, 1 or 3 / 2.
            long bits = SoftBits.normalize(Double.doubleToRawLongBits(x));
            int leading = StrictLog.leadingFraction(bits);
            int halved = leading >= 0xbb67a ? 1 : 0;
            boolean upper = leading > 0x3988e & halved == 0;
            double k = SoftBits.exponent(bits) - SoftBits.BIAS + halved;
            double m = SoftBits.addToExponent(SoftBits.fraction(bits), -halved);
            double centre = upper ? 1.5 : 1;

            // s = (m - centre) / (m + centre).
            double inverse = 1 / (m + centre);
            double s = (m - centre) * inverse;
            double sHead = shorten(s);
            double sumHead = SoftBits.ofHighWord((highWord(m) >> 1) + (upper ? 0x200c0000 : 0x20080000));
            double sTail = inverse * (m - centre - sHead * sumHead - sHead * (m - (sumHead - centre)));

            // 3 atanh s = s * (3 + s^2 + rest).
            double rest = pastSquare(s * s) + sTail * (sHead + s);
            double seriesHead = shorten(3 + sHead * sHead + rest);
            double seriesTail = rest - (seriesHead - 3 - sHead * sHead);
            double coarse = sHead * seriesHead;
            double fine = sTail * seriesHead + seriesTail * s;
            double productHead = shorten(coarse + fine);
            double productTail = fine - (productHead - coarse);

            double centreLog = upper ? 0x1.2b8034p-1 : 0;
            coarse = FACTOR_HEAD * productHead;
            fine = FACTOR_TAIL * productHead + productTail * FACTOR + (upper ? 0x1.cfdeb43cfd006p-27 : 0);
            head = shorten(coarse + fine + centreLog + k);
            tail = fine - (head - k - centreLog - coarse);
        }
        return exp2(shorten(y) * head, (y - shorten(y)) * head + y * tail);
    }

    private static double pastSquare(double z) {
        double sum = 2.06975017800338417784e-01;
        sum = sum * z + 2.30660745775561754067e-01;
        sum = sum * z + 2.72728123808534006489e-01;
        sum = sum * z + 3.33333329818377432918e-01;
        sum = sum * z + 4.28571428578550184252e-01;
        sum = sum * z + 5.99999999999994648725e-01;
        return z * z * sum;
    }

    /** Returns 2^(head + tail). */
    private static double exp2(double head, double tail) {
        double sum = head + tail;
        if (sum > 1024 | sum == 1024 & tail + 8.0085662595372944372e-17 > sum - head) {
            return Double.POSITIVE_INFINITY;
        }
        if (sum < -1075 | sum == -1075 & tail <= sum - head) {
            return 0;
        }
        double size = shorten(Math.abs(sum));
        int whole = size > 0.5 ? (int) (size + 0.5) : 0;
        int k = sum < 0 ? -whole : whole;
        double fraction = shorten(tail + (head - k));
        double coarse = fraction * 0x1.62e43p-1;
        double fine = (tail - (fraction - (head - k))) * SoftExp.LN2_HEAD + fraction * -0x1.05c610ca86c39p-29;
        double r = coarse + fine;
        double rTail = fine - (r - coarse);
        double c = StrictExp.correction(r);
        return SoftBits.scale(1 - (r * c / (c - 2) - (rTail + r * rTail) - r), k);
    }
}
