package jtg.lib;

import static java.math.BigDecimal.ONE;
import static jtg.lib.Exact.DIGITS;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;

/** Each function that has an error bound: the bound, the true values and where to look. */
public enum Transcendental {
    SIN(4, StrictMath::sin, Exact::sin),
    COS(4, StrictMath::cos, Exact::cos),
    TAN(5, StrictMath::tan, x -> Exact.sin(x).divide(Exact.cos(x), DIGITS)),
    ASIN(4, StrictMath::asin, x -> Exact.atan2(x, Exact.sqrt(ONE.subtract(x.pow(2))))),
    ACOS(4, StrictMath::acos, x -> Exact.atan2(Exact.sqrt(ONE.subtract(x.pow(2))), x)),
    ATAN(5, StrictMath::atan, x -> Exact.atan2(x, ONE)),
    ATAN2(6, StrictMath::atan2, Exact::atan2),
    SINH(4, StrictMath::sinh, Exact::sinh),
    COSH(4, StrictMath::cosh, Exact::cosh),
    TANH(5, StrictMath::tanh, Exact::tanh),
    EXP(3, StrictMath::exp, Exact::exp),
    EXP2(3, x -> StrictMath.pow(2, x), x -> Exact.exp(x.multiply(Exact.LN2))),
    EXPM1(3, StrictMath::expm1, x -> Exact.expm1(x.max(Exact.of(-100)))),
    LOG(3, StrictMath::log, Exact::log),
    LOG2(3, x -> StrictMath.log(x) / StrictMath.log(2), x -> Exact.log(x).divide(Exact.LN2, DIGITS)),
    LOG10(3, StrictMath::log10, x -> Exact.log(x).divide(Exact.LN10, DIGITS)),
    LOG1P(2, StrictMath::log1p, Exact::log1p),
    POW(16, StrictMath::pow, Exact::pow),
    CBRT(2, StrictMath::cbrt, Exact::cbrt),
    HYPOT(4, StrictMath::hypot, (x, y) -> Exact.sqrt(x.pow(2).add(y.pow(2))));

    /** The true value at a point is {@code nearest} plus {@code offset} of its ulps. */
    public record Point(double x, double y, double nearest, double offset) {}

    private static final double[] SPECIAL = {
        0, 0.5, 1, 2, 3, Double.POSITIVE_INFINITY, Double.NaN, Double.MIN_VALUE, Float.MIN_VALUE,
        Float.MAX_VALUE, Double.MAX_VALUE,
    };

    /** Edges of ranges, and the doubles and floats that are nearest to multiples of pi / 2. */
    private static final double[] HARD = {
        1e300, 1e22, 0x1.6ac5b262ca1ffp+849, 0x1.6c6cbc45dc8dep+5, 0x1.f37c8ap+95, 0x1p20, 0x1p-27,
        0x1p-54, 0x1p53, 88.72, 89.41, 87.33, 103.9, 127.99, 149, 708.3, 709.78, 710.47, 745.1,
        1023.99, 1074, Double.MIN_NORMAL, Float.MIN_NORMAL, 1 - 0x1p-53, 1 + 0x1p-52, 1 - 0x1p-24,
    };

    /** OpenCL's full-profile bound, in ulps. */
    public final int bound;
    public final int arity;
    private final DoubleBinaryOperator jdk;
    private final BinaryOperator<BigDecimal> exact;

    Transcendental(int bound, DoubleUnaryOperator jdk, UnaryOperator<BigDecimal> exact) {
        this(bound, 1, (x, y) -> jdk.applyAsDouble(x), (x, y) -> exact.apply(x));
    }

    Transcendental(int bound, DoubleBinaryOperator jdk, BinaryOperator<BigDecimal> exact) {
        this(bound, 2, jdk, exact);
    }

    Transcendental(
            int bound, int arity, DoubleBinaryOperator jdk, BinaryOperator<BigDecimal> exact) {
        this.bound = bound;
        this.arity = arity;
        this.jdk = jdk;
        this.exact = exact;
    }

    public String methodName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns special values, hard cases and random points, the same on every run. */
    public List<Point> points(boolean single, int randomCount) {
        List<Point> points = new ArrayList<>();
        for (double x : bothSigns(SPECIAL)) {
            for (double y : arity == 2 ? bothSigns(SPECIAL) : List.of(0.0)) {
                points.add(at(x, y, single));
            }
        }
        for (double x : bothSigns(HARD)) {
            points.add(at(x, 3 * (arity - 1), single));
        }
        Random random = new Random(ordinal());
        for (int i = 0; i < randomCount; i++) {
            double x = sample(random, single);
            double y = arity == 2 ? sample(random, single) : 0;
            if (this == POW && i % 4 != 0) {
                // Aim at the whole range of finite results.
                y = (2 * random.nextDouble() - 1) * (single ? 90 : 710) / Math.log(Math.abs(x));
                y = x < 0 ? Math.rint(y) : y;
            }
            points.add(at(x, y, single));
        }
        return points;
    }

    private Point at(double x, double y, boolean single) {
        if (single) {
            double value = jdk.applyAsDouble((float) x, (float) y);
            float nearest = (float) value;
            double offset = Float.isFinite(nearest) ? (value - nearest) / Math.ulp(nearest) : 0;
            return new Point((float) x, (float) y, nearest, offset);
        }
        double nearest = jdk.applyAsDouble(x, y);
        if (!Double.isFinite(x) || !Double.isFinite(y) || !Double.isFinite(nearest) || nearest == 0
                || x == 0) {
            return new Point(x, y, nearest, 0);
        }
        BigDecimal value = exact.apply(Exact.of(x), Exact.of(y));
        nearest = value.doubleValue();
        BigDecimal offset = value.subtract(Exact.of(nearest));
        return new Point(
                x, y, nearest, offset.divide(Exact.of(Math.ulp(nearest)), DIGITS).doubleValue());
    }

    private static double sample(Random random, boolean single) {
        double unit = 2 * random.nextDouble() - 1;
        return switch (random.nextInt(8)) {
            case 0 -> single
                    ? Float.intBitsToFloat(random.nextInt())
                    : Double.longBitsToDouble(random.nextLong());
            case 1 -> Math.scalb(unit, random.nextInt(120) - 60);
            case 2 -> Math.copySign(1 + Math.scalb(unit, -random.nextInt(single ? 24 : 53)), unit);
            case 3 -> random.nextInt(1 << random.nextInt(24)) * (Math.PI / 2);
            case 4 -> unit * (single ? 105 : 750);
            case 5 -> unit * 8;
            default -> unit;
        };
    }

    private static List<Double> bothSigns(double[] magnitudes) {
        List<Double> values = new ArrayList<>();
        for (double magnitude : magnitudes) {
            values.add(magnitude);
            values.add(Math.copySign(magnitude, -1));
        }
        return values;
    }
}
