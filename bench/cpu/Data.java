package cpu;

import generator.Problem;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.SplittableRandom;

/** Draws a problem's arguments as Java arrays, and compares results. */
final class Data {
    private Data() {}

    /** Each call gives the same values. */
    static Object[] draw(Problem problem, Class<?>[] types) {
        SplittableRandom random = new SplittableRandom(1);
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            Object given = problem.arguments().get(i);
            Class<?> element = types[i].getComponentType();
            arguments[i] = given instanceof Problem.RandomArray array ? draw(array, element, random)
                    : element != null ? Array.newInstance(element, (Integer) given)
                    : convert(((Number) given).doubleValue(), types[i]);
        }
        return arguments;
    }

    private static Object draw(Problem.RandomArray shape, Class<?> element, SplittableRandom random) {
        // A longer array repeats, which is quicker to make.
        int drawn = shape.ascendsTo() == null ? Math.min(shape.length(), 1 << 20) : shape.length();
        Object array = Array.newInstance(element, shape.length());
        double sum = 0;
        for (int i = 0; i < drawn; i++) {
            double value = shape.low() + (shape.high() - shape.low()) * random.nextDouble();
            if (shape.ascendsTo() != null) {
                value = sum = i == 0 ? 0 : Math.min(sum + Math.floor(value), shape.ascendsTo());
            }
            Array.set(array, i, convert(value, element));
        }
        for (int done = drawn; done < shape.length(); done += drawn) {
            System.arraycopy(array, 0, array, done, Math.min(drawn, shape.length() - done));
        }
        return array;
    }

    private static Object convert(double value, Class<?> type) {
        long whole = (long) Math.floor(value);
        return switch (type.getName()) {
            case "byte" -> Byte.valueOf((byte) whole);
            case "short" -> Short.valueOf((short) whole);
            case "int" -> Integer.valueOf((int) whole);
            case "long" -> Long.valueOf(whole);
            case "float" -> Float.valueOf((float) value);
            default -> Double.valueOf(value);
        };
    }

    static void requireSame(String who, Object[] actual, Object[] expected, Problem problem) {
        for (int i = 0; i < expected.length; i++) {
            if (Objects.deepEquals(actual[i], expected[i])) {
                continue;
            }
            double largest = 0;
            double error = 0;
            for (int k = 0; k < Array.getLength(expected[i]); k++) {
                largest = Math.max(largest, Math.abs(Array.getDouble(expected[i], k)));
                error = Math.max(error, Math.abs(Array.getDouble(actual[i], k) - Array.getDouble(expected[i], k)));
            }
            boolean isReal = expected[i] instanceof float[] || expected[i] instanceof double[];
            if (!(isReal && error <= problem.tolerance(largest))) {
                throw new AssertionError(who + " differs in argument " + i + ", by up to " + error);
            }
        }
    }
}
