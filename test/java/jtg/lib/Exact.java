package jtg.lib;

import static java.math.BigDecimal.ONE;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Elementary functions to about 25 digits or better, by Taylor series. Each inverse function is one
 * Newton step from the JDK's answer, which doubles that answer's digits.
 */
public final class Exact {
    static final MathContext DIGITS = new MathContext(45);
    /** Enough to reduce the largest double by multiples of pi / 2. */
    static final MathContext MANY_DIGITS = new MathContext(420);
    static final BigDecimal TWO = BigDecimal.valueOf(2);

    /** Machin's formula. */
    static final BigDecimal HALF_PI =
            arcCotangent(5).multiply(of(8)).subtract(arcCotangent(239).multiply(TWO), MANY_DIGITS);
    static final BigDecimal LN2 = refineLog(TWO, log(TWO));
    static final BigDecimal LN10 = refineLog(BigDecimal.TEN, log(BigDecimal.TEN));

    private Exact() {}

    static BigDecimal of(double x) {
        return new BigDecimal(x);
    }

    static BigDecimal exp(BigDecimal x) {
        int halvings = Math.max(0, Math.getExponent(x.doubleValue()) + 3);
        BigDecimal small = x.divide(TWO.pow(halvings), DIGITS);
        return series(small, small, 1, 1).add(ONE, DIGITS).pow(1 << halvings, DIGITS);
    }

    static BigDecimal expm1(BigDecimal x) {
        BigDecimal rounded = x.round(DIGITS);
        return x.abs().compareTo(ONE) < 0
                ? series(rounded, rounded, 1, 1)
                : exp(x).subtract(ONE, DIGITS);
    }

    static BigDecimal log(BigDecimal x) {
        return refineLog(x, of(StrictMath.log(x.doubleValue())));
    }

    static BigDecimal log1p(BigDecimal x) {
        BigDecimal guess = of(StrictMath.log1p(x.doubleValue()));
        return guess.add(x.subtract(expm1(guess)).divide(x.add(ONE), DIGITS), DIGITS);
    }

    static BigDecimal pow(BigDecimal x, BigDecimal y) {
        BigDecimal size = exp(log(x.abs()).multiply(y, DIGITS));
        return x.signum() < 0 && y.toBigInteger().testBit(0) ? size.negate() : size;
    }

    static BigDecimal sinh(BigDecimal x) {
        return expm1(x).subtract(expm1(x.negate()), DIGITS).divide(TWO, DIGITS);
    }

    static BigDecimal cosh(BigDecimal x) {
        return exp(x).add(exp(x.negate()), DIGITS).divide(TWO, DIGITS);
    }

    static BigDecimal tanh(BigDecimal x) {
        BigDecimal grown = expm1(x.min(of(100)).max(of(-100)).multiply(TWO));
        return grown.divide(grown.add(TWO, DIGITS), DIGITS);
    }

    static BigDecimal sin(BigDecimal x) {
        return sine(x, 0);
    }

    static BigDecimal cos(BigDecimal x) {
        return sine(x, 1);
    }

    static BigDecimal atan2(BigDecimal y, BigDecimal x) {
        BigDecimal guess = of(StrictMath.atan2(y.doubleValue(), x.doubleValue()));
        BigDecimal sin = sin(guess);
        BigDecimal cos = cos(guess);
        BigDecimal across = y.multiply(cos).subtract(x.multiply(sin), DIGITS);
        BigDecimal along = x.multiply(cos).add(y.multiply(sin), DIGITS);
        return guess.add(across.divide(along, DIGITS), DIGITS);
    }

    static BigDecimal sqrt(BigDecimal x) {
        return x.round(DIGITS).sqrt(DIGITS);
    }

    static BigDecimal cbrt(BigDecimal x) {
        BigDecimal guess = of(StrictMath.cbrt(x.doubleValue())).round(DIGITS);
        return guess.multiply(TWO).add(x.divide(guess.pow(2), DIGITS)).divide(of(3), DIGITS);
    }

    private static BigDecimal refineLog(BigDecimal x, BigDecimal guess) {
        return guess.add(x.divide(exp(guess), DIGITS).subtract(ONE), DIGITS);
    }

    private static BigDecimal sine(BigDecimal x, int quarterTurns) {
        BigDecimal turns = x.divide(HALF_PI, 0, RoundingMode.HALF_EVEN);
        BigDecimal r = x.subtract(turns.multiply(HALF_PI), DIGITS);
        int quadrant = turns.toBigInteger().intValue() + quarterTurns;
        BigDecimal ratio = r.multiply(r, DIGITS).negate();
        BigDecimal value = (quadrant & 1) == 0 ? series(r, ratio, 1, 2) : series(ONE, ratio, 0, 2);
        return (quadrant & 2) == 0 ? value : value.negate();
    }

    /** Sums terms that each gain {@code ratio} above and {@code step} factors of n! below. */
    private static BigDecimal series(BigDecimal term, BigDecimal ratio, int n, int step) {
        BigDecimal negligible = term.abs().scaleByPowerOfTen(-DIGITS.getPrecision());
        BigDecimal sum = BigDecimal.ZERO;
        for (; term.abs().compareTo(negligible) > 0; n += step) {
            sum = sum.add(term, DIGITS);
            int factors = step == 1 ? n + 1 : (n + 1) * (n + 2);
            term = term.multiply(ratio).divide(BigDecimal.valueOf(factors), DIGITS);
        }
        return sum;
    }

    private static BigDecimal arcCotangent(int x) {
        BigDecimal sum = BigDecimal.ZERO;
        for (int n = 1; n * Math.log10(x) < MANY_DIGITS.getPrecision(); n += 2) {
            BigDecimal divisor = of(x).pow(n).multiply(of(n % 4 == 1 ? n : -n));
            sum = sum.add(ONE.divide(divisor, MANY_DIGITS));
        }
        return sum;
    }
}
