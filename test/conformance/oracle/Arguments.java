package oracle;

import java.lang.reflect.Array;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import jtg.api.annotations.GPULocal;

/**
 * Reads the arguments of a {@link Launch}. An array is one of:
 *
 * <ul>
 *   <li>{@code [1, 2, 3]}, {@code zeros N}, {@code iota N} or {@code random N LOW HIGH};
 *   <li>{@code operands N} or {@code tiny N}: N triples of {@link Operands};
 *   <li>any of those and {@code at K}, which starts it K elements past an aligned address;
 *   <li>{@code same NAME} or {@code slice NAME FIRST LENGTH}, of an earlier argument.
 * </ul>
 */
final class Arguments {
    /** The memory that one or more arguments lie in. */
    record Memory(Object array, int misalignment) {}

    /** A scalar or a local array has no memory; the others are a range of one. */
    record Argument(Object value, boolean local, int memory, int first, int length) {}

    final List<Memory> memories = new ArrayList<>();
    final List<Argument> list = new ArrayList<>();
    private final Map<String, Argument> byName = new HashMap<>();

    Arguments(Parameter[] parameters, String text) {
        Map<String, String> values = new HashMap<>();
        for (String part : text.split(";")) {
            String[] sides = part.split("=");
            values.put(sides[0].strip(), sides[1].strip());
        }
        for (Parameter parameter : parameters) {
            String value = values.remove(parameter.getName());
            if (value == null) {
                throw new IllegalArgumentException("no value for '" + parameter.getName() + "'");
            }
            list.add(parse(parameter, value));
            byName.put(parameter.getName(), list.get(list.size() - 1));
        }
        if (!values.isEmpty()) {
            throw new IllegalArgumentException("no such parameters: " + values.keySet());
        }
    }

    private Argument parse(Parameter parameter, String text) {
        Class<?> type = parameter.getType();
        if (!type.isArray()) {
            return new Argument(scalar(type, text), false, -1, 0, 0);
        }
        String[] words = text.split(" ");
        if (words[0].equals("same")) {
            return byName.get(words[1]);
        }
        if (words[0].equals("slice")) {
            Argument whole = byName.get(words[1]);
            return new Argument(whole.value(), false, whole.memory(), Integer.parseInt(words[2]),
                    Integer.parseInt(words[3]));
        }
        String[] placed = text.split(" at ");
        Object array = array(type.getComponentType(), placed[0], new Random(list.size()));
        if (parameter.isAnnotationPresent(GPULocal.class)) {
            return new Argument(array, true, -1, 0, Array.getLength(array));
        }
        memories.add(new Memory(array, placed.length == 1 ? 0 : Integer.parseInt(placed[1])));
        return new Argument(array, false, memories.size() - 1, 0, Array.getLength(array));
    }

    private static Object array(Class<?> type, String text, Random random) {
        if (text.startsWith("[")) {
            String[] items = text.substring(1, text.length() - 1).split(",");
            return Primitives.array(type, items.length, i -> scalar(type, items[i].strip()));
        }
        String[] words = text.split(" ");
        int count = Integer.parseInt(words[1]);
        return switch (words[0]) {
            case "zeros" -> Array.newInstance(type, count);
            case "iota" -> Primitives.array(type, count, i -> Primitives.cast(type, i));
            case "random" -> Primitives.array(type, count, i -> between(type, words, random));
            case "operands" -> Primitives.array(type, 3 * count, i -> Operands.at(type, i, random));
            case "tiny" -> Primitives.array(type, 3 * count, i -> Operands.tiny(type, random));
            default -> throw new IllegalArgumentException("'" + text + "' is not an array");
        };
    }

    /** The upper end is left out. */
    private static Object between(Class<?> type, String[] words, Random random) {
        return Primitives.cast(type, Primitives.isFloating(type)
                ? (Number) random.nextDouble(Double.parseDouble(words[2]), Double.parseDouble(words[3]))
                : (Number) random.nextLong(Long.parseLong(words[2]), Long.parseLong(words[3])));
    }

    private static Object scalar(Class<?> type, String text) {
        if (type == boolean.class) {
            return Boolean.valueOf(text);
        }
        if (type == float.class) {
            return Float.valueOf(text);
        }
        return type == double.class ? Double.valueOf(text) : Primitives.cast(type, Long.decode(text));
    }
}
