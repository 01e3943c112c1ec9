package jtg.lib;

/**
 * The math library of targets that lack an operation or do it loosely. The compiler imports these
 * methods as it does a user's, and finds them by their C names. Special values are C's.
 *
 * <p>The code relies on correctly rounded addition, multiplication and conversion. Within
 * {@code divide} and {@code sqrt}, the device's {@code /} and {@code Math.sqrt} are only estimates,
 * as good as a float; everywhere else they are exact. The tests derive every constant again.
 */
public final class SoftMath {
    private SoftMath() {}

    // Correctly rounded.

    public static float divide(float x, float y) {
        return SoftFloat.divide(x, y);
    }

    public static double divide(double x, double y) {
        return SoftDouble.divide(x, y);
    }

    public static float sqrt(float x) {
        return SoftFloat.sqrt(x);
    }

    public static double sqrt(double x) {
        return SoftDouble.sqrt(x);
    }

    public static float fma(float a, float b, float c) {
        return SoftFloat.fma(a, b, c);
    }

    public static double fma(double a, double b, double c) {
        return SoftDouble.fma(a, b, c);
    }

    public static float round(float x) {
        return SoftFloat.round(x);
    }

    public static double round(double x) {
        return SoftDouble.round(x);
    }

    public static float copysign(float x, float y) {
        return SoftFloat.copySign(x, y);
    }

    public static double copysign(double x, double y) {
        return SoftBits.copySign(x, y);
    }

    public static float fmod(float x, float y) {
        return (float) fmod((double) x, (double) y);
    }

    public static double fmod(double x, double y) {
        return SoftDouble.remainder(x, y, false);
    }

    public static float remainder(float x, float y) {
        return (float) remainder((double) x, (double) y);
    }

    public static double remainder(double x, double y) {
        return SoftDouble.remainder(x, y, true);
    }

    // Within OpenCL's full-profile bounds.

    public static float sin(float x) {
        return SoftSingle.sin(x);
    }

    public static double sin(double x) {
        return SoftTrig.sin(x);
    }

    public static float cos(float x) {
        return SoftSingle.cos(x);
    }

    public static double cos(double x) {
        return SoftTrig.cos(x);
    }

    public static float tan(float x) {
        return (float) tan((double) x);
    }

    public static double tan(double x) {
        return SoftTrig.tan(x);
    }

    public static float asin(float x) {
        return (float) asin((double) x);
    }

    public static double asin(double x) {
        return SoftArc.asin(x);
    }

    public static float acos(float x) {
        return (float) acos((double) x);
    }

    public static double acos(double x) {
        return SoftArc.acos(x);
    }

    public static float atan(float x) {
        return (float) atan((double) x);
    }

    public static double atan(double x) {
        return SoftArc.atan2(x, 1);
    }

    public static float atan2(float y, float x) {
        return (float) atan2((double) y, (double) x);
    }

    public static double atan2(double y, double x) {
        return SoftArc.atan2(y, x);
    }

    public static float sinh(float x) {
        return (float) sinh((double) x);
    }

    public static double sinh(double x) {
        return SoftExp.sinh(x);
    }

    public static float cosh(float x) {
        return (float) cosh((double) x);
    }

    public static double cosh(double x) {
        return SoftExp.cosh(x);
    }

    public static float tanh(float x) {
        return (float) tanh((double) x);
    }

    public static double tanh(double x) {
        return SoftExp.tanh(x);
    }

    public static float exp(float x) {
        return SoftSingle.exp(x);
    }

    public static double exp(double x) {
        return SoftExp.exp(x, 0, 0);
    }

    public static float exp2(float x) {
        return SoftSingle.exp2(x);
    }

    public static double exp2(double x) {
        return SoftExp.exp2(x);
    }

    public static float expm1(float x) {
        return (float) expm1((double) x);
    }

    public static double expm1(double x) {
        return SoftExp.expm1(x);
    }

    public static float log(float x) {
        return SoftSingle.log(x, false);
    }

    public static double log(double x) {
        return SoftLog.log(x, 1, 0);
    }

    public static float log2(float x) {
        return SoftSingle.log(x, true);
    }

    public static double log2(double x) {
        return SoftLog.log(x, SoftExp.LOG2_E_HEAD, SoftExp.LOG2_E_TAIL);
    }

    public static float log10(float x) {
        return (float) log10((double) x);
    }

    public static double log10(double x) {
        return SoftLog.log(x, SoftLog.LOG10_E_HEAD, SoftLog.LOG10_E_TAIL);
    }

    public static float log1p(float x) {
        return (float) log1p((double) x);
    }

    public static double log1p(double x) {
        return SoftLog.log1p(x);
    }

    public static float pow(float x, float y) {
        return (float) pow((double) x, (double) y);
    }

    public static double pow(double x, double y) {
        return SoftLog.pow(x, y);
    }

    public static float cbrt(float x) {
        return (float) cbrt((double) x);
    }

    public static double cbrt(double x) {
        return SoftRoots.cbrt(x);
    }

    public static float hypot(float x, float y) {
        return (float) hypot((double) x, (double) y);
    }

    public static double hypot(double x, double y) {
        return SoftRoots.hypot(x, y);
    }
}
