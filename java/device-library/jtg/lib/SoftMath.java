package jtg.lib;

/**
 * The math library. The build compiles each public method here to a function, a call of one
 * becomes a {@code jtg.math}, and the compiler runs the same Java to fold it. So every device and
 * every build gives the bits that these methods give on the JVM. Special values are Java's.
 *
 * <p>The code relies on correctly rounded addition, multiplication, conversion and {@code fma}.
 * Within {@code divide} and {@code sqrt}, the device's {@code /} and {@code Math.sqrt} are only
 * estimates, as good as a float; everywhere else they are exact. Every {@code fma} whose result
 * is used must suit {@link #moderateFma}. There are no tables on the usual paths, since some
 * drivers serialize reads of constant memory.
 */
public final class SoftMath {
    private SoftMath() {}

    // Correctly rounded, for the targets that lack them.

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

    /** A shorter {@code fma}, for where nothing on the way overflows or underflows. */
    public static float moderateFma(float a, float b, float c) {
        return SoftPair.fma(a, b, c);
    }

    public static double moderateFma(double a, double b, double c) {
        return SoftPair.fma(a, b, c);
    }

    public static float round(float x) {
        return SoftFloat.round(x);
    }

    public static double round(double x) {
        return SoftDouble.round(x);
    }

    public static float fmod(float x, float y) {
        return SoftFloat.fmod(x, y);
    }

    public static double fmod(double x, double y) {
        return SoftDouble.fmod(x, y);
    }

    public static float remainder(float x, float y) {
        return SoftFloat.remainder(x, y, true);
    }

    public static double remainder(double x, double y) {
        return SoftDouble.remainder(x, y, true);
    }

    // As Math specifies them. Here cbrt and expm1 are StrictMath's too.

    public static double sin(double x) {
        return SoftTrig.sin(x);
    }

    public static double cos(double x) {
        return SoftTrig.cos(x);
    }

    public static double tan(double x) {
        return SoftTrig.tan(x);
    }

    public static double asin(double x) {
        return SoftArc.asin(x);
    }

    public static double acos(double x) {
        return SoftArc.acos(x);
    }

    public static double atan(double x) {
        return SoftArc.atan(x);
    }

    public static double atan2(double y, double x) {
        return SoftArc.atan2(y, x);
    }

    public static double sinh(double x) {
        return SoftExp.sinh(x);
    }

    public static double cosh(double x) {
        return SoftExp.cosh(x);
    }

    public static double tanh(double x) {
        return SoftExp.tanh(x);
    }

    public static double exp(double x) {
        return SoftExp.exp(x);
    }

    public static double exp2(double x) {
        return SoftExp.exp2(x);
    }

    public static double expm1(double x) {
        return StrictExp.expm1(x);
    }

    public static double log(double x) {
        return SoftLog.log(x);
    }

    public static double log2(double x) {
        return SoftLog.log2(x);
    }

    public static double log10(double x) {
        return SoftLog.log10(x);
    }

    public static double log1p(double x) {
        return SoftLog.log1p(x);
    }

    public static double pow(double x, double y) {
        return SoftPow.pow(x, y);
    }

    public static double cbrt(double x) {
        return StrictRoots.cbrt(x);
    }

    public static double hypot(double x, double y) {
        return SoftRoots.hypot(x, y);
    }

    // As StrictMath specifies them.

    public static double strictSin(double x) {
        return StrictTrig.sin(x);
    }

    public static double strictCos(double x) {
        return StrictTrig.cos(x);
    }

    public static double strictTan(double x) {
        return StrictTrig.tan(x);
    }

    public static double strictAsin(double x) {
        return StrictArc.asin(x);
    }

    public static double strictAcos(double x) {
        return StrictArc.acos(x);
    }

    public static double strictAtan(double x) {
        return StrictArc.atan(x);
    }

    public static double strictAtan2(double y, double x) {
        return StrictArc.atan2(y, x);
    }

