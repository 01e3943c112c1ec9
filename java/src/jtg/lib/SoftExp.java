package jtg.lib;

import static jtg.lib.SoftBits.copySign;
import static jtg.lib.SoftPair.productError;
import static jtg.lib.SoftPair.sumError;

/** Exponentials and hyperbolic functions, from e^x = 2^k * e^r with |r| at most ln(2) / 2. */
final class SoftExp {
    /** ln 2, with a head of 42 bits so that its product with an exponent is exact. */
    static final double LN2_HEAD = 0x1.62e42fefa38p-1;
    static final double LN2_TAIL = 0x1.ef35793c7673p-45;
    static final double LOG2_E_HEAD = 0x1.71547652b82fep+0;
    static final double LOG2_E_TAIL = 0x1.777d0ffda0d24p-56;

    /** Below this, an odd function that starts as x rounds to x. */
    static final double TINY = 0x1p-27;
    /** Past this, e^-x is lost beside e^x. */
    private static final double LARGE = 20;

    private SoftExp() {}

    /** Returns e^(head + tail) * 2^shift. */
    static double exp(double head, double tail, int shift) {
        if (!(Math.abs(head) < 750)) {
            return head < 0 ? 0 : head + Double.POSITIVE_INFINITY;
        }
        double k = Math.rint(head * LOG2_E_HEAD);
        double coarse = head - k * LN2_HEAD;
        double fine = tail - k * LN2_TAIL;
        double r = coarse + fine;
        double sum = 1 + r;
        double rest = pastLinear(r, sumError(coarse, fine, r));
        return SoftBits.scale(sum + (1 - sum + r + rest), (int) k + shift);
    }

    static double exp2(double x) {
        double clamped = x > 1100 ? 1100 : x < -1100 ? -1100 : x;
        double head = clamped * LN2_HEAD;
        return exp(head, productError(clamped, LN2_HEAD, head) + clamped * LN2_TAIL, 0);
    }

    static double expm1(double x) {
        if (!(Math.abs(x) < 2 * LARGE)) {
            return exp(x, 0, 0) - 1;
        }
        return Math.abs(x) < 0x1p-54 ? x : moderateExpm1(x);
    }

    static double sinh(double x) {
        double a = Math.abs(x);
        if (!(a < LARGE)) {
            return copySign(exp(a, 0, -1), x);
        }
        double t = moderateExpm1(a);
        return a < TINY ? x : copySign(0.5 * (t + t / (t + 1)), x);
    }

    static double cosh(double x) {
        double half = exp(Math.abs(x), 0, -1);
        return half + 0.25 / half;
    }

    static double tanh(double x) {
        double a = Math.abs(x);
        if (!(a >= TINY)) {
            return x;
        }
        double t = moderateExpm1(2 * (a < LARGE ? a : LARGE));
        return copySign(t / (t + 2), x);
    }

    private static double moderateExpm1(double x) {
        double k = Math.rint(x * LOG2_E_HEAD);
        double coarse = x - k * LN2_HEAD;
        double fine = -k * LN2_TAIL;
        double r = coarse + fine;
        double power = SoftBits.powerOfTwo((int) k);
        double sum = (power - 1) + power * r;
        double rest = power * pastLinear(r, sumError(coarse, fine, r));
        return sum + (sumError(power - 1, power * r, sum) + rest);
    }

    /** Returns e^(r + tail) - 1 - r, from the series of r^n / n!. */
    private static double pastLinear(double r, double tail) {
        double sum = 1.0 / 6227020800L;
        sum = sum * r + 1.0 / 479001600;
        sum = sum * r + 1.0 / 39916800;
        sum = sum * r + 1.0 / 3628800;
        sum = sum * r + 1.0 / 362880;
        sum = sum * r + 1.0 / 40320;
        sum = sum * r + 1.0 / 5040;
        sum = sum * r + 1.0 / 720;
        sum = sum * r + 1.0 / 120;
        sum = sum * r + 1.0 / 24;
        sum = sum * r + 1.0 / 6;
        sum = sum * r + 1.0 / 2;
        return r * r * sum + tail * (1 + r);
    }
}
