package oracle;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jtg.api.annotations.GPUScalarAliasType;
import jtg.api.annotations.GPUVectorType;
import jtg.lib.Transcendental;

/** A call of a builtin in a generated kernel, from and to arrays of primitives. */
record Call(Method method) {
    /** Calls of one kind can share a kernel and its launches. */
    enum Kind { INTEGERS, FLOATS, TRANSCENDENTAL, COLLECTIVE }

    private static final Set<String> MEASURED =
            Arrays.stream(Transcendental.values()).map(Transcendental::methodName).collect(Collectors.toSet());

    /** The fields of a vector or an alias, each with its dot; for a primitive, an empty string. */
    static List<String> lanes(Class<?> type) {
        if (type.isAnnotationPresent(GPUVectorType.class)) {
            return Arrays.stream(type.getAnnotation(GPUVectorType.class).fields())
                    .map(field -> "." + field)
                    .toList();
        }
        return type.isAnnotationPresent(GPUScalarAliasType.class) ? List.of(".value")
                : type.isPrimitive() && type != void.class ? List.of("") : List.of();
    }

    static Class<?> primitive(Class<?> type) {
        return type.isPrimitive() ? type : type.getFields()[0].getType();
    }

    String name() {
        return method.getName();
    }

    List<Class<?>> operands() {
        List<Class<?>> types = new ArrayList<>(List.of(method.getParameterTypes()));
        if (!isStatic()) {
            types.add(0, method.getDeclaringClass());
        }
        return types;
    }

    /** Whether it maps numbers to numbers, and fails for nothing but a zero divisor. */
    boolean canBeGenerated() {
        return types().noneMatch(type -> lanes(type).isEmpty())
                && !name().matches("get_.*|random|.*Exact|.*_group_(all|any|ballot)");
    }

    int width() {
        return types().mapToInt(type -> lanes(type).size()).max().orElseThrow();
    }

    boolean isInAccuracyGroup() {
        return MEASURED.contains(name());
    }

    Kind kind() {
        if (name().contains("_group_")) {
            return Kind.COLLECTIVE;
        }
        if (isInAccuracyGroup() || name().matches("pown|powr|rootn") || name().equals("length") && width() == 1) {
            return Kind.TRANSCENDENTAL;
        }
        return operands().stream().map(Call::primitive).anyMatch(Primitives::isFloating)
                ? Kind.FLOATS
                : Kind.INTEGERS;
    }

    String expression() {
        List<String> values = new ArrayList<>();
        for (Class<?> type : operands()) {
            values.add(operand(type, values.size()));
        }
        String owner = isStatic() ? method.getDeclaringClass().getName() : values.remove(0);
        return "%s.%s(%s)".formatted(owner, name(), String.join(", ", values));
    }

    /** Each lane goes through all the triples of operands, in an order of its own. */
    private String operand(Class<?> type, int position) {
        Class<?> primitive = primitive(type);
        boolean divisor = position == 1 && !Primitives.isFloating(primitive)
                && name().matches("div|floor(Div|Mod)|(divide|remainder)Unsigned");
        StringJoiner text = type.isPrimitive()
                ? new StringJoiner("")
                : new StringJoiner(", ", "new " + type.getName() + "(", ")");
        for (int lane = 0; lane < lanes(type).size(); lane++) {
            String value = "%ss[3 * (i ^ %d) + %d]".formatted(primitive, lane, position % 3);
            text.add(divisor ? value + " == 0 ? 1 : " + value : value);
        }
        return text.toString();
    }

    private boolean isStatic() {
        return Modifier.isStatic(method.getModifiers());
    }

    private Stream<Class<?>> types() {
        return Stream.concat(operands().stream(), Stream.of(method.getReturnType()));
    }
}
