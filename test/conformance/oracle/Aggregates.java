package oracle;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import jtg.api.annotations.GPUArrayLength;
import jtg.api.annotations.GPUVectorType;

/**
 * Vectors, structs and aliases as the list of their scalars, in the order of declaration. The
 * runner pairs that list with the layout in the bundle, so no offset is computed here.
 */
final class Aggregates {
    private Aggregates() {}

    /** Builds a value of any type, asking {@code next} for each scalar in it. */
    static Object build(Class<?> type, Function<Class<?>, Object> next) {
        if (type.isPrimitive()) {
            return next.apply(type);
        }
        try {
            if (type.isRecord()) {
                List<Field> fields = fields(type);
                return construct(
                        type.getDeclaredConstructor(
                                fields.stream().map(Field::getType).toArray(Class<?>[]::new)),
                        fields.stream().map(field -> member(field, null, next)));
            }
            Constructor<?> simplest = Arrays.stream(type.getDeclaredConstructors())
                    .min(Comparator.comparing(Constructor::getParameterCount))
                    .orElseThrow();
            Object value = construct(simplest, Arrays.stream(simplest.getParameterTypes())
                    .map(parameter -> Array.get(Array.newInstance(parameter, 1), 0)));
            for (Field field : fields(type)) {
                field.set(value, member(field, field.get(value), next));
            }
            return value;
        } catch (ReflectiveOperationException cause) {
            throw new IllegalArgumentException("cannot make a " + type.getName(), cause);
        }
    }

    static Object zero(Class<?> type) {
        return build(type, scalar -> Primitives.cast(scalar, 0));
    }

    static Object copy(Class<?> type, Object value) {
        Iterator<Object> scalars = scalars(type, value).iterator();
        return build(type, scalar -> scalars.next());
    }

    static List<Object> scalars(Class<?> type, Object value) {
        if (type.isPrimitive()) {
            return List.of(value);
        }
        List<Object> all = new ArrayList<>();
        if (type.isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                all.addAll(scalars(type.getComponentType(), Array.get(value, i)));
            }
            return all;
        }
        try {
            for (Field field : fields(type)) {
                all.addAll(scalars(field.getType(), field.get(value)));
            }
        } catch (IllegalAccessException cause) {
            throw new IllegalArgumentException(cause);
        }
        return all;
    }

    private static Object construct(Constructor<?> constructor, Stream<Object> arguments)
            throws ReflectiveOperationException {
        constructor.setAccessible(true);
        return constructor.newInstance(arguments.toArray());
    }

    private static Object member(Field field, Object initial, Function<Class<?>, Object> next) {
        Class<?> element = field.getType().getComponentType();
        if (element == null) {
            return build(field.getType(), next);
        }
        GPUArrayLength length = field.getAnnotation(GPUArrayLength.class);
        return Primitives.array(element, length != null ? length.value() : Array.getLength(initial),
                i -> build(element, next));
    }

    private static List<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            fields.addAll(0, List.of(owner.getDeclaredFields()));
        }
        fields.removeIf(field -> Modifier.isStatic(field.getModifiers()));
        GPUVectorType vector = type.getAnnotation(GPUVectorType.class);
        if (vector != null) {
            List<String> lanes = List.of(vector.fields());
            fields.removeIf(field -> !lanes.contains(field.getName()));
            fields.sort(Comparator.comparing(field -> lanes.indexOf(field.getName())));
        }
        fields.forEach(field -> field.setAccessible(true));
        return fields;
    }
}
