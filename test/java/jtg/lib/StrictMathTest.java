package jtg.lib;

import static jtg.lib.Failures.same;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Random;

/** Holds the model of StrictMath to the JVM's bits. The argument multiplies the number of points. */
public final class StrictMathTest {
    private StrictMathTest() {}

    public static void main(String[] arguments) {
        int effort = arguments.length == 0 ? 1 : Integer.parseInt(arguments[0]);
        for (Transcendental function : Transcendental.values()) {
            if (!function.isInJdk()) {
                continue;
            }
            for (double[] xs : new double[][] {Samples.SPECIAL, Samples.HARD}) {
                for (double x : xs) {
                    for (double y : Samples.SPECIAL) {
                        compare(function, x, y);
                        compare(function, y, x);
                    }
                }
            }
            Random random = new Random(function.ordinal());
            for (int i = 0; i < 200_000 * effort; i++) {
                double x = Samples.any(random, false);
                // Now and then the whole range of exponents, subnormals included.
                x = i % 16 == 0 ? Math.scalb(x, random.nextInt(2100) - 1075) : x;
                compare(function, x, Samples.beside(random, function, x, false));
            }
        }
        for (int exponent = -30; exponent < 972; exponent++) {
            nearMultiplesOfHalfPi(exponent);
        }
        Failures.exit();
    }

    /**
     * The denominators of the continued fraction of 2^exponent / (pi / 2) give the arguments whose
     * reduction cancels the most digits.
     */
    private static void nearMultiplesOfHalfPi(int exponent) {
        BigInteger below = BigInteger.ONE.shiftLeft(200);
        BigInteger above = new BigDecimal(BigInteger.ONE.shiftLeft(200 + exponent))
                .divide(Exact.HALF_PI, 0, RoundingMode.DOWN).toBigInteger().mod(below);
        double previous = 0;
        for (double digits = 1; digits < 0x1p53 && above.signum() != 0; ) {
            for (Transcendental function :
                    new Transcendental[] {Transcendental.SIN, Transcendental.COS, Transcendental.TAN}) {
                double x = Math.scalb(digits, exponent);
                compare(function, x, 0);
                double jvm = function.ofJvm(x, 0);
                Failures.check(Math.abs(function.ofMath(x, 0) - jvm) <= Math.ulp(jvm),
                        "Math." + function.methodName() + " near a multiple of pi / 2", x);
            }
            BigInteger[] step = below.divideAndRemainder(above);
            below = above;
            above = step[1];
            double next = step[0].doubleValue() * digits + previous;
            previous = digits;
            digits = next;
        }
    }

    private static void compare(Transcendental function, double x, double y) {
        same(function.methodName(), function.ofStrictMath(x, y), function.ofJvm(x, y), x, y);
    }
}
