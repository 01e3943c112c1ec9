package jtg.lib;

import static jtg.lib.SoftBits.flipSign;
import static jtg.lib.SoftBits.highWord;
import static jtg.lib.SoftBits.shorten;

/**
 * {@link StrictMath}'s sine, cosine and tangent. Its specification names the algorithms of fdlibm
 * 5.3, so in the Strict classes every constant, threshold and order of operations is part of the
 * result. Where a threshold is on the high word alone, it is written that way.
 */
final class StrictTrig {
    private StrictTrig() {}

    static double sin(double x) {
        return flipSign(StrictReduction.evaluate(Math.abs(x), 0, false), highWord(x));
    }

    static double cos(double x) {
        return StrictReduction.evaluate(Math.abs(x), 1, false);
    }

    static double tan(double x) {
        return flipSign(StrictReduction.evaluate(Math.abs(x), 0, true), highWord(x));
    }

    /** Returns the sine of quadrant * pi / 2 + r + tail. */
    static double sine(double r, double tail, int quadrant, boolean wasReduced) {
        double value = (quadrant & 1) != 0 ? smallCosine(r, tail) : smallSine(r, tail, wasReduced);
        return flipSign(value, quadrant << 30);
    }

    private static double smallSine(double r, double tail, boolean wasReduced) {
        double z = r * r;
        double cube = z * r;
        double sum = 1.58969099521155010221e-10;
        sum = sum * z - 2.50507602534068634195e-08;
        sum = sum * z + 2.75573137070700676789e-06;
        sum = sum * z - 1.98412698298579493134e-04;
        sum = sum * z + 8.33333333332248946124e-03;
        double sixth = 1.66666666666666324348e-01;
        double sine = wasReduced
                ? r - (z * (0.5 * tail - cube * sum) - tail + cube * sixth)
                : r + cube * (z * sum - sixth);
        return Math.abs(r) < 0x1p-27 ? r : sine;
    }

    private static double smallCosine(double r, double tail) {
        double z = r * r;
        double sum = -1.13596475577881948265e-11;
        sum = sum * z + 2.08757232129817482790e-09;
        sum = sum * z - 2.75573143513906633035e-07;
        sum = sum * z + 2.48015872894767294178e-05;
        sum = sum * z - 1.38888888888741095749e-03;
        sum = sum * z + 4.16666666666666019037e-02;

        // A short number near z / 2 is taken from both that and 1, without error.
        int word = highWord(Math.abs(r));
        double share = word < 0x3fd33333 ? 0 : word > 0x3fe90000 ? 0.28125 : shorten(Math.abs(r)) / 4;
        return 1 - share - (0.5 * z - share - (z * (z * sum) - r * tail));
    }

    /** Returns the tangent of r + tail, or of that plus pi / 2 if {@code odd}. */
    static double tangent(double r, double tail, boolean odd) {
        int sign = highWord(r);
        boolean mirrored = highWord(Math.abs(r)) >= 0x3fe59428;
        double t = r;
        double rest = tail;
        if (mirrored) {
            t = SoftTrig.HALF_PI_HEAD / 2 - Math.abs(r)
                    + (SoftTrig.HALF_PI_TAIL / 2 - flipSign(tail, sign));
            rest = 0;
        }
        boolean tiny = Math.abs(r) < 0x1p-28;
        if (!tiny) {
            rest = pastLinear(t, rest);
        }
        double tangent = t + rest;
        if (mirrored) {
            double one = odd ? -1 : 1;
            return flipSign(one - 2 * (t - (tangent * tangent / (tangent + one) - rest)), sign);
        }
        if (!odd) {
            return tiny ? r : tangent;
        }
        // -1 / (t + rest), from short heads whose product is exact.
        double inverse = -1 / tangent;
        double head = shorten(tangent);
        double inverseHead = shorten(inverse);
        return inverseHead + inverse * (1 + inverseHead * head + inverseHead * (rest - (head - t)));
    }

    /** Returns tan(t + tail) - t. Alternate terms of the polynomial are summed apart. */
    private static double pastLinear(double t, double tail) {
        double z = t * t;
        double w = z * z;
        double even = -1.85586374855275456654e-05;
        even = even * w + 7.81794442939557092300e-05;
        even = even * w + 5.88041240820264096874e-04;
        even = even * w + 3.59207910759131235356e-03;
        even = even * w + 2.18694882948595424599e-02;
        even = even * w + 1.33333333333201242699e-01;
        double odd = 2.59073051863633712884e-05;
        odd = odd * w + 7.14072491382608190305e-05;
        odd = odd * w + 2.46463134818469906812e-04;
        odd = odd * w + 1.45620945432529025516e-03;
        odd = odd * w + 8.86323982359930005737e-03;
        odd = odd * w + 5.39682539762260521377e-02;
        double cube = z * t;
        return tail + z * (cube * (even + z * odd) + tail) + 3.33333333333334091986e-01 * cube;
    }
}
