package jtg.lib;

import static java.math.BigDecimal.ONE;
import static jtg.lib.Exact.DIGITS;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import jtg.api.GPU;

/** Each function that has an error bound: the bounds, the true values and where to look. */
public enum Transcendental {
    SIN(1, 4, StrictMath::sin, Exact::sin),
    COS(1, 4, StrictMath::cos, Exact::cos),
    TAN(1, 5, StrictMath::tan, x -> Exact.sin(x).divide(Exact.cos(x), DIGITS)),
    ASIN(1, 4, StrictMath::asin, x -> Exact.atan2(x, Exact.sqrt(ONE.subtract(x.pow(2))))),
    ACOS(1, 4, StrictMath::acos, x -> Exact.atan2(Exact.sqrt(ONE.subtract(x.pow(2))), x)),
    ATAN(1, 5, StrictMath::atan, x -> Exact.atan2(x, ONE)),
    ATAN2(2, 6, StrictMath::atan2, Exact::atan2),
    SINH(2.5, 4, StrictMath::sinh, Exact::sinh),
    COSH(2.5, 4, StrictMath::cosh, Exact::cosh),
    TANH(2.5, 5, StrictMath::tanh, Exact::tanh),
    EXP(1, 3, StrictMath::exp, Exact::exp),
    EXP2(1, 3, x -> StrictMath.pow(2, x), x -> Exact.exp(x.multiply(Exact.LN2))),
    EXPM1(1, 3, StrictMath::expm1, x -> Exact.expm1(x.max(Exact.of(-100)))),
    LOG(1, 3, StrictMath::log, Exact::log),
    LOG2(1, 3, x -> StrictMath.log(x) / StrictMath.log(2), x -> Exact.log(x).divide(Exact.LN2, DIGITS)),
    LOG10(1, 3, StrictMath::log10, x -> Exact.log(x).divide(Exact.LN10, DIGITS)),
    LOG1P(1, 2, StrictMath::log1p, Exact::log1p),
    POW(1, 16, StrictMath::pow, Exact::pow),
    CBRT(1, 2, StrictMath::cbrt, Exact::cbrt),
    HYPOT(1, 4, StrictMath::hypot, (x, y) -> Exact.sqrt(x.pow(2).add(y.pow(2))));

    /** The true value at a point is {@code nearest} plus {@code offset} of its ulps. */
    public record Point(double x, double y, double nearest, double offset) {}

    /** In ulps: Math's bound for a double, and that of OpenCL's full profile for a float. */
    private final double doubleBound;
    private final double floatBound;
    public final int arity;
    private final DoubleBinaryOperator jdk;
    private final BinaryOperator<BigDecimal> exact;
    private final MethodHandle ofFloats;
    private final MethodHandle ofMath;
    private final MethodHandle ofStrictMath;

    Transcendental(
            double doubleBound, double floatBound, DoubleUnaryOperator jdk, UnaryOperator<BigDecimal> exact) {
        this(doubleBound, floatBound, 1, (x, y) -> jdk.applyAsDouble(x), (x, y) -> exact.apply(x));
    }

    Transcendental(
            double doubleBound, double floatBound, DoubleBinaryOperator jdk, BinaryOperator<BigDecimal> exact) {
        this(doubleBound, floatBound, 2, jdk, exact);
    }

    Transcendental(double doubleBound, double floatBound, int arity, DoubleBinaryOperator jdk,
            BinaryOperator<BigDecimal> exact) {
        this.doubleBound = doubleBound;
        this.floatBound = floatBound;
        this.arity = arity;
        this.jdk = jdk;
        this.exact = exact;
        ofFloats = find(GPU.class, float.class);
        ofMath = find(isInJdk() ? jtg.model.java.lang.Math.class : GPU.class, double.class);
        ofStrictMath = isInJdk() ? find(jtg.model.java.lang.StrictMath.class, double.class) : null;
    }

    public String methodName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public double bound(boolean single) {
        return single ? floatBound : doubleBound;
    }

    public boolean isInJdk() {
        return !name().matches("EXP2|LOG2");
    }

    /** Whether Math's model is other code than StrictMath's. */
    public boolean hasStrictForm() {
        return Arrays.stream(jtg.model.java.lang.StrictMath.class.getDeclaredMethods())
                .anyMatch(method -> method.getName().equals(methodName()));
    }

    /** Whether Math promises that. */
    boolean isMonotonic() {
        return isInJdk() && !name().matches("SINH|COSH|TANH|CBRT");
    }

    /** What the JVM's own StrictMath gives. */
    public double ofJvm(double x, double y) {
        return jdk.applyAsDouble(x, y);
    }

    /** What a kernel gets from GPU for floats, from Math, and from StrictMath. */
    public double ofFloats(double x, double y) {
        return call(ofFloats, x, y);
    }

    public double ofMath(double x, double y) {
        return call(ofMath, x, y);
    }

    double ofStrictMath(double x, double y) {
        return call(ofStrictMath, x, y);
    }

    /** Returns special values, hard cases and random points, the same on every run. */
    public List<Point> points(boolean single, int randomCount) {
        List<Point> points = new ArrayList<>();
        for (double x : Samples.SPECIAL) {
            for (double y : arity == 2 ? Samples.SPECIAL : new double[] {0}) {
                points.add(at(x, y, single));
            }
        }
        for (double x : Samples.HARD) {
            points.add(at(x, 3 * (arity - 1), single));
        }
        Random random = new Random(ordinal());
        for (int i = 0; i < randomCount; i++) {
            double x = Samples.any(random, single);
            points.add(at(x, arity == 2 ? Samples.beside(random, this, x, single) : 0, single));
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

    /** Returns the method of this name, as a function of two doubles. */
    private MethodHandle find(Class<?> owner, Class<?> type) {
        try {
            MethodHandle method = MethodHandles.publicLookup().findStatic(
                    owner, methodName(), MethodType.methodType(type, Collections.nCopies(arity, type)));
            return MethodHandles.explicitCastArguments(
                    arity == 2 ? method : MethodHandles.dropArguments(method, 1, type),
                    MethodType.methodType(double.class, double.class, double.class));
        } catch (ReflectiveOperationException missing) {
            throw new IllegalStateException(missing);
        }
    }

    private static double call(MethodHandle method, double x, double y) {
        try {
            return (double) method.invokeExact(x, y);
        } catch (Throwable thrown) {
            throw new IllegalStateException("at " + x + ", " + y, thrown);
        }
    }
}
