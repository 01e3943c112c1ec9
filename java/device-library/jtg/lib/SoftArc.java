package jtg.lib;

import static java.lang.Math.fma;
import static jtg.lib.SoftBits.INFINITY;
import static jtg.lib.SoftBits.copySign;
import static jtg.lib.SoftBits.magnitude;
import static jtg.lib.SoftTrig.HALF_PI_HEAD;
import static jtg.lib.SoftTrig.HALF_PI_TAIL;

/**
 * Inverse trigonometric functions, each as a multiple of pi / 4 and the function of some t with |t|
 * at most 1 / 2. That t is exact or a pair, so before the last rounding the error is about t^3 / 2
 * ulp, where neighbouring arguments are at least |t| / 2 ulp apart. So they are monotonic.
 */
final class SoftArc {
    private SoftArc() {}

    /** From 1 / 2 on, asin a = pi / 2 - 2 asin(sqrt((1 - a) / 2)). */
    static double asin(double x) {
        double a = Math.abs(x);
        return copySign(withSine(a < 0.5 ? 0 : 1, a < 0.5 ? 1 : -2, a), x);
    }

    static double acos(double x) {
        double a = Math.abs(x);
        return withSine(a < 0.5 ? 1 : x < 0 ? 2 : 0, copySign(a < 0.5 ? 1 : 2, a < 0.5 ? -x : x), a);
    }

    /** Returns so many right angles, plus a power of two times the arcsine of a's t. */
    private static double withSine(double rightAngles, double factor, double a) {
        double z = a * a;
        double t = a;
        double tail = 0;
        if (!(a < 0.5)) {
            z = 0.5 - 0.5 * a;
            t = Math.sqrt(z);
            tail = fma(-t, t, z) * (0.5 * SoftBits.roughInverse(t));
        }
        // A minimax polynomial, which leaves a relative error of 2^-59.
        double sum = 0x1.0bdc3p-5;
        sum = fma(sum, z, -0x1.59dc451b521adp-6);
        sum = fma(sum, z, 0x1.64ef838d032dbp-6);
        sum = fma(sum, z, 0x1.e197b65cf0bp-9);
        sum = fma(sum, z, 0x1.6186c413d1ab6p-7);
        sum = fma(sum, z, 0x1.75783f6af62c9p-7);
        sum = fma(sum, z, 0x1.ca212f019a6dap-7);
        sum = fma(sum, z, 0x1.1c49dedcd5058p-6);
        sum = fma(sum, z, 0x1.6e8bdfdb0eb4p-6);
        sum = fma(sum, z, 0x1.f1c71a8bfc18ap-6);
        sum = fma(sum, z, 0x1.6db6db722a8e6p-5);
        sum = fma(sum, z, 0x1.333333332df22p-4);
        sum = fma(sum, z, 0x1.5555555555578p-3);
        return plusRightAngles(rightAngles, factor * t, factor * fma(t * z, sum, tail));
    }

    static double atan(double x) {
        return copySign(ofSlope(Math.abs(x)), x);
    }

    /** The quotient and the difference from pi each keep order. */
    static double atan2(double y, double x) {
        double slope = Math.abs(y) / Math.abs(x);
        if (slope != slope) {
            if (Math.max(magnitude(y), magnitude(x)) > INFINITY) {
                return Double.NaN;
            }
            slope = magnitude(y) == 0 ? 0 : 1;
        }
        double angle = ofSlope(slope);
        boolean left = SoftBits.highWord(x) < 0 & angle != HALF_PI_HEAD;
        return copySign(left ? Math.PI - (angle - 2 * HALF_PI_TAIL) : angle, y);
    }

    /** Turns the point (1, slope) back by none, half or all of a right angle. */
    private static double ofSlope(double slope) {
        // From 2^60 on, the result is pi / 2.
        double a = slope > 0x1p60 ? 0x1p60 : slope;
        int word = SoftBits.highWord(a);
        double cosine = word < 0x40000000 ? 1 : 0;
        double sine = word < 0x3fe00000 ? 0 : 1;
        double rise = fma(cosine, a, -sine);
        double inverse = 1 / fma(sine, a, cosine);
        double t = rise * inverse;
        double z = t * t;
        // What t lacks, times the slope of atan there.
        double tail = fma(-t, sine * a, fma(-t, cosine, rise)) * fma(-z, inverse, inverse);

        // A minimax polynomial, which leaves a relative error of 2^-57.
        double sum = 0x1.4bee6p-7;
        sum = fma(sum, z, -0x1.c1d00c9295bf3p-6);
        sum = fma(sum, z, 0x1.571033d2a74cdp-5);
        sum = fma(sum, z, -0x1.a3a25f9d25491p-5);
        sum = fma(sum, z, 0x1.dfebd8cb38944p-5);
        sum = fma(sum, z, -0x1.10f34ed443f11p-4);
        sum = fma(sum, z, 0x1.3b1142b53809ep-4);
        sum = fma(sum, z, -0x1.745cf520f65a3p-4);
        sum = fma(sum, z, 0x1.c71c709486003p-4);
        sum = fma(sum, z, -0x1.24924921690b5p-3);
        sum = fma(sum, z, 0x1.9999999991357p-3);
        sum = fma(sum, z, -0x1.5555555555517p-2);
        double rightAngles = word < 0x3fe00000 ? 0 : word < 0x40000000 ? 0.5 : 1;
        return plusRightAngles(rightAngles, t, fma(t * z, sum, tail));
    }

    private static double plusRightAngles(double count, double head, double tail) {
        double sum = fma(count, HALF_PI_HEAD, head);
        return sum + fma(count, HALF_PI_TAIL, fma(count, HALF_PI_HEAD, -sum) + head + tail);
    }
}
