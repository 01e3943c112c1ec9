package jtg.model.java.lang;

import jtg.lib.SoftMath;

/** The methods of {@link java.lang.StrictMath} for which {@link Math} may give other bits. */
public final class StrictMath extends Math {
    private StrictMath() {}

    public static double sin(double x) {
        return SoftMath.strictSin(x);
    }

    public static double cos(double x) {
        return SoftMath.strictCos(x);
    }

    public static double tan(double x) {
        return SoftMath.strictTan(x);
    }

    public static double asin(double x) {
        return SoftMath.strictAsin(x);
    }

    public static double acos(double x) {
        return SoftMath.strictAcos(x);
    }

    public static double atan(double x) {
        return SoftMath.strictAtan(x);
    }

    public static double atan2(double y, double x) {
        return SoftMath.strictAtan2(y, x);
    }

    public static double sinh(double x) {
        return SoftMath.strictSinh(x);
    }

    public static double cosh(double x) {
        return SoftMath.strictCosh(x);
    }

    public static double tanh(double x) {
        return SoftMath.strictTanh(x);
    }

    public static double exp(double x) {
        return SoftMath.strictExp(x);
    }

    public static double log(double x) {
        return SoftMath.strictLog(x);
    }

    public static double log10(double x) {
        return SoftMath.strictLog10(x);
    }

    public static double log1p(double x) {
        return SoftMath.strictLog1p(x);
    }

    public static double pow(double x, double y) {
        return SoftMath.strictPow(x, y);
    }

    public static double hypot(double x, double y) {
        return SoftMath.strictHypot(x, y);
    }

    public static float copySign(float x, float sign) {
        return Math.copySign(x, sign != sign ? 1 : sign);
    }

    public static double copySign(double x, double sign) {
        return Math.copySign(x, sign != sign ? 1 : sign);
    }
}
