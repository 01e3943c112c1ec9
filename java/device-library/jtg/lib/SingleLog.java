package jtg.lib;

import static java.lang.Math.fma;
import static jtg.lib.SingleExp.LN2_HEAD;
import static jtg.lib.SingleExp.LN2_TAIL;
import static jtg.lib.SoftFloat.INFINITY;
import static jtg.lib.SoftFloat.ROUNDER;

import jtg.api.GPU;

/** The logarithms and powers of {@code float}, from x = 2^k * (1 + f). */
final class SingleLog {
    /** The bits of sqrt(1 / 2), where 1 + f starts. */
    private static final int LEAST = 0x3f3504f3;
    private static final float TWELFTH_HEAD = 1f / 12;
    private static final float TWELFTH_TAIL = (float) (1.0 / 12 - TWELFTH_HEAD);
    /** From this exponent on, every base but 1 and -1 has overflowed or vanished. */
    private static final float HUGE = 0x1p32f;

    private SingleLog() {}

    static float log(float x) {
        return log(x, 0, LN2_HEAD, 1);
    }

    static float log2(float x) {
        return log(x, 0, 1, SingleExp.LOG2_E);
    }

    static float log10(float x) {
        return log(x, 0, (float) (SoftExp.LN2_HEAD * SoftLog.LOG10_E_HEAD), (float) SoftLog.LOG10_E_HEAD);
    }

    static float log1p(float x) {
        float sum = 1 + x;
        return sum == 1 ? x : log(sum, SoftPair.sumError(1, x, sum) / sum, LN2_HEAD, 1);
    }

    /** Returns ln(x) + extra, in the base in which 2 and e have these logarithms. */
    private static float log(float x, float extra, float ofTwo, float ofE) {
        int bits = Float.floatToRawIntBits(x);
        if (!isOrdinary(bits)) {
            if (bits <= 0 | bits >= INFINITY) {
                return bits << 1 == 0 ? Float.NEGATIVE_INFINITY : bits < 0 ? Float.NaN : x;
            }
            bits = SoftFloat.normalize(bits);
        }
        float f = fraction(bits);

        // A minimax polynomial, with a relative error of 2^-27.
        float sum = -0x1.382fd6p-4f;
        sum = fma(sum, f, 0x1.085a9ep-3f);
        sum = fma(sum, f, -0x1.0f40fap-3f);
        sum = fma(sum, f, 0x1.226eep-3f);
        sum = fma(sum, f, -0x1.5425bcp-3f);
        sum = fma(sum, f, 0x1.99a412p-3f);
        sum = fma(sum, f, -0x1.000432p-2f);
        sum = fma(sum, f, 0x1.55555p-2f);
        sum = fma(sum, f, -0x1.fffff8p-2f);
        float log = extra == 0 ? fma(f * f, sum, f) : f + fma(f * f, sum, extra);
        return fma(exponent(bits), ofTwo, log * ofE);
    }

    /** As {@link SoftPow}, so that whole powers are exact here too. */
    static float pow(float x, float y) {
        int bits = Float.floatToRawIntBits(x);
        boolean negated = false;
        if (!isOrdinary(bits) | !(Math.abs(y) < HUGE)) {
            boolean whole = GPU.floor(y) == y;
            boolean edge = bits << 1 == 0 | bits << 1 == INFINITY << 1;
            negated = bits < 0 & whole & GPU.floor(0.5f * y) != 0.5f * y;
            if (y == 0) {
                return 1;
            }
            if (x != x | y != y | !edge & !whole & bits < 0) {
                return Float.NaN;
            }
            if (edge | Math.abs(y) >= HUGE) {
                float size = Math.abs(x) == 1 ? 1 + (y - y)
                        : Math.abs(x) < 1 == y < 0 ? Float.POSITIVE_INFINITY : 0;
                return negated ? -size : size;
            }
            bits = SoftFloat.normalize(bits & Integer.MAX_VALUE);
        }
        float power = y == 2 ? x * x : ofPositive(bits, y);
        return negated ? -power : power;
    }

    private static float ofPositive(int bits, float y) {
        float k = exponent(bits);
        float f = fraction(bits);
        float inverse = 1 / fma(f, 0.5f, 1);
        float s = f * inverse;
        float z = s * s;

        // 2 atanh(s / 2) = s + s^3 * (1 / 12 + z * sum), with a relative error of 2^-36.
        float sum = fma(fma(0x1.dfa116p-12f, z, 0x1.24528p-9f), z, 0x1.999ap-7f);
        float factor = fma(z, sum, TWELFTH_HEAD);
        float factorTail = fma(z, sum, TWELFTH_HEAD - factor) + TWELFTH_TAIL;
        float cube = s * z;
        float cubeTail = fma(s, fma(s, s, -z), fma(s, z, -cube));

        float first = fma(k, LN2_HEAD, s);
        float both = fma(cube, factor, first);
        float lost = fma(k, LN2_HEAD, -first) + s + fma(cube, factor, first - both);
        lost = fma(cube, factorTail, fma(cubeTail, factor, fma(k, LN2_TAIL, lost)));
        lost = fma(fma(-0.5f * f, s, f - s) * inverse, fma(z, 0.25f, 1), lost);

        float head = y * both;
        float tail = fma(y, lost, fma(y, both, -head));
        float rounded = fma(head, SingleExp.LOG2_E, ROUNDER);
        float n = rounded - ROUNDER;
        float r = fma(n, -LN2_HEAD, head) + fma(n, -LN2_TAIL, tail);
        float line = 1 + r;
        float nearOne = line + fma(r * r, SingleExp.series(r), 1 - line + r);
        return SingleExp.scale(nearOne, SoftFloat.wholeIn(rounded), head);
    }

    /** See {@link SoftBits#isOrdinary}. */
    private static boolean isOrdinary(int bits) {
        return bits + 0x00800000 >= 0x01000000;
    }

    private static int exponent(int bits) {
        return bits - LEAST >> 23;
    }

    private static float fraction(int bits) {
        return Float.intBitsToFloat(bits - (exponent(bits) << 23)) - 1;
    }
}
