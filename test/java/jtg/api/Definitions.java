package jtg.api;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;

/** What the integer builtins, the conversions and the vector operators mean, for one lane. */
final class Definitions {
    private Definitions() {}

    /** Returns something that prints as the result should, or null for a builtin it does not define. */
    static Object of(String name, Class<?> result, Object[] operands) {
        if (name.startsWith("as_") || name.equals("nan")) {
            return null;
        }
        if (name.contains("loat16")) {
            int fraction = name.toLowerCase(Locale.ROOT).contains("bfloat") ? 7 : 10;
            return operands[0] instanceof Float x ? (Object) nearestHalf(x, fraction)
                    : (Object) valueOfHalf((Short) operands[0], fraction);
        }
        boolean vector = Numbers.width(result) > 1;
        Class<?> scalar = Numbers.scalar(result);
        boolean fromReal = operands[0] instanceof Float || operands[0] instanceof Double;
        if (scalar == float.class || scalar == double.class) {
            Double real = fromReal ? real(name, vector, operands) : null;
            Number value = fromReal ? real : Numbers.exact(operands[0]);
            return value == null ? null
                    : scalar == float.class ? (Object) value.floatValue() : (Object) value.doubleValue();
        }
        BigInteger value = fromReal
                ? truncate(((Number) operands[0]).doubleValue())
                : integer(name, vector, operands);
        int bits = Numbers.bits(scalar);
        boolean unsigned = Numbers.isUnsigned(scalar);
        if (name.endsWith("_sat") || fromReal) {
            // Java's cast of a float to a byte or a short saturates only to an int.
            int range = name.endsWith("_sat") || unsigned ? bits : Math.max(bits, 32);
            BigInteger end = ONE.shiftLeft(unsigned ? range : range - 1);
            value = value.max(unsigned ? ZERO : end.negate()).min(end.subtract(ONE));
        }
        value = low(value, bits);
        return scalar == char.class ? (Object) (char) value.intValue()
                : !unsigned && value.testBit(bits - 1) ? value.subtract(ONE.shiftLeft(bits)) : value;
    }

    /** The bits of infinity stand for the next power of two here. */
    private static double magnitudeOfHalf(int bits, int fraction) {
        int exponent = Math.max(bits >> fraction, 1);
        return Math.scalb((double) bits - (exponent - 1 << fraction), exponent - (1 << 14 - fraction) + 1 - fraction);
    }

    private static float valueOfHalf(short bits, int fraction) {
        int magnitude = bits & 0x7fff;
        int infinity = 0x8000 - (1 << fraction);
        float value = magnitude < infinity ? (float) magnitudeOfHalf(magnitude, fraction)
                : magnitude == infinity ? Float.POSITIVE_INFINITY : Float.NaN;
        return bits < 0 ? -value : value;
    }

    private static short nearestHalf(float x, int fraction) {
        int infinity = 0x8000 - (1 << fraction);
        int bits = Float.isNaN(x) ? infinity + (1 << fraction - 1) : 0;
        for (; bits < infinity; bits++) {
            double tie = (magnitudeOfHalf(bits, fraction) + magnitudeOfHalf(bits + 1, fraction)) / 2;
            if (Math.abs(x) < tie || Math.abs(x) == tie && bits % 2 == 0) {
                break;
            }
        }
        return (short) (Float.floatToRawIntBits(x) >> 16 & 0x8000 | bits);
    }

    private static Double real(String name, boolean vector, Object[] operands) {
        double x = ((Number) operands[0]).doubleValue();
        double y = ((Number) operands[operands.length - 1]).doubleValue();
        return switch (name) {
            case "convert_float", "convert_double" -> x;
            case "add" -> x + y;
            case "sub" -> x - y;
            case "mul" -> x * y;
            case "div" -> x / y;
            case "sign" -> Double.isNaN(x) || x == 0 && !vector ? 0 : Math.signum(x);
            default -> null;
        };
    }

    private static BigInteger integer(String name, boolean vector, Object[] operands) {
        BigInteger[] all = Arrays.stream(operands).map(Numbers::exact).toArray(BigInteger[]::new);
        BigInteger x = all[0];
        BigInteger y = all[1 % all.length];
        BigInteger z = all[2 % all.length];
        int bits = Numbers.bits(operands[0].getClass());
        int turn = low(y, bits).intValue() & bits - 1;
        return switch (name.replaceAll("_sat|24|(?<=convert)_.*", "")) {
            case "convert" -> x;
            case "add" -> x.add(y);
            case "sub" -> x.subtract(y);
            case "mul" -> x.multiply(y);
            case "div" -> x.divide(y);
            case "mad" -> x.multiply(y).add(z);
            case "abs" -> x.abs();
            case "sign" -> BigInteger.valueOf(x.signum());
            case "min" -> x.min(y);
            case "max" -> x.max(y);
            case "clamp" -> x.max(y).min(z);
            case "abs_diff" -> x.subtract(y).abs();
            case "hadd" -> x.add(y).shiftRight(1);
            case "rhadd" -> x.add(y).add(ONE).shiftRight(1);
            case "mul_hi" -> x.multiply(y).shiftRight(bits);
            case "mad_hi" -> x.multiply(y).shiftRight(bits).add(z);
            case "rotate" -> x.shiftLeft(turn).or(low(x, bits).shiftRight(bits - turn));
            case "bitselect" -> x.andNot(z).or(y.and(z));
            case "select" -> (vector ? z.testBit(bits - 1) : z.signum() != 0) ? y : x;
            case "clz" -> BigInteger.valueOf(bits - low(x, bits).bitLength());
            case "popcount" -> BigInteger.valueOf(low(x, bits).bitCount());
            case "upsample" -> x.shiftLeft(bits).or(low(y, bits));
            default -> throw new IllegalArgumentException("'" + name + "' needs a definition");
        };
    }

    private static BigInteger truncate(double x) {
        return Double.isNaN(x) ? ZERO : new BigDecimal(Math.max(-1e99, Math.min(x, 1e99))).toBigInteger();
    }

    private static BigInteger low(BigInteger x, int bits) {
        return x.mod(ONE.shiftLeft(bits));
    }
}