    public static double strictSinh(double x) {
        return StrictExp.sinh(x);
    }

    public static double strictCosh(double x) {
        return StrictExp.cosh(x);
    }

    public static double strictTanh(double x) {
        return StrictExp.tanh(x);
    }

    public static double strictExp(double x) {
        return StrictExp.exp(x);
    }

    public static double strictLog(double x) {
        return StrictLog.log(x);
    }

    public static double strictLog10(double x) {
        return StrictLog.log10(x);
    }

    public static double strictLog1p(double x) {
        return StrictLog.log1p(x);
    }

    public static double strictPow(double x, double y) {
        return StrictPow.pow(x, y);
    }

    public static double strictHypot(double x, double y) {
        return StrictRoots.hypot(x, y);
    }

    // Within OpenCL's full-profile bounds, and without any double.

    public static float sin(float x) {
        return SingleTrig.sin(x);
    }

    public static float cos(float x) {
        return SingleTrig.cos(x);
    }

    public static float tan(float x) {
        return SingleTrig.tan(x);
    }

    public static float asin(float x) {
        return SingleTrig.asin(x);
    }

    public static float acos(float x) {
        return SingleTrig.acos(x);
    }

    public static float atan(float x) {
        return SingleTrig.atan(x);
    }

    public static float atan2(float y, float x) {
        return SingleTrig.atan2(y, x);
    }

    public static float sinh(float x) {
        return SingleExp.sinh(x);
    }

    public static float cosh(float x) {
        return SingleExp.cosh(x);
    }

    public static float tanh(float x) {
        return SingleExp.tanh(x);
    }

    public static float exp(float x) {
        return SingleExp.exp(x);
    }

    public static float exp2(float x) {
        return SingleExp.exp2(x);
    }

    public static float expm1(float x) {
        return SingleExp.expm1(x);
    }

    public static float log(float x) {
        return SingleLog.log(x);
    }

    public static float log2(float x) {
        return SingleLog.log2(x);
    }

    public static float log10(float x) {
        return SingleLog.log10(x);
    }

    public static float log1p(float x) {
        return SingleLog.log1p(x);
    }

    public static float pow(float x, float y) {
        return SingleLog.pow(x, y);
    }

    public static float cbrt(float x) {
        return SoftRoots.cbrt(x);
    }

    public static float hypot(float x, float y) {
        return SoftRoots.hypot(x, y);
    }

    // For math.powf, which gives 1 for some operands where Java gives NaN.

    public static float powAsInC(float x, float y) {
        return x == 1 | x == -1 & Float.isInfinite(y) ? 1 : pow(x, y);
    }

    public static double powAsInC(double x, double y) {
        return x == 1 | x == -1 & Double.isInfinite(y) ? 1 : pow(x, y);
    }

    // What the functions above call for rare arguments. The name keeps a function out of line.

    public static double rareFmod(double x, double y) {
        return SoftDouble.remainder(x, y, false);
    }

    public static double rareHypot(double x, double y) {
        return SoftRoots.scaledHypot(x, y);
    }

    public static double rareSine(double x, double quadrants) {
        return SoftTrig.ofLarge(x, quadrants == 0 ? 0 : 1, false);
    }

    public static double rareTangent(double x) {
        return SoftTrig.ofLarge(x, 0, true);
    }

    public static double rareStrictSine(double x, double quadrants) {
        return StrictReduction.ofLarge(x, quadrants == 0 ? 0 : 1, false);
    }

    public static double rareStrictTangent(double x) {
        return StrictReduction.ofLarge(x, 0, true);
    }

    public static float rareFmod(float x, float y) {
        return SoftFloat.remainder(x, y, false);
    }

    public static float rareSine(float x, float quadrants) {
        return SingleTrig.ofLarge(x, quadrants == 0 ? 0 : 1, false);
    }

    public static float rareTangent(float x) {
        return SingleTrig.ofLarge(x, 0, true);
    }
}
