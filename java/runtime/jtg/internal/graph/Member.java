package jtg.internal.graph;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import jtg.internal.Errors;
import jtg.internal.support.Boxes;

/** A field, by the name that the compiler knows it by. Nothing is opened until it is used. */
final class Member {
    final String key;
    final Class<?> type;
    /** Null for a box's number, which the box itself stands for. */
    final Field field;
    private volatile boolean isOpen;

    Member(String key, Class<?> type, Field field) {
        this.key = key;
        this.type = type;
        this.field = field;
    }

    static Member of(Field field) {
        String key = ObjectClass.nameOf(field.getDeclaringClass()) + "." + field.getName();
        return new Member(key, field.getType(), field);
    }

    /** That of a descriptor; {@code L} for any reference. */
    char letter() {
        return type.isPrimitive() ? type.descriptorString().charAt(0) : 'L';
    }

    private boolean isStatic() {
        return field != null && Modifier.isStatic(field.getModifiers());
    }

    private Field opened() {
        if (!isOpen) {
            if (!field.trySetAccessible()) {
                throw Errors.notOpen(field, field.getDeclaringClass());
            }
            isOpen = true;
        }
        return field;
    }

    Object get(Object holder) {
        if (field == null) {
            return holder;
        }
        if (!isOpen && !type.isPrimitive() && field.getDeclaringClass().getClassLoader() == null) {
            return Internals.read(holder, field); // a lambda of the JDK's, such as the result of andThen
        }
        try {
            return opened().get(holder);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    void set(Object holder, Object value) {
        try {
            opened().set(holder, value);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** Copies this field of each holder to an array, which for a narrow type is of {@code int}s. */
    void readColumn(List<Object> holders, Object column) {
        try {
            for (int row = 0; row < holders.size(); row++) {
                Object holder = holders.get(row);
                if (holder == null && !isStatic()) {
                    continue;
                }
                if (column instanceof int[] numbers) {
                    numbers[row] = field != null && type != boolean.class ? opened().getInt(holder)
                            : (int) Boxes.bitsOf(get(holder));
                } else if (field != null && column instanceof float[] numbers) {
                    numbers[row] = opened().getFloat(holder);
                } else if (field != null && column instanceof double[] numbers) {
                    numbers[row] = opened().getDouble(holder);
                } else {
                    Array.set(column, row, get(holder));
                }
            }
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    void writeColumn(List<Object> holders, Object column) {
        try {
            for (int row = 0; row < holders.size(); row++) {
                Object holder = holders.get(row);
                if (holder == null && !isStatic()) {
                    continue;
                }
                if (column instanceof int[] numbers && type == int.class) {
                    opened().setInt(holder, numbers[row]);
                } else if (column instanceof int[] numbers) {
                    set(holder, Boxes.narrow(numbers[row], type));
                } else if (column instanceof float[] numbers) {
                    opened().setFloat(holder, numbers[row]);
                } else if (column instanceof double[] numbers) {
                    opened().setDouble(holder, numbers[row]);
                } else {
                    set(holder, Array.get(column, row));
                }
            }
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
