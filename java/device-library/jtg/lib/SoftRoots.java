package jtg.lib;

import static java.lang.Math.fma;
import static jtg.lib.SoftBits.BIAS;
import static jtg.lib.SoftBits.INFINITY;
import static jtg.lib.SoftBits.magnitude;
import static jtg.lib.SoftBits.powerOfTwo;

import jtg.api.GPU;

/** The hypotenuse and the cube root. */
final class SoftRoots {
    private SoftRoots() {}

    static double hypot(double x, double y) {
        double size = Math.abs(x) + Math.abs(y);
        boolean moderate = SoftBits.highWord(size) - (BIAS - 256 << 20) >>> 20 < 512;
        return moderate ? moderateHypot(x, y) : SoftMath.rareHypot(x, y);
    }

    /** The same for sides whose squares might overflow or underflow. */
    static double scaledHypot(double x, double y) {
        long longer = Math.max(magnitude(x), magnitude(y));
        long shorter = Math.min(magnitude(x), magnitude(y));
        if (longer >= INFINITY | shorter == 0) {
            return Double.longBitsToDouble(shorter == INFINITY ? shorter : longer);
        }
        int exponent = Math.max(-1000, Math.min(SoftBits.exponent(longer) - BIAS, 1000));
        return moderateHypot(x * powerOfTwo(-exponent), y * powerOfTwo(-exponent)) * powerOfTwo(exponent);
    }

    /**
     * Corrects the root of the rounded sum by one Newton step. The step falls a little short, so
     * that the results of two neighbouring roots cannot pass each other.
     */
    private static double moderateHypot(double x, double y) {
        boolean wide = Math.abs(x) > Math.abs(y);
        double a = wide ? x : y;
        double b = wide ? y : x;
        double square = a * a;
        double sum = fma(b, b, square);
        double root = Math.sqrt(sum);
        double missed = fma(-root, root, sum) + (fma(a, a, -square) + fma(b, b, square - sum));
        return fma(missed * SoftBits.roughInverse(root), 0.4375, root);
    }

    static float hypot(float x, float y) {
        float a = Math.abs(x);
        float b = Math.abs(y);
        if (a == Float.POSITIVE_INFINITY | b == Float.POSITIVE_INFINITY) {
            return Float.POSITIVE_INFINITY;
        }
        int exponent = a + b > 0x1p30f ? 80 : a + b < 0x1p-30f ? -90 : 0;
        a *= SoftFloat.powerOfTwo(-exponent);
        b *= SoftFloat.powerOfTwo(-exponent);
        return GPU.sqrt(a * a + b * b) * SoftFloat.powerOfTwo(exponent);
    }

    static float cbrt(float x) {
        if (x == 0 | !(Math.abs(x) < Float.POSITIVE_INFINITY)) {
            return x;
        }
        int bits = SoftFloat.normalize(Float.floatToRawIntBits(Math.abs(x)));
        // The sum makes the bias 150, a multiple of 3, and keeps the dividend positive.
        int shifted = (bits >> 23) + 23;
        float m = SoftFloat.significand(bits) * SoftFloat.powerOfTwo(shifted % 3 - 23);

        // A line within 8% of the root on [1, 8); each of Halley's steps triples the digits.
        float root = halleyStep(m, halleyStep(m, 0.93f + 0.145f * m));
        return SoftFloat.copySign(root * SoftFloat.powerOfTwo(shifted / 3 - 50), x);
    }

    private static float halleyStep(float m, float root) {
        float missed = fma(-root * root, root, m);
        return fma(root, missed / (3 * m - 2 * missed), root);
    }
}
