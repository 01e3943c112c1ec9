package jtg.lib;

import static jtg.lib.SoftBits.INFINITY;
import static jtg.lib.SoftBits.highWord;
import static jtg.lib.SoftBits.magnitude;
import static jtg.lib.SoftBits.ofHighWord;
import static jtg.lib.SoftBits.powerOfTwo;

/** {@link StrictMath}'s cube root and hypotenuse. See {@link StrictTrig}. */
final class StrictRoots {
    private StrictRoots() {}

    static double cbrt(double x) {
        double a = Math.abs(x);
        if (!(a > 0 & a < Double.POSITIVE_INFINITY)) {
            return x;
        }
        // A third of the high word gives 5 digits, a rational function 23, and Halley's step the rest.
        double root = ofHighWord(highWord(a) / 3 + 715094163);
        if (a < Double.MIN_NORMAL) {
            long scaled = Double.doubleToRawLongBits(a * 0x1p54);
            root = Double.longBitsToDouble((scaled >> 32) / 3 + 696219795 << 32 | scaled & 0xffffffffL);
        }
        double t = 19.0 / 35 + root * root / a * root;
        root *= 5.0 / 14 + 45.0 / 28 / (t + 99.0 / 70 - 864.0 / 1225 / t);
        root = ofHighWord(highWord(root) + 1);
        double quotient = a / (root * root);
        return SoftBits.copySign(root + root * ((quotient - root) / (2 * root + quotient)), x);
    }

    static double hypot(double x, double y) {
        long longer = Math.max(magnitude(x), magnitude(y));
        long shorter = Math.min(magnitude(x), magnitude(y));
        if (longer >= INFINITY | shorter == 0) {
            return Double.longBitsToDouble(shorter == INFINITY ? shorter : longer);
        }
        double a = Double.longBitsToDouble(longer);
        double b = Double.longBitsToDouble(shorter);
        if (highWord(a) - highWord(b) > 60 << 20) {
            return a + b;
        }
        int shift = highWord(a) > 0x5f300000 ? -600 : b < Double.MIN_NORMAL ? 1022 : b < 0x1p-500 ? 600 : 0;
        // For a subnormal side, the algorithm leaves the heads unscaled.
        int headShift = shift == 1022 ? 0 : shift << 20;
        int aWord = highWord(a) + headShift;
        double bHead = ofHighWord(highWord(b) + headShift);
        a *= powerOfTwo(shift);
        b *= powerOfTwo(shift);

        double gap = a - b;
        double sum;
        if (gap > b) {
            double aHead = ofHighWord(aWord);
            sum = aHead * aHead + (b * b + (a - aHead) * (a + aHead));
        } else {
            // 2ab + (a - b)^2.
            double twiceHead = ofHighWord(aWord + (1 << 20));
            sum = twiceHead * bHead + (gap * gap + (twiceHead * (b - bHead) + (2 * a - twiceHead) * b));
        }
        return Math.sqrt(sum) * powerOfTwo(-shift);
    }
}
