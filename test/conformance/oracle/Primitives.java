package oracle;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Values and arrays of a primitive type that is known only at run time. */
final class Primitives {
    private Primitives() {}

    static boolean isFloating(Class<?> type) {
        return type == float.class || type == double.class;
    }

    static Object cast(Class<?> type, Number value) {
        return switch (type.getName()) {
            case "boolean" -> (value.longValue() & 1) != 0;
            case "byte" -> value.byteValue();
            case "short" -> value.shortValue();
            case "char" -> (char) value.intValue();
            case "int" -> value.intValue();
            case "long" -> value.longValue();
            case "float" -> value.floatValue();
            default -> value.doubleValue();
        };
    }

    static Object array(Class<?> type, int length, IntFunction<Object> element) {
        Object array = Array.newInstance(type, length);
        for (int i = 0; i < length; i++) {
            Array.set(array, i, element.apply(i));
        }
        return array;
    }

    static int size(Class<?> type) {
        return switch (type.getName()) {
            case "boolean", "byte" -> 1;
            case "short", "char" -> 2;
            case "int", "float" -> 4;
            default -> 8;
        };
    }

    /** Returns an array's bytes as a device holds them. */
    static ByteBuffer bytes(Object array) {
        int length = Array.getLength(array);
        ByteBuffer bytes = ByteBuffer.allocate(size(array.getClass().getComponentType()) * length)
                .order(ByteOrder.LITTLE_ENDIAN);
        switch (array.getClass().getComponentType().getName()) {
            case "boolean" -> IntStream.range(0, length)
                    .forEach(i -> bytes.put(i, (byte) bits(((boolean[]) array)[i])));
            case "byte" -> bytes.put(0, (byte[]) array);
            case "short" -> bytes.asShortBuffer().put((short[]) array);
            case "char" -> bytes.asCharBuffer().put((char[]) array);
            case "int" -> bytes.asIntBuffer().put((int[]) array);
            case "long" -> bytes.asLongBuffer().put((long[]) array);
            case "float" -> bytes.asFloatBuffer().put((float[]) array);
            default -> bytes.asDoubleBuffer().put((double[]) array);
        }
        return bytes;
    }

    static long bits(Object value) {
        if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        if (value instanceof Character letter) {
            return letter;
        }
        if (value instanceof Float number) {
            return Float.floatToRawIntBits(number);
        }
        if (value instanceof Double number) {
            return Double.doubleToRawLongBits(number);
        }
        return ((Number) value).longValue();
    }
}
