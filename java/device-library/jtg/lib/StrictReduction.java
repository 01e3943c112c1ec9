package jtg.lib;

import static jtg.lib.SoftBits.highWord;

/**
 * Takes multiples of pi / 2 from an argument of {@link StrictTrig}. A more accurate remainder would
 * now and then give another result, so this keeps just the digits that fdlibm keeps.
 */
final class StrictReduction {
    /** pi / 2 in parts of 33 bits, each with the rounded sum of all that follow it. */
    private static final double PART_1 = 0x1.921fb544p+0;
    private static final double AFTER_1 = 0x1.0b4611a626331p-34;
    private static final double PART_2 = 0x1.0b4611a6p-34;
    private static final double AFTER_2 = 0x1.3198a2e037073p-69;
    private static final double PART_3 = 0x1.3198a2ep-69;
    private static final double AFTER_3 = 0x1.b839a252049c1p-104;

    /** Large arguments are reduced in digits of so many bits. */
    private static final int DIGIT = 24;
    private static final long DIGIT_MASK = (1 << DIGIT) - 1;
    /** No double is so near a multiple of pi / 2 that it needs more. */
    private static final int MAX_DIGITS = 10;
    static final double[] HALF_PI_DIGITS = {
        0x1.921fb4p0, 0x1.4442dp-24, 0x1.846988p-48, 0x1.8cc516p-72, 0x1.01b838p-96,
    };

    private StrictReduction() {}

    /** Returns the sine or tangent of x + quadrant * pi / 2, where x is not negative. */
    static double evaluate(double x, int quadrant, boolean tangent) {
        int word = highWord(x);
        if (x != x | word > 0x413921fb) {
            return tangent ? SoftMath.rareStrictTangent(x) : SoftMath.rareStrictSine(x, quadrant);
        }
        int n = word <= 0x3fe921fb ? 0 : (int) (x * (1 / SoftTrig.HALF_PI_HEAD) + 0.5);
        double head = x - n * PART_1;
        double excess = n * AFTER_1;

        // Each further part is taken only if so many digits have cancelled.
        boolean suspect = n >= 32 | word == highWord(n * SoftTrig.HALF_PI_HEAD);
        if (suspect & cancelled(x, head - excess) > 16) {
            double next = head - n * PART_2;
            excess = n * AFTER_2 - (head - next - n * PART_2);
            head = next;
            if (n > 1 & cancelled(x, head - excess) > 49) {
                next = head - n * PART_3;
                excess = n * AFTER_3 - (head - next - n * PART_3);
                head = next;
            }
        }
        double r = head - excess;
        return finish(r, head - r - excess, quadrant + n, n != 0, tangent);
    }

    private static int cancelled(double x, double rest) {
        return Math.getExponent(x) - Math.getExponent(rest);
    }

    /** The same from about 2^20 * pi / 2 on, by long multiplication with 2 / pi. */
    static double ofLarge(double x, int quadrant, boolean tangent) {
        if (!(x >= 0x1p20 & x < Double.POSITIVE_INFINITY)) {
            return Double.NaN;
        }
        // Earlier digits of 2 / pi than `skipped` add only whole turns.
        long m = SoftBits.significand(Double.doubleToRawLongBits(x));
        int unit = Math.getExponent(x) - (DIGIT - 1);
        int skipped = Math.max(0, (unit - 3) / DIGIT);
        int weight = unit - DIGIT * skipped;

        // Digit i of the product counts 2^(weight - DIGIT * i).
        int[] digits = new int[MAX_DIGITS];
        int last;
        int halves;
        int needed = 5;
        do {
            last = needed;
            long carry = 0;
            for (int i = last; i >= 0; i--) {
                if (i > 0) {
                    long window = SoftTrig.digitsFrom(64 + DIGIT * (skipped + i - 3));
                    long third = SoftTrig.digitsFrom(64 + DIGIT * (skipped + i - 1)) >>> 40;
                    carry += (m >> 29) * third + (m >> 5 & DIGIT_MASK) * (window >> 16 & DIGIT_MASK)
                            + (m << 19 & DIGIT_MASK) * (window >>> 40);
                }
                digits[i] = (int) (carry & DIGIT_MASK);
                carry >>= DIGIT;
            }
            long top = ((long) digits[0] << DIGIT | digits[1]) << DIGIT | digits[2];
            halves = (int) (top >> 2 * DIGIT - 1 - weight);
            needed = keepFraction(digits, last, weight, (halves & 1) != 0) + 4;
        } while (needed > last);

        // The fraction times pi / 2, in columns. Their sum is the head, and what it lost the tail.
        double[] columns = new double[MAX_DIGITS];
        double r = 0;
        for (int i = last; i >= 0; i--) {
            for (int j = 0; j <= Math.min(i, HALF_PI_DIGITS.length - 1); j++) {
                double digit = digits[i - j] * SoftBits.powerOfTwo(weight - DIGIT * (i - j));
                columns[i] += HALF_PI_DIGITS[j] * digit;
            }
            r += columns[i];
        }
        double tail = -r;
        for (int i = 0; i <= last; i++) {
            tail += columns[i];
        }
        return finish(SoftBits.flipSign(r, halves << 31), SoftBits.flipSign(tail, halves << 31),
                quadrant + (halves + 1 >> 1), true, tangent);
    }

    /**
     * Leaves the distance to the whole number below, or else above, and returns the place of its
     * first digit that is not zero.
     */
    private static int keepFraction(int[] digits, int last, int weight, boolean above) {
        int first = last;
        int borrow = 0;
        for (int i = last; i >= 0; i--) {
            int digit = above ? borrow - digits[i] : digits[i];
            borrow = digit >> DIGIT;
            int fractionBits = Math.max(0, Math.min(DIGIT * i - weight, DIGIT));
            digits[i] = digit & (1 << fractionBits) - 1;
            first = digits[i] != 0 ? i : first;
        }
        return first;
    }

    private static double finish(
            double r, double tail, int quadrant, boolean wasReduced, boolean tangent) {
        return tangent
                ? StrictTrig.tangent(r, tail, (quadrant & 1) != 0)
                : StrictTrig.sine(r, tail, quadrant, wasReduced);
    }
}
