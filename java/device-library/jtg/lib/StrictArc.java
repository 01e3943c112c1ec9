package jtg.lib;

import static jtg.lib.SoftBits.INFINITY;
import static jtg.lib.SoftBits.copySign;
import static jtg.lib.SoftBits.highWord;
import static jtg.lib.SoftBits.magnitude;
import static jtg.lib.SoftBits.shorten;
import static jtg.lib.SoftTrig.HALF_PI_HEAD;
import static jtg.lib.SoftTrig.HALF_PI_TAIL;

/** {@link StrictMath}'s inverse trigonometric functions. See {@link StrictTrig}. */
final class StrictArc {
    private StrictArc() {}

    /** From 1 / 2 on, asin a = pi / 2 - 2 asin(sqrt((1 - a) / 2)). */
    static double asin(double x) {
        double a = Math.abs(x);
        double z = a < 0.5 ? a * a : (1 - a) * 0.5;
        double ratio = asinPastLinear(z);
        if (a < 0.5) {
            return a < 0x1p-27 ? x : x + x * ratio;
        }
        double root = Math.sqrt(z);
        if (highWord(a) >= 0x3fef3333) {
            return copySign(HALF_PI_HEAD - (2 * (root + root * ratio) - HALF_PI_TAIL), x);
        }
        double small = 2 * root * ratio - (HALF_PI_TAIL - 2 * rootTail(z, root));
        return copySign(HALF_PI_HEAD / 2 - (small - (HALF_PI_HEAD / 2 - 2 * shorten(root))), x);
    }

    static double acos(double x) {
        double a = Math.abs(x);
        double z = a < 0.5 ? a * a : (1 - a) * 0.5;
        double ratio = asinPastLinear(z);
        if (a < 0.5) {
            return HALF_PI_HEAD - (x - (HALF_PI_TAIL - x * ratio));
        }
        double root = Math.sqrt(z);
        if (x < 0) {
            return Math.PI - 2 * (root + (ratio * root - HALF_PI_TAIL));
        }
        return x == 1 ? 0 : 2 * (shorten(root) + (ratio * root + rootTail(z, root)));
    }

    /** Returns asin(t) / t - 1, for z = t^2. */
    private static double asinPastLinear(double z) {
        double above = 3.47933107596021167570e-05;
        above = above * z + 7.91534994289814532176e-04;
        above = above * z - 4.00555345006794114027e-02;
        above = above * z + 2.01212532134862925881e-01;
        above = above * z - 3.25565818622400915405e-01;
        above = above * z + 1.66666666666666657415e-01;
        double below = 7.70381505559019352791e-02;
        below = below * z - 6.88283971605453293030e-01;
        below = below * z + 2.02094576023350569471e+00;
        below = below * z - 2.40339491173441421878e+00;
        return above * z / (below * z + 1);
    }

    /** Returns what the shortened root lacks of the true root of z. */
    private static double rootTail(double z, double root) {
        double head = shorten(root);
        return (z - head * head) / (root + head);
    }

    static double atan(double x) {
        return copySign(ofSlope(Math.abs(x)), x);
    }

    static double atan2(double y, double x) {
        long rise = magnitude(y);
        long run = magnitude(x);
        double slope = Math.abs(y) / Math.abs(x);
        if (slope != slope) {
            if (Math.max(rise, run) > INFINITY) {
                return Double.NaN;
            }
            slope = rise == 0 ? 0 : 1;
        }
        double angle = ofSlope(slope);
        boolean upright = run == 0 & rise != 0 | rise == INFINITY & run != INFINITY;
        boolean left = SoftBits.sign(x) != 0 & !upright;
        return copySign(left ? Math.PI - (angle - 2 * HALF_PI_TAIL) : angle, y);
    }

    /** atan a = atan c + atan((a - c) / (1 + ac)), for a c of 0, 1 / 2, 1, 3 / 2 or infinity. */
    private static double ofSlope(double a) {
        int word = highWord(a);
        double c = pick(word, 0.5, 1, 1.5, 0);
        boolean steep = word >= 0x40038000;
        double t = (steep ? -1 : a - c) / (steep ? a : 1 + c * a);
        double z = t * t;
        double w = z * z;
        double even = 1.62858201153657823623e-02;
        even = even * w + 4.97687799461593236017e-02;
        even = even * w + 6.66107313738753120669e-02;
        even = even * w + 9.09088713343650656196e-02;
        even = even * w + 1.42857142725034663711e-01;
        even = even * w + 3.33333333333329318027e-01;
        double odd = -3.65315727442169155270e-02;
        odd = odd * w - 5.83357013379057348645e-02;
        odd = odd * w - 7.69187620504482999495e-02;
        odd = odd * w - 1.11111104054623557880e-01;
        odd = odd * w - 1.99999999998764832476e-01;
        double head = pick(word, 0x1.dac670561bb4fp-2, HALF_PI_HEAD / 2, 0x1.f730bd281f69bp-1, HALF_PI_HEAD);
        double tail = pick(word, 0x1.a2b7f222f65e2p-56, HALF_PI_TAIL / 2, 0x1.007887af0cbbdp-56, HALF_PI_TAIL);
        return head - (t * (even * z + odd * w) - tail - t);
    }

    /** Chooses by the c of a slope with this high word. A c of 0 gives 0. */
    private static double pick(int word, double half, double one, double threeHalves, double infinite) {
        double chosen = word >= 0x3fdc0000 ? half : 0;
        chosen = word >= 0x3fe60000 ? one : chosen;
        chosen = word >= 0x3ff30000 ? threeHalves : chosen;
        return word >= 0x40038000 ? infinite : chosen;
    }
}
