package jtg.lib;

import static jtg.lib.Exact.of;

import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Random;

/** Checks the software math library on the JVM. The argument multiplies the number of points. */
public final class SoftMathTest {
    private static final Random RANDOM = new Random(1);
    private static final double[] EDGES = {
        0, -0.0, 1, -1, 0.5, 1.5, -2.5, 3, 0.49999999999999994, 0.49999997f, 0x1p52 + 1, 0x1p23 + 1,
        Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE, Float.MIN_VALUE, Float.MIN_NORMAL,
        Float.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN,
    };
    private static int failures;

    private SoftMathTest() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        int effort = arguments.length == 0 ? 1 : Integer.parseInt(arguments[0]);
        constantsAreWhatTheySay();
        for (int i = 0; i < 200_000 * effort; i++) {
            doublesAreCorrectlyRounded(i);
            floatsAreCorrectlyRounded(i);
            roughEstimatesAreRepaired();
        }
        wholeResultsAreExact();
        for (Transcendental function : Transcendental.values()) {
            System.out.printf("%-6s float %.2f ulp, double %.2f ulp%n", function.methodName(),
                    worstError(function, true, 10_000 * effort),
                    worstError(function, false, 500 * effort));
        }
        System.exit(failures == 0 ? 0 : 1);
    }

    private static void constantsAreWhatTheySay() {
        sumsTo("ln 2", Exact.LN2, 96, SoftExp.LN2_HEAD, SoftExp.LN2_TAIL);
        sumsTo("log2 e", BigDecimal.ONE.divide(Exact.LN2, Exact.DIGITS), 106, SoftExp.LOG2_E_HEAD,
                SoftExp.LOG2_E_TAIL);
        sumsTo("log10 e", BigDecimal.ONE.divide(Exact.LN10, Exact.DIGITS), 106,
                SoftLog.LOG10_E_HEAD, SoftLog.LOG10_E_TAIL);
        sumsTo("pi / 2", Exact.HALF_PI, 106, SoftTrig.HALF_PI_HEAD, SoftTrig.HALF_PI_TAIL);
        sumsTo("pi / 2 in four", Exact.HALF_PI, 155, SoftTrig.HALF_PI_1, SoftTrig.HALF_PI_2,
                SoftTrig.HALF_PI_3, SoftTrig.HALF_PI_4);
        for (int k = 0; k <= 4; k++) {
            sumsTo("atan(" + k + " / 4)", Exact.atan2(of(k), of(4)), 106, SoftArc.QUARTER_HEADS[k],
                    SoftArc.QUARTER_TAILS[k]);
        }
        for (int word = 0; word < SoftTrig.TWO_OVER_PI.length; word++) {
            BigDecimal digits = Exact.TWO.pow(64 * word).divide(Exact.HALF_PI, 0, RoundingMode.DOWN);
            check(digits.longValue() == SoftTrig.TWO_OVER_PI[word], "word of 2 / pi", word);
        }
    }

    private static void sumsTo(String name, BigDecimal value, int bits, double... parts) {
        for (double part : parts) {
            value = value.subtract(of(part));
        }
        check(Math.abs(value.doubleValue()) < Math.scalb(1.0, -bits), name, parts);
    }

    private static void doublesAreCorrectlyRounded(int turn) {
        double a = anyDouble();
        double b = anyDouble();
        double c = turn % 3 == 0 ? Math.scalb(-a * b, RANDOM.nextInt(3) * (RANDOM.nextInt(121) - 60))
                : anyDouble();
        same("divide", SoftMath.divide(a, b), a / b, a, b);
        same("sqrt", SoftMath.sqrt(a), Math.sqrt(a), a);
        same("sqrt of a square", SoftMath.sqrt(a * a), Math.sqrt(a * a), a);
        same("fma", SoftMath.fma(a, b, c), Math.fma(a, b, c), a, b, c);
        same("fmod", SoftMath.fmod(a, b), a % b, a, b);
        same("remainder", SoftMath.remainder(a, b), Math.IEEEremainder(a, b), a, b);
        same("round", SoftMath.round(a), roundAway(a), a);
    }

    private static void floatsAreCorrectlyRounded(int turn) {
        float a = anyFloat();
        float b = anyFloat();
        float c = turn % 3 == 0 ? Math.scalb(-a * b, RANDOM.nextInt(3) * (RANDOM.nextInt(61) - 30))
                : anyFloat();
        same("float divide", SoftMath.divide(a, b), a / b, a, b);
        same("float sqrt", SoftMath.sqrt(a), (float) Math.sqrt(a), a);
        same("float fma", SoftMath.fma(a, b, c), Math.fma(a, b, c), a, b, c);
        same("float fmod", SoftMath.fmod(a, b), a % b, a, b);
        same("float remainder", SoftMath.remainder(a, b), (float) Math.IEEEremainder(a, b), a, b);
        same("float round", SoftMath.round(a), roundAway(a), a);
    }

    /** The JVM's estimates are perfect, so this spoils them as a device might, by 8 float ulp. */
    private static void roughEstimatesAreRepaired() {
        double skew = 1 + (2 * RANDOM.nextDouble() - 1) * 0x1p-21;
        long b = digits(53);
        long a = digits(53);
        a = a < b ? 2 * a : a;
        check(SoftDouble.quotient(a, b, skew / b) == quotient(a, b, 53), "quotient", a, b);
        check(SoftDouble.root(a, skew * Math.sqrt(a * 0x1p54)) == root(a, 54), "root", a);
        int y = (int) digits(24);
        int x = (int) digits(24);
        x = x < y ? 2 * x : x;
        check(SoftFloat.quotient(x, y, (float) (skew / y)) == quotient(x, y, 24), "quotient", x, y);
        check(SoftFloat.root(x, (float) (skew * Math.sqrt(x * 0x1p25))) == root(x, 25), "root", x);
    }

    /** Java promises these. */
    private static void wholeResultsAreExact() {
        for (int base = -30; base <= 30; base++) {
            long power = 1;
            for (int n = 0; n < 60 && Math.abs(power) < 1L << 53; n++, power *= base) {
                same("pow", SoftMath.pow((double) base, n), power, base, n);
            }
            same("cbrt", SoftMath.cbrt((double) base * base * base), base, base);
            same("hypot", SoftMath.hypot(3.0 * base, 4.0 * base), 5 * Math.abs(base), base);
        }
        for (int n = 0; n <= 22; n++) {
            same("log10", SoftMath.log10(Double.parseDouble("1e" + n)), n, n);
        }
        for (int n = -1074; n <= 1023; n++) {
            same("log2", SoftMath.log2(Math.scalb(1.0, n)), n, n);
            same("exp2", SoftMath.exp2((double) n), Math.scalb(1.0, n), n);
        }
    }

    private static double worstError(Transcendental function, boolean single, int count)
            throws ReflectiveOperationException {
        Class<?>[] types = new Class<?>[function.arity];
        Arrays.fill(types, single ? float.class : double.class);
        Method method = SoftMath.class.getMethod(function.methodName(), types);
        double worst = 0;
        for (Transcendental.Point point : function.points(single, count)) {
            double x = point.x();
            double y = point.y();
            Object[] operands = single ? new Object[] {(float) x, (float) y} : new Object[] {x, y};
            Object result = method.invoke(null, Arrays.copyOf(operands, function.arity));
            double actual = ((Number) result).doubleValue();
            // Here C and Java differ, and the compiler adds Java's rule.
            boolean oneInC = function == Transcendental.POW
                    && (x == 1 || x == -1 && Double.isInfinite(y));
            double nearest = oneInC ? 1 : point.nearest();
            if (!Double.isFinite(nearest) || nearest == 0) {
                same(method.toString(), actual, nearest, x, y);
                continue;
            }
            double ulp = single ? Math.ulp((float) nearest) : Math.ulp(nearest);
            double error = Math.abs((actual - nearest) / ulp - point.offset());
            check(error <= function.bound, method + " is off by " + error + " ulp", x, y);
            worst = Math.max(worst, error);
        }
        return worst;
    }

    private static long quotient(long a, long b, int shift) {
        BigInteger[] result =
                BigInteger.valueOf(a).shiftLeft(shift).divideAndRemainder(BigInteger.valueOf(b));
        return result[0].longValue() << 1 | result[1].signum();
    }

    private static long root(long m, int shift) {
        return BigInteger.valueOf(m).shiftLeft(shift).sqrt().longValue();
    }

    private static double roundAway(double x) {
        return Math.abs(x) < 0x1p52 ? Math.copySign(Math.round(Math.abs(x)), x) : x;
    }

    /** Returns so many bits, often ending in a run of zeros or ones, which is what makes ties. */
    private static long digits(int count) {
        long bits = RANDOM.nextLong() >>> -count | 1L << (count - 1);
        long run = (1L << RANDOM.nextInt(count)) - 1;
        return switch (RANDOM.nextInt(3)) {
            case 0 -> bits & ~run;
            case 1 -> bits | run;
            default -> bits;
        };
    }

    private static double anyDouble() {
        return any(53, 1080);
    }

    private static float anyFloat() {
        return (float) any(24, 152);
    }

    private static double any(int count, int range) {
        int kind = RANDOM.nextInt(8);
        int spread = kind < 4 ? range : 8;
        double size = Math.scalb((double) digits(count), RANDOM.nextInt(2 * spread) - spread - count);
        return kind == 0 ? EDGES[RANDOM.nextInt(EDGES.length)] : RANDOM.nextBoolean() ? size : -size;
    }

    private static void same(String what, double actual, double expected, double... operands) {
        if (Double.compare(actual, expected) != 0) {
            check(false, what + ": expected " + expected + ", found " + actual, operands);
        }
    }

    private static void check(boolean holds, String what, double... operands) {
        if (!holds && ++failures <= 30) {
            System.out.println("FAILED " + what + " at " + Arrays.toString(operands));
        }
    }
}
