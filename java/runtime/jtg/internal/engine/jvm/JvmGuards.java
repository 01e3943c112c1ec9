package jtg.internal.engine.jvm;

import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;

/** Evaluates a bundle's guards for a launch on the JVM. For a device, the native runtime does. */
final class JvmGuards {
    private final GridSizes sizes;
    /** Numbers and Java arrays. Hidden parameters have none. */
    private final Object[] arguments;

    JvmGuards(GridSizes sizes, Object[] arguments) {
        this.sizes = sizes;
        this.arguments = arguments;
    }

    boolean surelyHolds(Map<?, ?> guard) {
        Long[] values = evaluate(guard);
        return ((List<?>) guard.get("conditions")).stream().map(step -> values[index(step)])
                .allMatch(value -> value != null && value != 0);
    }

    boolean mayHold(Map<?, ?> guard) {
        Long[] values = evaluate(guard);
        return ((List<?>) guard.get("conditions")).stream().map(step -> values[index(step)])
                .allMatch(value -> value == null || value != 0);
    }

    /** True of an empty list too. */
    boolean mayBeSameArrays(List<?> parameters) {
        return parameters.stream().map(parameter -> argument(index(parameter))).filter(array -> array != null)
                .distinct().count() <= 1;
    }

    private static int index(Object number) {
        return ((Long) number).intValue();
    }

    private Object argument(long position) {
        return position < arguments.length ? arguments[(int) position] : null;
    }

    /** A step is null if it overflows, or needs what only a device's launch knows. */
    private Long[] evaluate(Map<?, ?> guard) {
        List<?> steps = (List<?>) guard.get("steps");
        Long[] values = new Long[steps.size()];
        for (int i = 0; i < values.length; i++) {
            Map<?, ?> step = (Map<?, ?>) steps.get(i);
            values[i] = valueOf((String) step.get("op"), (Long) step.get("a"), (Long) step.get("b"), values);
        }
        return values;
    }

    private Long valueOf(String op, long a, long b, Long[] earlier) {
        switch (op) {
            case "constant":
                return a;
            case "scalar":
                return widen(argument(a));
            case "length":
                return isArray(argument(a)) ? Long.valueOf(Array.getLength(argument(a))) : null;
            case "global-size":
                return a < sizes.global().length ? sizes.global()[(int) a] : 1L;
            case "local-size":
                return a < sizes.local().length ? sizes.local()[(int) a] : 1L;
            case "disjoint":
                return isArray(argument(a)) && isArray(argument(b)) ? truth(argument(a) != argument(b)) : null;
            case "aligned", "device":
                return null;
            default:
                return earlier[(int) a] == null || earlier[(int) b] == null ? null
                        : apply(op, earlier[(int) a], earlier[(int) b]);
        }
    }

    private static boolean isArray(Object argument) {
        return argument != null && argument.getClass().isArray();
    }

    private static Long widen(Object scalar) {
        if (scalar instanceof Boolean flag) {
            return truth(flag);
        }
        if (scalar instanceof Character character) {
            return (long) character;
        }
        return scalar instanceof Number number ? Long.valueOf(number.longValue()) : null;
    }

    private static Long truth(boolean holds) {
        return holds ? 1L : 0L;
    }

    private static Long apply(String op, long a, long b) {
        try {
            return switch (op) {
                case "add" -> Math.addExact(a, b);
                case "sub" -> Math.subtractExact(a, b);
                case "mul" -> Math.multiplyExact(a, b);
                case "floor-div" -> b == -1 ? Math.negateExact(a) : Math.floorDiv(a, b);
                case "floor-mod" -> Math.floorMod(a, b);
                case "min" -> Math.min(a, b);
                case "max" -> Math.max(a, b);
                case "equal" -> truth(a == b);
                case "less-equal" -> truth(a <= b);
                default -> null;
            };
        } catch (ArithmeticException noValue) {
            return null;
        }
    }
}
