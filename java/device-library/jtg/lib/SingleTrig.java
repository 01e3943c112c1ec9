package jtg.lib;

import static java.lang.Math.fma;
import static jtg.lib.SoftFloat.ROUNDER;

import jtg.api.GPU;

/** The trigonometric functions of {@code float}, as in {@link SoftTrig}, and their inverses. */
final class SingleTrig {
    static final float HALF_PI_1 = 0x1.921fb6p0f;
    static final float HALF_PI_2 = -0x1.777a5cp-25f;
    static final float HALF_PI_3 = -0x1.ee59dap-50f;
    /** From here on, three parts of pi / 2 are too few. */
    private static final float LARGE = 0x1p16f;

    private SingleTrig() {}

    static float sin(float x) {
        return flipSign(evaluate(Math.abs(x), 0, false), Float.floatToRawIntBits(x));
    }

    static float cos(float x) {
        return evaluate(Math.abs(x), 1, false);
    }

    static float tan(float x) {
        return flipSign(evaluate(Math.abs(x), 0, true), Float.floatToRawIntBits(x));
    }

    /** Returns the sine or tangent of x + quadrant * pi / 2, where x is not negative. */
    private static float evaluate(float x, int quadrant, boolean tangent) {
        if (!(x < LARGE)) {
            return tangent ? SoftMath.rareTangent(x) : SoftMath.rareSine(x, quadrant);
        }
        float rounded = fma(x, 1 / HALF_PI_1, ROUNDER);
        float k = rounded - ROUNDER;
        float r = fma(k, -HALF_PI_3, fma(k, -HALF_PI_2, fma(k, -HALF_PI_1, x)));
        return ofReduced(r, quadrant + Float.floatToRawIntBits(rounded), tangent);
    }

    /** The same from {@link #LARGE} on. */
    static float ofLarge(float x, int quadrant, boolean tangent) {
        if (!(x >= LARGE & x < Float.POSITIVE_INFINITY)) {
            return Float.NaN;
        }
        // x * 2 / pi modulo 4, with 62 bits after the point.
        int bits = Float.floatToRawIntBits(x);
        long m = SoftFloat.significand(bits);
        int start = (bits >> 23) - (SoftFloat.BIAS + 23) + 62;
        long turns = m * SoftTrig.digitsFrom(start)
                + (m * (SoftTrig.digitsFrom(start + 64) >>> 32) >>> 32);
        float r = (turns << 2) * 0x1p-64f;
        r = fma(r, HALF_PI_1, r * HALF_PI_2);
        return ofReduced(r, quadrant + (int) (turns + (1L << 61) >>> 62), tangent);
    }

    private static float ofReduced(float r, int quadrant, boolean tangent) {
        boolean odd = (quadrant & 1) != 0;
        float z = r * r;
        // Minimax polynomials, with relative errors of 2^-27 and 2^-32.
        float sine = fma(r * z, fma(fma(-0x1.991858p-13f, z, 0x1.1106cp-7f), z, -0x1.555544p-3f), r);
        float cosine = fma(fma(0x1.99dc16p-16f, z, -0x1.6c0c1p-10f), z, 0x1.55554ap-5f);
        cosine = fma(fma(cosine, z, -0.5f), z, 1);
        return tangent
                ? flipSign((odd ? cosine : sine) / (odd ? sine : cosine), quadrant << 31)
                : flipSign(odd ? cosine : sine, quadrant << 30);
    }

    private static float flipSign(float x, int word) {
        return Float.intBitsToFloat(Float.floatToRawIntBits(x) ^ word & Integer.MIN_VALUE);
    }

    static float asin(float x) {
        return atan2(x, GPU.sqrt(otherLegSquared(x)));
    }

    static float acos(float x) {
        return atan2(GPU.sqrt(otherLegSquared(x)), x);
    }

    private static float otherLegSquared(float x) {
        return Math.abs(x) <= 1 ? fma(-x, x, 1) : Float.NaN;
    }

    static float atan(float x) {
        return atan2(x, 1);
    }

    static float atan2(float y, float x) {
        float rise = Math.abs(y);
        float run = Math.abs(x);
        boolean steep = rise > run;
        float t = (steep ? run : rise) / (steep ? rise : run);
        t = rise != run ? t : rise == 0 ? 0 : 1;
        float z = t * t;

        // A minimax polynomial, with a relative error of 2^-25.
        float sum = 0x1.7ea0b4p-9f;
        sum = fma(sum, z, -0x1.0c1404p-6f);
        sum = fma(sum, z, 0x1.61eb02p-5f);
        sum = fma(sum, z, -0x1.354f22p-4f);
        sum = fma(sum, z, 0x1.b4dddep-4f);
        sum = fma(sum, z, -0x1.230a7cp-3f);
        sum = fma(sum, z, 0x1.9978eap-3f);
        sum = fma(sum, z, -0x1.5554dcp-2f);
        float angle = fma(t * z, sum, t);

        boolean left = Float.floatToRawIntBits(x) < 0;
        float rightAngles = steep ? 1 : left ? 2 : 0;
        angle = rightAngles * HALF_PI_1 + ((steep != left ? -angle : angle) + rightAngles * HALF_PI_2);
        return SoftFloat.copySign(angle, y);
    }
}
