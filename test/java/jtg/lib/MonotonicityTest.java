package jtg.lib;

import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/**
 * Checks that Math's functions are semi-monotonic: on runs of neighbouring doubles across each
 * place where a reduction changes, around random points, and where the result next changes after
 * those. The argument multiplies the number of random points.
 */
public final class MonotonicityTest {
    private static final int RUN = 24;

    private MonotonicityTest() {}

    public static void main(String[] arguments) {
        int effort = arguments.length == 0 ? 1 : Integer.parseInt(arguments[0]);
        for (Transcendental function : Transcendental.values()) {
            if (!function.isMonotonic()) {
                continue;
            }
            Random random = new Random(function.ordinal());
            for (double seam : Samples.SEAMS) {
                acrossSeam(function, seam, random);
            }
            for (int k = -1074; k <= 1023; k++) {
                double root = Math.scalb(Math.sqrt(2), k);
                for (double seam : new double[] {Math.scalb(1.0, k), root, (k + 0.5) * Math.log(2)}) {
                    acrossSeam(function, seam, random);
                    acrossSeam(function, -seam, random);
                }
                along(function, SoftBits.shorten(root) - 1, 1, 0);
            }
            for (int i = 0; i < 4000 * effort; i++) {
                double x = Samples.any(random, false);
                double y = Samples.beside(random, function, x, false);
                along(function, x, y, 0);
                along(function, nextChange(t -> function.ofMath(t, y), x), y, 0);
                if (function.arity == 2) {
                    along(function, x, nextChange(t -> function.ofMath(x, t), y), 1);
                }
            }
        }
        // Every change of quadrant up to the large arguments, or a sample of them.
        for (int i = 1; i < SoftTrig.LARGE / (Math.PI / 4); i += i < 4000 || effort > 1 ? 1 : 997) {
            for (Transcendental function :
                    new Transcendental[] {Transcendental.SIN, Transcendental.COS, Transcendental.TAN}) {
                run(function, x -> function.ofMath(x, 0), x -> slope(function, x, 0, 0), i * (Math.PI / 4), 0, 4);
            }
        }
        // Here the steps of atan are smallest beside the error of its quotient.
        for (int i = 0; i < 20_000 * effort; i++) {
            along(Transcendental.ATAN, 2 - i * 0x1p-40, 0, 0);
        }
        powersAtTheirSeams(effort);
        Failures.exit();
    }

    /** Where a function is flat, it can turn back only at the rare places where it changes at all. */
    private static double nextChange(DoubleUnaryOperator function, double from) {
        double value = function.applyAsDouble(from);
        long bits = Double.doubleToRawLongBits(from);
        long step = 1;
        while (step < 1L << 54 && function.applyAsDouble(Double.longBitsToDouble(bits + step)) == value) {
            step *= 2;
        }
        for (step /= 2; step > 0; step /= 2) {
            bits += function.applyAsDouble(Double.longBitsToDouble(bits + step)) == value ? step : 0;
        }
        return Double.longBitsToDouble(bits);
    }

    private static void acrossSeam(Transcendental function, double seam, Random random) {
        double word = SoftBits.shorten(seam);
        double nextWord = SoftBits.ofHighWord(SoftBits.highWord(seam) + 1);
        for (double x : new double[] {seam, word, nextWord}) {
            along(function, x, function == Transcendental.ATAN2 ? 1 : Samples.beside(random, function, x, false), 0);
        }
    }

    /** Where k changes in e^(y ln x), with steps far below an ulp, and where y is 2. */
    private static void powersAtTheirSeams(int effort) {
        Random random = new Random(1);
        for (int i = 0; i < 20_000 * effort; i++) {
            double y = Math.scalb(2 * random.nextDouble() - 1, -random.nextInt(8));
            double exponent = (Math.rint(y * (2000 * random.nextDouble() - 1000)) + 0.5) * Math.log(2);
            double x = StrictMath.exp(exponent / y);
            // The division has rounded, so one Newton step finds the place.
            if (x > Double.MIN_NORMAL && x < Double.MAX_VALUE) {
                double power = StrictMath.pow(x, y);
                x *= 1 + (Math.sqrt(2) / Math.scalb(power, -Math.getExponent(power)) - 1) / y;
                run(Transcendental.POW, t -> SoftMath.pow(t, y), t -> y, x, y, Math.min(400, (int) (4 / Math.abs(y))));
            }
            along(Transcendental.POW, 2 * random.nextDouble(), 2, 1);
        }
    }

    private static void along(Transcendental function, double x, double y, int firstOperand) {
        if (firstOperand == 0) {
            run(function, t -> function.ofMath(t, y), t -> slope(function, t, y, 0), x, y, RUN);
        }
        if (function.arity == 2) {
            run(function, t -> function.ofMath(x, t), t -> slope(function, x, t, 1), y, x, RUN);
        }
    }

    /** Walks from so many doubles below {@code centre} to as many above it. */
    private static void run(Transcendental function, DoubleUnaryOperator value,
            DoubleUnaryOperator slope, double centre, double other, int reach) {
        double t = centre - reach * Math.ulp(centre);
        double last = value.applyAsDouble(t);
        for (int i = 0; i < 4 * reach && t < centre + reach * Math.ulp(centre); i++) {
            double before = t;
            t = Math.nextUp(t);
            double next = value.applyAsDouble(t);
            double direction = Math.signum(next - last);
            if (direction * slope.applyAsDouble(before) < 0 && direction * slope.applyAsDouble(t) < 0
                    && !jumps(function, before, t, last, next)) {
                Failures.fail(function.methodName(), " turns back from " + last + " to " + next, t, other);
            }
            last = next;
        }
    }

    /** Whether the true function may turn or leap between two arguments. */
    private static boolean jumps(Transcendental function, double from, double to, double last, double next) {
        return switch (function) {
            case SIN, COS -> to - from > 1;
            case TAN -> to - from > 1 || last > 0 && next < 0;
            case ATAN2, POW -> from == 0 || to == 0;
            default -> false;
        };
    }

    /** Returns a number with the sign of the derivative by one operand, or NaN if there is none. */
    private static double slope(Transcendental function, double x, double y, int operand) {
        return switch (function) {
            case SIN -> StrictMath.cos(x);
            case COS -> -StrictMath.sin(x);
            case ACOS -> -1;
            case ATAN2 -> operand == 0 ? y : -x;
            case HYPOT -> operand == 0 ? x : y;
            case POW -> operand == 1 ? x > 0 ? x - 1 : Double.NaN : x < 0 && y % 2 == 0 ? -y : y;
            default -> 1;
        };
    }
}
