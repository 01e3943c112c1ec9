package jtg.api;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import jtg.api.annotations.GPUScalarAliasType;
import jtg.api.annotations.GPUVectorType;

/** Primitives, unsigned aliases and vectors whose type is known only at run time. */
final class Numbers {
    private static final double[] REALS = {
        0, -0.0, -0.75, 127.9, 255.5, -129, 65536, 3e9, 0x1p32, 0x1p63, 1.5e19, 0x1p64, -1e30,
        Double.POSITIVE_INFINITY, Double.NaN,
    };

    private Numbers() {}

    static boolean holdsNumbers(Class<?> type) {
        return type.isPrimitive() ? type != void.class && type != boolean.class
                : width(type) > 1 || type.isAnnotationPresent(GPUScalarAliasType.class);
    }

    static int width(Class<?> type) {
        GPUVectorType vector = type.getAnnotation(GPUVectorType.class);
        return vector == null ? 1 : vector.fields().length;
    }

    /** The primitive or alias that one lane is. */
    static Class<?> scalar(Class<?> type) {
        if (type.isPrimitive() || !isUnsigned(type)) {
            return primitive(type);
        }
        try {
            return Class.forName(type.getName().replaceAll("\\d", ""));
        } catch (ClassNotFoundException missing) {
            throw new IllegalArgumentException(missing);
        }
    }

    static boolean isUnsigned(Class<?> type) {
        return type.getSimpleName().matches("U.*|char|Character");
    }

    static int bits(Class<?> type) {
        String name = type.getSimpleName().toLowerCase(Locale.ROOT);
        return name.contains("byte") ? 8 : name.matches(".*short.*|char.*") ? 16
                : name.matches(".*long.*|double.*") ? 64 : 32;
    }

    static BigInteger exact(Object integer) {
        return integer instanceof Character c ? BigInteger.valueOf(c) : new BigInteger(integer.toString());
    }

    static Object lane(Object value, int lane) throws ReflectiveOperationException {
        Class<?> type = value.getClass();
        if (width(type) == 1) {
            return value;
        }
        Object number = type.getField(type.getAnnotation(GPUVectorType.class).fields()[lane]).get(value);
        return isUnsigned(type) ? scalar(type).getConstructor(primitive(type)).newInstance(number) : number;
    }

    static Object any(Class<?> type, Random random) {
        if (type.isPrimitive()) {
            return anyPrimitive(type, random);
        }
        try {
            Object value = type.getConstructor().newInstance();
            for (var field : type.getFields()) {
                field.set(value, anyPrimitive(field.getType(), random));
            }
            return value;
        } catch (ReflectiveOperationException cause) {
            throw new IllegalArgumentException(cause);
        }
    }

    private static Class<?> primitive(Class<?> type) {
        return type.isPrimitive() ? type : type.getFields()[0].getType();
    }

    private static Object anyPrimitive(Class<?> type, Random random) {
        long top = 1L << bits(type) - 1;
        long integer = random.nextBoolean()
                ? List.of(0L, 1L, -1L, top, top - 1, top + 1).get(random.nextInt(6))
                : random.nextLong() >> random.nextInt(64);
        double real = random.nextBoolean() ? REALS[random.nextInt(REALS.length)] : random.nextDouble(-9, 9);
        return switch (type.getName()) {
            case "byte" -> (byte) integer;
            case "short" -> (short) integer;
            case "char" -> (char) integer;
            case "int" -> (int) integer;
            case "long" -> integer;
            case "float" -> (float) real;
            default -> (Object) real;
        };
    }
}
