package jtg.internal.values;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Consumer;
import jtg.api.annotations.GPUArrayLength;

/** Copies vectors and structs as a buffer holds them: as values, without identities. */
public final class Values {
    private Values() {}

    /** Nothing in the copy is shared. */
    public static Object copy(Class<?> type, Object value) {
        if (value == null || type.isPrimitive() || ValueClass.isHandle(type)) {
            return value;
        }
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), Array.getLength(value));
            System.arraycopy(value, 0, array, 0, Array.getLength(value));
            return array;
        }
        ValueClass shape = ValueClass.of(type);
        Object[] values = new Object[shape.fields.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = copy(shape.fields.get(i).getType(), checkedField(shape, value, i));
        }
        return shape.create(values);
    }

    private static Object checkedField(ValueClass shape, Object object, int position) {
        Field field = shape.fields.get(position);
        Object value = shape.get(object, position);
        if (value != null && field.getType().isArray() && field.isAnnotationPresent(GPUArrayLength.class)) {
            ValueClass.checkLength(field.getName(), value, field.getAnnotation(GPUArrayLength.class).value());
        }
        return value;
    }

    /** What new memory holds. */
    static Object zero(Class<?> type) {
        if (type.isPrimitive()) {
            return Array.get(Array.newInstance(type, 1), 0);
        }
        ValueClass shape = ValueClass.of(type);
        return shape.create(shape.fields.stream().map(field -> {
            GPUArrayLength length = field.getAnnotation(GPUArrayLength.class);
            return length == null ? zero(field.getType())
                    : Array.newInstance(field.getType().getComponentType(), length.value());
        }).toArray());
    }

    /** As {@link System#arraycopy}, but with a copy of each object. Null stands for one that was never written. */
    public static void copyElements(Object from, int fromFirst, Object to, int toFirst, int length) {
        System.arraycopy(from, fromFirst, to, toFirst, length);
        if (to instanceof Object[] objects) {
            Class<?> type = to.getClass().getComponentType();
            for (int i = toFirst; i < toFirst + length; i++) {
                objects[i] = objects[i] == null ? zero(type) : copy(type, objects[i]);
            }
        }
    }

    /** Visits an object and all that it is made of, null included. */
    public static void forEachObject(Class<?> type, Object object, Consumer<Object> visit) {
        visit.accept(object);
        if (object == null || type.isArray()) {
            return;
        }
        ValueClass shape = ValueClass.of(type);
        for (int i = 0; i < shape.fields.size(); i++) {
            if (!shape.fields.get(i).getType().isPrimitive()) {
                forEachObject(shape.fields.get(i).getType(), checkedField(shape, object, i), visit);
            }
        }
    }

    /** The first element that is null or has a null field, or -1. */
    public static int firstWithNull(Object[] array) {
        boolean[] found = {false};
        for (int i = 0; i < array.length; i++) {
            forEachObject(array.getClass().getComponentType(), array[i], object -> found[0] |= object == null);
            if (found[0]) {
                return i;
            }
        }
        return -1;
    }

    /**
     * Gives the array the values of another, whose objects it may take. Its own objects are changed in place, unless
     * one lies in several places or would need a final field changed.
     */
    public static void updateElements(Object[] array, Object[] values) {
        Class<?> type = array.getClass().getComponentType();
        Map<Object, Boolean> isShared = new IdentityHashMap<>();
        for (Object element : array) {
            if (element != null && element.getClass() == type) {
                forEachObject(type, element, object -> isShared.merge(object, false, (was, again) -> true));
            }
        }
        for (int i = 0; i < array.length; i++) {
            array[i] = update(array[i], values[i], isShared);
        }
    }

    private static Object update(Object object, Object value, Map<Object, Boolean> isShared) {
        if (object == null || object.getClass() != value.getClass()) {
            return value;
        }
        if (object.getClass().isArray()) {
            if (isShared.get(object)) {
                return value;
            }
            System.arraycopy(value, 0, object, 0, Array.getLength(value));
            return object;
        }
        ValueClass shape = ValueClass.of(object.getClass());
        Object[] fields = new Object[shape.fields.size()];
        boolean fits = true;
        for (int i = 0; i < fields.length; i++) {
            Field field = shape.fields.get(i);
            Object old = shape.get(object, i);
            fields[i] = field.getType().isPrimitive() ? shape.get(value, i) : update(old, shape.get(value, i), isShared);
            fits &= shape.isSame(i, old, fields[i]) || !isShared.get(object) && !Modifier.isFinal(field.getModifiers());
        }
        return fits ? shape.update(object, fields) : value;
    }
}
