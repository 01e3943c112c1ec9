package jtg.internal.values;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import jtg.internal.Errors;

/**
 * Numbers of one type in a NIO buffer or a memory segment. The JDK copies them, so a file that was cut short or an
 * arena that was closed gives its exception, where native code would crash.
 */
public interface HostNumbers {
    int length();

    boolean isReadOnly();

    /** Copies between the whole of {@code window}, which is of their type, and as many from {@code first} on. */
    void copy(int first, Buffer window, boolean toWindow);

    /** The bytes, where they lie outside the heap in the machine's order. Otherwise null. */
    default ByteBuffer directBytes() {
        return null;
    }

    /** Those between its position and its limit. */
    static HostNumbers of(Buffer buffer, Class<?> arrayType) {
        Class<?> type = numberTypeOf(arrayType);
        if (buffer == null) {
            throw Errors.invocation("argument-null", "the NIO buffer is null", "");
        }
        if (!(buffer instanceof ByteBuffer bytes)) {
            if (!typeOfView(type).isInstance(buffer)) {
                throw Errors.invocation("argument-type-mismatch", "the numbers of a " + arrayType.getTypeName()
                        + " take a " + typeOfView(type).getSimpleName() + " or a ByteBuffer, not " + buffer, "");
            }
            return new InBuffer(buffer.slice(), null);
        }
        // Every ByteBuffer starts big-endian, even one that maps a file of little-endian numbers.
        if (type != byte.class && bytes.order() != ByteOrder.nativeOrder()) {
            throw Errors.invocation("argument-byte-order", "the ByteBuffer is " + bytes.order(),
                    "call order(ByteOrder.nativeOrder()) or, if its numbers are in that order, pass a view such as"
                    + " asFloatBuffer()");
        }
        ByteBuffer remaining = bytes.slice().order(ByteOrder.nativeOrder());
        countIn(remaining.capacity(), type);
        return new InBuffer(viewOf(remaining, type), remaining.isDirect() ? remaining : null);
    }

    static HostNumbers ofSegment(Object segment, Class<?> arrayType) {
        return new SegmentNumbers(segment, numberTypeOf(arrayType));
    }

    private static Class<?> numberTypeOf(Class<?> arrayType) {
        Class<?> type = arrayType == null ? null : arrayType.getComponentType();
        if (type == null || !type.isPrimitive() || type == boolean.class) {
            throw Errors.invocation("argument-type-mismatch", "a NIO buffer or a segment stands for an array of "
                    + "numbers, not for " + (arrayType == null ? null : arrayType.getTypeName()), "pass a Java array");
        }
        return type;
    }

    static int countIn(long bytes, Class<?> type) {
        int size = Layout.of(type).size();
        if (bytes % size != 0) {
            throw Errors.invocation("buffer-shape-mismatch",
                    bytes + " bytes are no whole number of " + type + "s, which take " + size + " each", "");
        }
        if (bytes / size > Integer.MAX_VALUE) {
            throw Errors.invocation("array-too-long", "a buffer has at most " + Integer.MAX_VALUE + " elements, not "
                    + bytes / size, "upload it in slices");
        }
        return (int) (bytes / size);
    }

    private static Class<?> typeOfView(Class<?> type) {
        return switch (type.descriptorString()) {
            case "S" -> ShortBuffer.class;
            case "C" -> CharBuffer.class;
            case "I" -> IntBuffer.class;
            case "J" -> LongBuffer.class;
            case "F" -> FloatBuffer.class;
            case "D" -> DoubleBuffer.class;
            default -> ByteBuffer.class;
        };
    }

    static Buffer viewOf(ByteBuffer bytes, Class<?> type) {
        return switch (type.descriptorString()) {
            case "S" -> bytes.asShortBuffer();
            case "C" -> bytes.asCharBuffer();
            case "I" -> bytes.asIntBuffer();
            case "J" -> bytes.asLongBuffer();
            case "F" -> bytes.asFloatBuffer();
            case "D" -> bytes.asDoubleBuffer();
            default -> bytes;
        };
    }

    static Buffer wrap(Object array) {
        return switch (array.getClass().descriptorString()) {
            case "[S" -> ShortBuffer.wrap((short[]) array);
            case "[C" -> CharBuffer.wrap((char[]) array);
            case "[I" -> IntBuffer.wrap((int[]) array);
            case "[J" -> LongBuffer.wrap((long[]) array);
            case "[F" -> FloatBuffer.wrap((float[]) array);
            case "[D" -> DoubleBuffer.wrap((double[]) array);
            default -> ByteBuffer.wrap((byte[]) array);
        };
    }

    record InBuffer(Buffer numbers, ByteBuffer directBytes) implements HostNumbers {
        @Override
        public int length() {
            return numbers.capacity();
        }

        @Override
        public boolean isReadOnly() {
            return numbers.isReadOnly();
        }

        @Override
        public void copy(int first, Buffer window, boolean toWindow) {
            Buffer part = numbers.slice(first, window.capacity());
            put(toWindow ? window : part, toWindow ? part : window);
        }

        private static void put(Buffer to, Buffer from) {
            if (to instanceof ShortBuffer shorts) {
                shorts.put((ShortBuffer) from);
            } else if (to instanceof CharBuffer chars) {
                chars.put((CharBuffer) from);
            } else if (to instanceof IntBuffer ints) {
                ints.put((IntBuffer) from);
            } else if (to instanceof LongBuffer longs) {
                longs.put((LongBuffer) from);
            } else if (to instanceof FloatBuffer floats) {
                floats.put((FloatBuffer) from);
            } else if (to instanceof DoubleBuffer doubles) {
                doubles.put((DoubleBuffer) from);
            } else {
                ((ByteBuffer) to).put((ByteBuffer) from);
            }
        }
    }
}
