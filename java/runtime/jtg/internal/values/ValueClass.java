package jtg.internal.values;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import jtg.api.GpuVector;
import jtg.api.annotations.GPUArrayLength;
import jtg.api.annotations.GPUScalarAliasType;
import jtg.api.annotations.GPUStruct;
import jtg.api.annotations.GPUVectorType;
import jtg.internal.Errors;
import jtg.internal.bridge.Native;
import jtg.internal.bridge.NativeLibrary;
import jtg.internal.support.Boxes;
import jtg.internal.support.Loaders;
import jtg.runtime.GpuRuntimeException;

/** Reads, makes and changes the objects of an alias, a vector or a struct. */
public final class ValueClass {
    private static final ClassValue<ValueClass> ALL = new ClassValue<>() {
        @Override
        protected ValueClass computeValue(Class<?> type) {
            return new ValueClass(type);
        }
    };
    /** A class that outlasts jtg's loader must hold nothing of jtg's. */
    private static final Map<Class<?>, ValueClass> OF_OUTER_CLASSES = new ConcurrentHashMap<>();

    public final Class<?> type;
    /** Inherited ones first. */
    public final List<Field> fields = new ArrayList<>();
    /** A record's canonical constructor, or one without parameters; null until it is needed. */
    private volatile Constructor<?> constructor;
    /** The descriptor of each field that is a primitive, and {@code L} for any other. */
    private final char[] kinds;

    private ValueClass(Class<?> type) {
        this.type = type;
        if (!isMarked(type) && !type.isRecord()) {
            throw Errors.invocation("argument-type-mismatch",
                    type.getTypeName() + " is not a primitive, a vector, a record or a struct", "");
        }
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            fields.addAll(0, Stream.of(owner.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers())).map(field -> open(field, type))
                    .toList());
        }
        kinds = new char[fields.size()];
        for (int i = 0; i < kinds.length; i++) {
            kinds[i] = fields.get(i).getType().descriptorString().replace('[', 'L').charAt(0);
        }
    }

    private static boolean isMarked(Class<?> type) {
        return GpuVector.class.isAssignableFrom(type)
                || Stream.of(GPUStruct.class, GPUVectorType.class, GPUScalarAliasType.class)
                        .anyMatch(type::isAnnotationPresent);
    }

    /** Whether a parameter of this type takes live objects, which have no layout. */
    public static boolean isLive(Class<?> parameter) {
        return !isHandle(parameter) && !hasLayout(parameter.isArray() ? parameter.getComponentType() : parameter, 0);
    }

    private static boolean hasLayout(Class<?> type, int depth) {
        int deepest = 64;
        return type.isPrimitive() || isMarked(type) || type.isRecord() && depth < deepest
                && Stream.of(type.getDeclaredFields()).allMatch(field -> Modifier.isStatic(field.getModifiers())
                        || field.isAnnotationPresent(GPUArrayLength.class) || hasLayout(field.getType(), depth + 1));
    }

    public static ValueClass of(Class<?> type) {
        return Loaders.outlastsJtg(type) ? OF_OUTER_CLASSES.computeIfAbsent(type, ValueClass::new) : ALL.get(type);
    }

    public static <T extends AccessibleObject> T open(T member, Class<?> owner) {
        if (!member.trySetAccessible()) {
            throw Errors.notOpen(member, owner);
        }
        return member;
    }

    public Object get(Object object, int field) {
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

    /** Runs no constructor of the user's, which has run once already, for the object that this is a copy of. */
    Object create(Object[] values) {
        try {
            if (type.getPackageName().startsWith("jtg.api.types.") || !NativeLibrary.isAvailable()) {
                return construct(values);
            }
            Object object = Native.allocateInstance(type);
            for (int i = 0; i < values.length; i++) {
                if (type.isRecord()) {
                    Native.initialize(object, fields.get(i), kinds[i], kinds[i] == 'L' ? values[i] : null,
                            kinds[i] == 'L' ? 0 : Boxes.bitsOf(values[i]));
                } else {
                    fields.get(i).set(object, values[i]);
                }
            }
            return object;
        } catch (ReflectiveOperationException failure) {
            Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
            GpuRuntimeException error = cannotMake("");
            error.initCause(cause);
            throw error;
        }
    }

    /** Without the native library, the JVM scope has no other way to make an object. */
    private Object construct(Object[] values) throws ReflectiveOperationException {
        if (constructor == null) {
            constructor = open(type.getDeclaredConstructor(
                    fields.stream().filter(field -> type.isRecord()).map(Field::getType).toArray(Class<?>[]::new)),
                    type);
        }
        if (!type.isRecord()) {
            return update(constructor.newInstance(), values);
        }
        Object record = constructor.newInstance(values);
        for (int i = 0; i < values.length; i++) {
            if (!Objects.deepEquals(values[i], get(record, i))) {
                throw cannotMake(", whose constructor changes its components");
            }
        }
        return record;
    }

    private GpuRuntimeException cannotMake(String why) {
        return Errors.invocation("constructor-failed", "cannot make a " + type.getName() + why, "");
    }

    /** Assigns the fields that differ, and gives the object. */
    public Object update(Object object, Object[] values) {
        try {
            for (int i = 0; i < values.length; i++) {
                if (!isSame(i, get(object, i), values[i])) {
                    fields.get(i).set(object, values[i]);
                }
            }
            return object;
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    boolean isSame(int field, Object left, Object right) {
        return kinds[field] == 'L' ? left == right : Boxes.bitsOf(left) == Boxes.bitsOf(right);
    }

    static void checkLength(String field, Object array, int length) {
        if (Array.getLength(array) != length) {
            throw Errors.invocation("argument-type-mismatch",
                    "field '" + field + "' must have " + length + " elements, but has " + Array.getLength(array), "");
        }
    }

    /** Whether it is an image or a sampler, which a kernel cannot change. */
    public static boolean isHandle(Class<?> type) {
        return type.getPackageName().equals("jtg.api.images");
    }
}
