package jtg.internal;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import jtg.api.GpuVector;
import jtg.api.annotations.GPUArrayLength;
import jtg.api.annotations.GPUScalarAliasType;
import jtg.api.annotations.GPUStruct;
import jtg.api.annotations.GPUVectorType;
import jtg.runtime.GpuRuntimeException;

/** Reads, makes and copies the objects of an alias, a vector or a struct. */
final class ValueClass {
    private static final ClassValue<ValueClass> ALL = new ClassValue<>() {
        @Override
        protected ValueClass computeValue(Class<?> type) {
            return new ValueClass(type);
        }
    };

    final Class<?> type;
    /** Inherited ones first. */
    final List<Field> fields = new ArrayList<>();
    /** A record's canonical constructor, or one without parameters, or null. */
    private final Constructor<?> constructor;

    private ValueClass(Class<?> type) {
        this.type = type;
        boolean marked = Stream.of(GPUStruct.class, GPUVectorType.class, GPUScalarAliasType.class)
                .anyMatch(type::isAnnotationPresent);
        if (!marked && !type.isRecord() && !GpuVector.class.isAssignableFrom(type)) {
            throw Errors.invocation("argument-type-mismatch",
                    type.getTypeName() + " is not a primitive, a vector, a record or a struct", "");
        }
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            fields.addAll(0, Stream.of(owner.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers())).map(field -> open(field, type))
                    .toList());
        }
        Object[] wanted = type.isRecord() ? fields.stream().map(Field::getType).toArray() : new Object[0];
        constructor = Stream.of(type.getDeclaredConstructors())
                .filter(each -> Arrays.equals(each.getParameterTypes(), wanted))
                .map(each -> open(each, type)).findFirst().orElse(null);
    }

    static ValueClass of(Class<?> type) {
        return ALL.get(type);
    }

    static <T extends AccessibleObject> T open(T member, Class<?> owner) {
        if (!member.trySetAccessible()) {
            throw Errors.invocation("package-not-open", "jtg cannot reach " + member,
                    "add 'opens " + owner.getPackageName() + " to jtg;' to module-info.java");
        }
        return member;
    }

    Object get(Object object, int field) {
        if (object.getClass() != type) {
            throw Errors.invocation("argument-type-mismatch",
                    "a device cannot hold a " + object.getClass().getName() + " as a " + type.getName(), "");
        }
        try {
            return fields.get(field).get(object);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    Object create(Object[] values) {
        try {
            if (type.isRecord()) {
                return constructor.newInstance(values);
            }
            if (constructor == null) {
                Native.load();
            }
            Object object = constructor == null ? Native.allocateInstance(type) : constructor.newInstance();
            for (int i = 0; i < values.length; i++) {
                fields.get(i).set(object, values[i]);
            }
            return object;
        } catch (ReflectiveOperationException failure) {
            Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
            GpuRuntimeException error = Errors.invocation("constructor-failed", "cannot make a " + type.getName(), "");
            error.initCause(cause);
            throw error;
        }
    }

    static void checkLength(String field, Object array, int length) {
        if (Array.getLength(array) != length) {
            throw Errors.invocation("argument-type-mismatch",
                    "field '" + field + "' must have " + length + " elements, but has " + Array.getLength(array), "");
        }
    }

    /** The value as it would come back from a device: nothing in it is shared, and nulls are zeros. */
    static Object copy(Class<?> type, Object value) {
        if (isHandle(type)) {
            return value;
        }
        if (type.isPrimitive()) {
            return value != null ? value : Array.get(Array.newInstance(type, 1), 0);
        }
        ValueClass shape = of(type);
        Object[] values = new Object[shape.fields.size()];
        for (int i = 0; i < values.length; i++) {
            Field field = shape.fields.get(i);
            Object part = value == null ? null : shape.get(value, i);
            GPUArrayLength length = field.getAnnotation(GPUArrayLength.class);
            values[i] = length == null ? copy(field.getType(), part) : copyFixed(field, part, length.value());
        }
        return shape.create(values);
    }

    /** Whether it is an image or a sampler, which a kernel cannot change. */
    static boolean isHandle(Class<?> type) {
        return type.getPackageName().equals("jtg.api.images");
    }

    private static Object copyFixed(Field field, Object array, int length) {
        Object copy = Array.newInstance(field.getType().getComponentType(), length);
        if (array != null) {
            checkLength(field.getName(), array, length);
            System.arraycopy(array, 0, copy, 0, length);
        }
        return copy;
    }

    /** As {@link System#arraycopy}, but with a {@link #copy} of each object. */
    static void copyElements(Object from, int fromFirst, Object to, int toFirst, int length) {
        System.arraycopy(from, fromFirst, to, toFirst, length);
        if (to instanceof Object[] objects) {
            for (int i = toFirst; i < toFirst + length; i++) {
                objects[i] = copy(to.getClass().getComponentType(), objects[i]);
            }
        }
    }
}
