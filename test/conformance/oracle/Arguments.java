package oracle;

import java.lang.reflect.Array;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Random;
import java.util.stream.IntStream;
import jtg.api.annotations.GPULocal;
import jtg.api.images.Image;
import jtg.api.images.Sampler;

/**
 * Reads the arguments of a {@link Launch}. An array is one of:
 *
 * <ul>
 *   <li>{@code [1, 2, 3]}, {@code zeros N}, {@code iota N} or {@code random N LOW HIGH};
 *   <li>{@code mixed N}: random numbers of any size, with some edge values;
 *   <li>{@code operands N} or {@code tiny N}: N triples of {@link Operands};
 *   <li>any of those and {@code repeating}, which is quick and small at any length;
 *   <li>any of those and {@code but INDEX:VALUE...}, which replaces some elements;
 *   <li>any of those and {@code at K}, which starts it K elements past an aligned address;
 *   <li>{@code same NAME} or {@code slice NAME FIRST LENGTH}, of an earlier argument.
 * </ul>
 *
 * <p>For vectors, structs and aliases, N counts elements and a list has all their scalars. One that
 * is passed by value is written as an array of one. {@link Images} reads images and samplers.
 */
final class Arguments {
    /** The memory that one or more arguments lie in. */
    record Memory(Object array, int misalignment) {}

    /** A value or a local array has no memory; the others are a range of one. Images and samplers keep their text. */
    record Argument(Object value, boolean local, int memory, int first, int length, String text) {
        Argument(Object value, boolean local, int memory, int first, int length) {
            this(value, local, memory, first, length, null);
        }
    }

    /** The elements after which a {@code repeating} array starts again. A prime suits no stride or tile. */
    static final int PERIOD = 4093;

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
        if (type == Sampler.class) {
            return new Argument(Images.sampler(text), false, -1, 0, 0, text);
        }
        if (Image.class.isAssignableFrom(type)) {
            Image image = Images.image(type.asSubclass(Image.class), text, (element, channels) -> {
                memories.add(new Memory(array(element, channels, new Random(list.size())), 0));
                return memories.get(memories.size() - 1).array();
            });
            return new Argument(image, false, memories.size() - 1, 0, image.data().length(null), text);
        }
        if (!type.isArray()) {
            Object value = type.isPrimitive()
                    ? scalar(type, text)
                    : Array.get(array(type, text, new Random(list.size())), 0);
            return new Argument(value, false, -1, 0, 0);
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
        String[] amended = placed[0].split(" but ");
        Object array = array(type.getComponentType(), amended[0], new Random(list.size()));
        for (String exception : amended.length == 1 ? new String[0] : amended[1].split(" ")) {
            String[] sides = exception.split(":");
            Array.set(array, Integer.parseInt(sides[0]), scalar(type.getComponentType(), sides[1]));
        }
        if (parameter.isAnnotationPresent(GPULocal.class)) {
            return new Argument(array, true, -1, 0, Array.getLength(array));
        }
        memories.add(new Memory(array, placed.length == 1 ? 0 : Integer.parseInt(placed[1])));
        return new Argument(array, false, memories.size() - 1, 0, Array.getLength(array));
    }

    private static Object array(Class<?> element, String text, Random random) {
        String[] words = text.split(" ");
        String[] items = text.substring(1, text.length() - 1).split(",");
        String form = text.startsWith("[") ? "list" : words[0];
        int length = switch (form) {
            case "list" -> items.length / Aggregates.scalars(element, Aggregates.zero(element)).size();
            case "operands", "tiny" -> 3 * Integer.parseInt(words[1]);
            default -> Integer.parseInt(words[1]);
        };
        PrimitiveIterator.OfInt places = IntStream.range(0, Integer.MAX_VALUE).iterator();
        int made = text.endsWith(" repeating") ? Math.min(length, PERIOD) : length;
        Object first = Primitives.array(element, made, i -> Aggregates.build(element, type -> switch (form) {
            case "list" -> scalar(type, items[places.nextInt()].strip());
            case "zeros" -> Primitives.cast(type, 0);
            case "iota" -> Primitives.cast(type, places.nextInt());
            case "random" -> between(type, words, random);
            case "operands" -> Operands.at(type, places.nextInt(), random);
            case "mixed" -> Operands.mixed(type, random);
            case "tiny" -> Operands.tiny(type, random);
            default -> throw new IllegalArgumentException("'" + text + "' is not an array");
        }));
        Object all = Array.newInstance(element, length);
        for (int start = 0; start < length; start += made) {
            System.arraycopy(first, 0, all, start, Math.min(made, length - start));
        }
        return all;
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
