package jtg.lib;

import static java.lang.Math.fma;
import static jtg.lib.SoftFloat.ROUNDER;
import static jtg.lib.SoftFloat.copySign;
import static jtg.lib.SoftFloat.wholeIn;

/** The exponentials and hyperbolic functions of {@code float}, as in {@link SoftExp}. */
final class SingleExp {
    static final float LN2_HEAD = 0x1.62e43p-1f;
    static final float LN2_TAIL = -0x1.05c61p-29f;
    static final float LOG2_E = 0x1.715476p0f;
    /** Past this, 1 is lost beside e^x, and e^-x beside 1. */
    private static final float LARGE = 18;

    private SingleExp() {}

    static float exp(float x) {
        return exp(x, 0);
    }

    /** Returns e^x * 2^shift, for a shift of 0 or -1. */
    private static float exp(float x, int shift) {
        float rounded = fma(x, LOG2_E, ROUNDER);
        float r = reduce(x, rounded - ROUNDER);
        return scale(1 + fma(r * r, series(r), r), wholeIn(rounded) + shift, x);
    }

    static float exp2(float x) {
        float rounded = x + ROUNDER;
        float r = (x - (rounded - ROUNDER)) * LN2_HEAD;
        return scale(1 + fma(r * r, series(r), r), wholeIn(rounded), x * LN2_HEAD);
    }

    static float expm1(float x) {
        return Math.abs(x) < LARGE ? copySign(moderateExpm1(x), x) : SoftMath.exp(x) - 1;
    }

    static float sinh(float x) {
        float a = Math.abs(x);
        if (!(a < LARGE)) {
            return copySign(exp(a, -1), x);
        }
        float grown = moderateExpm1(a);
        return copySign(0.5f * (grown + grown / (grown + 1)), x);
    }

    static float cosh(float x) {
        float half = exp(Math.abs(x), -1);
        return half + 0.25f / half;
    }

    static float tanh(float x) {
        float grown = moderateExpm1(Math.abs(x) > LARGE ? 2 * LARGE : 2 * Math.abs(x));
        return copySign(grown / (grown + 2), x);
    }

    private static float moderateExpm1(float x) {
        float rounded = fma(x, LOG2_E, ROUNDER);
        float r = reduce(x, rounded - ROUNDER);
        float power = SoftFloat.powerOfTwo(wholeIn(rounded));
        return fma(power, fma(r * r, series(r), r), power - 1);
    }

    private static float reduce(float x, float k) {
        return fma(k, -LN2_TAIL, fma(k, -LN2_HEAD, x));
    }

    /** Returns (e^r - 1 - r) / r^2. This minimax polynomial leaves e^r - 1 a relative error of 2^-26. */
    static float series(float r) {
        float sum = fma(fma(0x1.6b70fp-10f, r, 0x1.122792p-7f), r, 0x1.555718p-5f);
        return fma(fma(sum, r, 0x1.5554bp-3f), r, 0x1.fffffep-2f);
    }

    /** See {@link SoftExp#scale}. */
    static float scale(float nearOne, int k, float x) {
        if (Math.abs(x) < 86) {
            return Float.intBitsToFloat(Float.floatToRawIntBits(nearOne) + (k << 23));
        }
        return Math.abs(x) < 110 ? SoftFloat.scale(nearOne, k) : x < 0 ? 0 : x + Float.POSITIVE_INFINITY;
    }
}
