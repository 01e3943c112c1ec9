package jtg.lib;

/**
 * The commonest {@code float} functions in {@code float} arithmetic, since most GPUs run doubles
 * slowly and some not at all. The methods are those of the {@code double} versions, cut shorter.
 */
final class SoftSingle {
    /** Heads of 16 bits, so that a product with an exponent or a quadrant is exact. */
    private static final float LN2_HEAD = 0x1.62e4p-1f;
    private static final float LN2_TAIL = (float) (SoftExp.LN2_HEAD - LN2_HEAD);
    private static final float HALF_PI_1 = 0x1.921ep+0f;
    private static final float HALF_PI_2 = 0x1.b544p-16f;
    private static final float HALF_PI_3 =
            (float) (SoftTrig.HALF_PI_HEAD - HALF_PI_1 - HALF_PI_2 + SoftTrig.HALF_PI_TAIL);
    private static final float LOG2_E = (float) SoftExp.LOG2_E_HEAD;

    private SoftSingle() {}

    static float exp(float x) {
        float clamped = x > 110 ? 110 : x < -110 ? -110 : x;
        float k = (float) Math.rint(clamped * LOG2_E);
        return scaledExp(clamped - k * LN2_HEAD - k * LN2_TAIL, (int) k);
    }

    static float exp2(float x) {
        float clamped = x > 160 ? 160 : x < -160 ? -160 : x;
        float k = (float) Math.rint(clamped);
        return scaledExp((clamped - k) * (float) SoftExp.LN2_HEAD, (int) k);
    }

    /** Returns e^r * 2^k, from the series of r^n / n!. */
    private static float scaledExp(float r, int k) {
        float sum = 1f / 5040;
        sum = sum * r + 1f / 720;
        sum = sum * r + 1f / 120;
        sum = sum * r + 1f / 24;
        sum = sum * r + 1f / 6;
        sum = sum * r + 1f / 2;
        return (1 + (r + r * r * sum)) * powerOfTwo(k >> 1) * powerOfTwo(k - (k >> 1));
    }

    private static float powerOfTwo(int n) {
        return Float.intBitsToFloat((n + SoftFloat.BIAS) << 23);
    }

    static float log(float x, boolean binary) {
        int bits = Float.floatToRawIntBits(x);
        if (bits <= 0 | bits >= SoftFloat.INFINITY) {
            return bits << 1 == 0 ? Float.NEGATIVE_INFINITY : bits < 0 ? Float.NaN : x;
        }
        bits = SoftFloat.normalize(bits);
        float m = SoftFloat.significand(bits) * 0x1p-23f;
        float k = (bits >> 23) - SoftFloat.BIAS;
        if (m * m > 2) {
            m *= 0.5f;
            k += 1;
        }
        // 2 atanh s, with its first term 2s written as f - sf, since f is exact.
        float f = m - 1;
        float s = f / (m + 1);
        float z = s * s;
        float small = s * (f - z * (2f / 3 + z * (2f / 5 + z * (2f / 7 + z * (2f / 9)))));
        return binary ? k + (f - small) * LOG2_E : k * LN2_HEAD + (f - (small - k * LN2_TAIL));
    }

    static float sin(float x) {
        float result = sine(Math.abs(x), 0);
        return Math.abs(x) < 0x1p-13f ? x : x < 0 ? -result : result;
    }

    static float cos(float x) {
        return sine(Math.abs(x), 1);
    }

    /** Returns the sine of x + quadrant * pi / 2, where x is not negative. */
    private static float sine(float x, int quadrant) {
        float r;
        if (x < 200) {
            float k = (float) Math.rint(x * (float) (1 / SoftTrig.HALF_PI_HEAD));
            r = x - k * HALF_PI_1 - k * HALF_PI_2 - k * HALF_PI_3;
            quadrant += (int) k;
        } else if (x < Float.POSITIVE_INFINITY) {
            // x * 2 / pi modulo 4, with 62 bits after the point.
            int bits = Float.floatToRawIntBits(x);
            long m = SoftFloat.significand(bits);
            int start = (bits >> 23) - (SoftFloat.BIAS + 23) + 62;
            long turns = m * SoftTrig.digitsFrom(start)
                    + (m * (SoftTrig.digitsFrom(start + 64) >>> 32) >>> 32);
            quadrant += (int) ((turns + (1L << 61)) >>> 62);
            float fraction = (turns << 2) * 0x1p-64f;
            r = fraction + fraction * (float) (SoftTrig.HALF_PI_HEAD - 1);
        } else {
            return Float.NaN;
        }
        float z = r * r;
        float sine = r - r * z * (1f / 6 - z * (1f / 120 - z * (1f / 5040 - z * (1f / 362880))));
        float rest = 1f / 24 - z * (1f / 720 - z * (1f / 40320 - z * (1f / 3628800)));
        float cosine = 1 - z * (0.5f - z * rest);
        float result = (quadrant & 1) != 0 ? cosine : sine;
        return (quadrant & 2) != 0 ? -result : result;
    }
}
