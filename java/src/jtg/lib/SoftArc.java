package jtg.lib;

import static jtg.lib.SoftBits.INFINITY;
import static jtg.lib.SoftBits.magnitude;
import static jtg.lib.SoftPair.productError;
import static jtg.lib.SoftPair.sumError;
import static jtg.lib.SoftTrig.HALF_PI_HEAD;
import static jtg.lib.SoftTrig.HALF_PI_TAIL;

/**
 * Inverse trigonometric functions, each as the angle of a point. In the first octant, atan t =
 * atan c + atan((t - c) / (1 + tc)), where c is a multiple of 1/4 near t.
 */
final class SoftArc {
    /** atan(k / 4) for k from 0 to 4, as heads and tails. */
    static final double[] QUARTER_HEADS = {
        0, 0x1.f5b75f92c80ddp-3, 0x1.dac670561bb4fp-2, 0x1.4978fa3269ee1p-1, HALF_PI_HEAD / 2,
    };
    static final double[] QUARTER_TAILS = {
        0, 0x1.8ab6e3cf7afbdp-57, 0x1.a2b7f222f65e2p-56, 0x1.2419a87f2a458p-56, HALF_PI_TAIL / 2,
    };

    private SoftArc() {}

    static double asin(double x) {
        return atan2(x, otherLeg(x));
    }

    static double acos(double x) {
        return atan2(otherLeg(x), x);
    }

    /** Returns sqrt(1 - x^2), which is NaN past 1. */
    private static double otherLeg(double x) {
        double square = x * x;
        return Math.sqrt(1 - square - productError(x, x, square));
    }

    static double atan2(double y, double x) {
        long rise = magnitude(y);
        long run = magnitude(x);
        if (Math.max(rise, run) > INFINITY) {
            return Double.NaN;
        }
        double shorter = Double.longBitsToDouble(Math.min(rise, run));
        double longer = Double.longBitsToDouble(Math.max(rise, run));
        double t = rise == 0 ? 0 : rise == run ? 1 : shorter / longer;

        // Leaning to the lower c keeps the two angles from cancelling.
        int k = Math.max(0, Math.min((int) (4 * t + 0.25), 4));
        double u = (t - 0.25 * k) / (1 + t * (0.25 * k));
        double z = -u * u;
        double head = QUARTER_HEADS[k] + u;
        double tail = sumError(QUARTER_HEADS[k], u, head) + QUARTER_TAILS[k]
                + u * z * (1.0 / 3 + z * SoftLog.atanhPastCube(z));

        boolean steep = rise > run;
        boolean left = SoftBits.sign(x) != 0;
        if (steep != left) {
            head = -head;
            tail = -tail;
        }
        double rightAngles = steep ? 1 : left ? 2 : 0;
        double sum = rightAngles * HALF_PI_HEAD + head;
        tail += sumError(rightAngles * HALF_PI_HEAD, head, sum) + rightAngles * HALF_PI_TAIL;
        return SoftBits.copySign(sum + tail, y);
    }
}
