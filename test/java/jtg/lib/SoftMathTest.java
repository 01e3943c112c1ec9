package jtg.lib;

import static jtg.lib.Exact.of;
import static jtg.lib.Failures.check;
import static jtg.lib.Failures.same;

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

    private SoftMathTest() {}

    public static void main(String[] arguments) {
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
        Failures.exit();
    }

    private static void constantsAreWhatTheySay() {
        sumsTo("ln 2", Exact.LN2, 106, SoftExp.LN2_HEAD, SoftExp.LN2_TAIL);
        sumsTo("log2 e", BigDecimal.ONE.divide(Exact.LN2, Exact.DIGITS), 106, SoftExp.LOG2_E_HEAD,
                SoftExp.LOG2_E_TAIL);
        sumsTo("log10 e", BigDecimal.ONE.divide(Exact.LN10, Exact.DIGITS), 106,
                SoftLog.LOG10_E_HEAD, SoftLog.LOG10_E_TAIL);
        sumsTo("pi / 2", Exact.HALF_PI, 106, SoftTrig.HALF_PI_HEAD, SoftTrig.HALF_PI_TAIL);
        sumsTo("pi / 2 in three", Exact.HALF_PI, 138, SoftTrig.HALF_PI_HEAD, SoftTrig.HALF_PI_2,
                SoftTrig.HALF_PI_3);
        sumsTo("pi / 2 in floats", Exact.HALF_PI, 73, SingleTrig.HALF_PI_1, SingleTrig.HALF_PI_2,
                SingleTrig.HALF_PI_3);
        sumsTo("pi / 2 in digits", Exact.HALF_PI, 119, StrictReduction.HALF_PI_DIGITS);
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
        if (isModerate(400, a, b, c)) {
            check(SoftMath.moderateFma(a, b, c) == Math.fma(a, b, c), "moderate fma", a, b, c);
        }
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
        if (isModerate(35, a, b, c)) {
            check(SoftMath.moderateFma(a, b, c) == Math.fma(a, b, c), "moderate float fma", a, b, c);
        }
        same("float fmod", SoftMath.fmod(a, b), a % b, a, b);
        same("float remainder", SoftMath.remainder(a, b), (float) Math.IEEEremainder(a, b), a, b);
        same("float round", SoftMath.round(a), roundAway(a), a);
    }

    private static boolean isModerate(int exponent, double... operands) {
        return Arrays.stream(operands).allMatch(x -> x == 0 || Math.abs(Math.getExponent(x)) < exponent);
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
        for (int base = -3000; base <= 3000; base++) {
            // Each power whose odd part fits, up to the largest double.
            BigInteger power = BigInteger.ONE;
            for (int n = 0; n < 1024 && power.bitLength() <= 1023
                    && power.abs().bitLength() - power.getLowestSetBit() <= 53; n++) {
                same("pow", SoftMath.pow((double) base, n), power.doubleValue(), base, n);
                if (power.floatValue() == power.doubleValue()) {
                    same("pow of floats", SoftMath.pow((float) base, n), power.doubleValue(), base, n);
                }
                power = power.multiply(BigInteger.valueOf(base));
            }
            same("cbrt", SoftMath.cbrt((double) base * base * base), base, base);
            same("hypot", SoftMath.hypot(3.0 * base, 4.0 * base), 5 * Math.abs(base), base);
        }
        for (int i = 0; i < 100_000; i++) {
            long base = 2 + RANDOM.nextInt(200_000);
            same("cube", SoftMath.pow((double) base, 3), base * base * base, base);
            double x = anyDouble();
            same("first power", SoftMath.pow(x, 1), x, x);
            check(!(Math.abs(SoftMath.tanh(x)) > 1), "tanh is at most 1", x);
            double large = 19.07 + 3 * RANDOM.nextDouble();
            same("tanh at its limit", SoftMath.tanh(-large), -1, large);
            same("expm1 at its limit", SoftMath.expm1(-2 * large + 0.7), -1, large);
        }
        for (int n = 0; n <= 22; n++) {
            same("log10", SoftMath.log10(Double.parseDouble("1e" + n)), n, n);
        }
        for (int n = -1074; n <= 1023; n++) {
            same("log2", SoftMath.log2(Math.scalb(1.0, n)), n, n);
            same("exp2", SoftMath.exp2((double) n), Math.scalb(1.0, n), n);
        }
    }

    private static double worstError(Transcendental function, boolean single, int count) {
        String name = function.methodName() + (single ? " of floats" : "");
        double worst = 0;
        for (Transcendental.Point point : function.points(single, count)) {
            double x = point.x();
            double y = point.y();
            double actual = single ? function.ofFloats(x, y) : function.ofMath(x, y);
            double nearest = point.nearest();
            if (!Double.isFinite(nearest) || nearest == 0) {
                same(name, actual, nearest, x, y);
                continue;
            }
            double ulp = single ? Math.ulp((float) nearest) : Math.ulp(nearest);
            double error = Math.abs((actual - nearest) / ulp - point.offset());
            if (!(error < function.bound(single))) {
                Failures.fail(name, " is off by " + error + " ulp", x, y);
            }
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
}
