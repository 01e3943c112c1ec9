package jtg.lib;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;

/** Where to try a math function. */
final class Samples {
    static final double[] SPECIAL = bothSigns(
            0, 0.5, 1, 2, 3, Double.POSITIVE_INFINITY, Double.NaN, Double.MIN_VALUE, Float.MIN_VALUE,
            Float.MAX_VALUE, Double.MAX_VALUE);

    /** Ends of ranges, and the doubles and floats that are nearest to multiples of pi / 2. */
    static final double[] HARD = bothSigns(
            1e300, 1e22, 0x1.6ac5b262ca1ffp+849, 0x1.6c6cbc45dc8dep+5, 0x1.f37c8ap+95, 0x1p20, 0x1p-27,
            0x1p-54, 0x1p53, 88.72, 89.41, 87.33, 103.9, 127.99, 149, 708.3, 709.78, 710.47, 745.1,
            1023.99, 1074, Double.MIN_NORMAL, Float.MIN_NORMAL, 1 - 0x1p-53, 1 + 0x1p-52, 1 - 0x1p-24);

    /** Where some function changes its method, apart from powers of two and multiples of a period. */
    static final double[] SEAMS = bothSigns(
            0.3, 0.4375, 0.6744, 0.6875, 0.78125, 0.975, 1.1875, 2.4375, 20, 22, 40, 708, 750,
            Math.sqrt(2) - 1, 1 - Math.sqrt(0.5), Math.sqrt(1.5), Math.sqrt(2), Math.sqrt(3), 1.38, 1.42,
            0x1.59428p-1, 0x1.2bec4p-2, 0x1.a827ap-2, 0x1.6147ap0, 0x1.6b852p0, 0x1.921fcp20,
            0x1.62e42fefa39efp9, 0x1.633ce8fb9f87dp9, 0x1.74910d52d3051p9, 56 * Math.log(2));

    private Samples() {}

    static double any(Random random, boolean single) {
        double unit = 2 * random.nextDouble() - 1;
        return switch (random.nextInt(12)) {
            case 0 -> single
                    ? Float.intBitsToFloat(random.nextInt())
                    : Double.longBitsToDouble(random.nextLong());
            case 1 -> Math.scalb(unit, random.nextInt(130) - 60);
            case 2 -> near(random, Math.copySign(1, unit));
            case 3 -> near(random, random.nextInt(1 << random.nextInt(27)) * Math.copySign(Math.PI / 4, unit));
            case 4 -> near(random, random.nextInt(1 << random.nextInt(13)) * Math.copySign(Math.log(2) / 2, unit));
            case 5 -> near(random, Math.scalb(Math.signum(unit), random.nextInt(130) - 60));
            case 6 -> near(random, SEAMS[random.nextInt(SEAMS.length)]);
            case 7 -> unit * (single ? 105 : 750);
            case 8, 9 -> unit * 8;
            default -> unit;
        };
    }

    /** A second operand that often makes for an interesting result. */
    static double beside(Random random, Transcendental function, double x, boolean single) {
        int kind = random.nextInt(4);
        if (kind == 0) {
            return any(random, single);
        }
        double unit = 2 * random.nextDouble() - 1;
        if (function != Transcendental.POW) {
            return Math.scalb(x * unit, kind == 1 ? random.nextInt(140) - 70 : 1);
        }
        double y = kind == 1 ? 4 * unit : unit * (single ? 105 : 750) / Math.log(Math.abs(x));
        return x < 0 ? Math.rint(y) : y;
    }

    /** Many thresholds look at the high word alone, so the distance is of any size. */
    private static double near(Random random, double x) {
        long distance = random.nextLong() >> 14 + random.nextInt(50);
        return x == 0 ? x : Double.longBitsToDouble(Double.doubleToRawLongBits(x) + distance);
    }

    private static double[] bothSigns(double... magnitudes) {
        return Arrays.stream(magnitudes).flatMap(x -> DoubleStream.of(x, -x)).toArray();
    }
}
