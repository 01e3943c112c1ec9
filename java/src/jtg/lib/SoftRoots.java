package jtg.lib;

import static jtg.lib.SoftBits.BIAS;
import static jtg.lib.SoftBits.INFINITY;
import static jtg.lib.SoftBits.exponent;
import static jtg.lib.SoftBits.fraction;
import static jtg.lib.SoftBits.magnitude;
import static jtg.lib.SoftBits.normalize;
import static jtg.lib.SoftBits.powerOfTwo;
import static jtg.lib.SoftPair.productError;
import static jtg.lib.SoftPair.sumError;

/** The cube root and the hypotenuse. Each ends with a Newton step on an exact residual. */
final class SoftRoots {
    private SoftRoots() {}

    static double cbrt(double x) {
        long bits = magnitude(x);
        if (bits == 0 | bits >= INFINITY) {
            return x;
        }
        bits = normalize(bits);
        // Adding the bias, a multiple of 3, once more keeps the dividend positive.
        int shifted = exponent(bits) + BIAS;
        double m = fraction(bits) * (1 << shifted % 3);

        // A line within 8% of the root on [1, 8); each of Halley's steps triples the digits.
        double root = halleyStep(m, halleyStep(m, 0.93 + 0.145 * m));
        double square = root * root;
        double cube = square * root;
        double excess = cube - m + productError(square, root, cube)
                + productError(root, root, square) * root;
        root -= excess / (3 * square);
        return SoftBits.copySign(root * powerOfTwo(shifted / 3 - 2 * BIAS / 3), x);
    }

    private static double halleyStep(double m, double root) {
        double cube = root * root * root;
        return root * (cube + 2 * m) / (2 * cube + m);
    }

    static double hypot(double x, double y) {
        long longer = Math.max(magnitude(x), magnitude(y));
        long shorter = Math.min(magnitude(x), magnitude(y));
        if (longer >= INFINITY | shorter == 0) {
            return Double.longBitsToDouble(shorter == INFINITY ? shorter : longer);
        }
        longer = normalize(longer);
        shorter = normalize(shorter);
        double a = fraction(longer);
        double b = fraction(shorter)
                * powerOfTwo(Math.max(exponent(shorter) - exponent(longer), -64));
        double sum = a * a + b * b;
        double root = Math.sqrt(sum);
        double excess = root * root - sum + productError(root, root, root * root)
                - (sumError(a * a, b * b, sum) + productError(a, a, a * a)
                        + productError(b, b, b * b));
        return SoftBits.scale(root - excess / (2 * root), exponent(longer) - BIAS);
    }
}
