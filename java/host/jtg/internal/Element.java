package jtg.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Copies arrays of one type to and from native memory. Its engine's lock guards it. */
final class Element {
    /** Copying to or from an array holds up the garbage collector, so it is done in pieces. */
    private static final int PRIMITIVE_PIECE = 1 << 22;
    private static final int OBJECT_PIECE = 1 << 16;

    final Layout layout;
    final int size;
    /** A {@code jtg::ScalarType}, or -1. */
    final int scalarType;
    private final Codec codec;
    private final boolean isPrimitive;
    private final ByteBuffer word = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.nativeOrder());

    Element(Class<?> type, Layout layout) {
        this.layout = layout;
        size = layout.size();
        scalarType = layout.kind() == Layout.Kind.SCALAR ? Layout.SCALARS.indexOf(layout.scalar()) : -1;
        codec = Codec.of(type, layout);
        isPrimitive = type.isPrimitive();
    }

    boolean isScalar() {
        return scalarType >= 0;
    }

    /** A scalar's bytes, then zeros. */
    long bitsOf(Object value) {
        codec.put(word.putLong(0, 0), 0, value);
        return word.getLong(0);
    }

    void toNative(Object array, int first, int count, long address) {
        copy(array, first, count, address, false);
    }

    void fromNative(Object array, int first, int count, long address) {
        copy(array, first, count, address, true);
    }

    private void copy(Object array, int first, int count, long address, boolean toArray) {
        int piece = Math.max(1, (isPrimitive ? PRIMITIVE_PIECE : OBJECT_PIECE) / size);
        for (int done = 0, more; done < count; done += more) {
            more = Math.min(piece, count - done);
            long at = address + (long) done * size;
            if (isPrimitive) {
                Native.copyArray(array, (long) (first + done) * size, at, (long) more * size, toArray);
            } else {
                copyObjects((Object[]) array, first + done, more, at, toArray);
            }
        }
    }

    private void copyObjects(Object[] array, int first, int count, long address, boolean toArray) {
        ByteBuffer bytes = ByteBuffer.allocate(count * size).order(ByteOrder.nativeOrder());
        for (int i = 0; i < count && !toArray; i++) {
            codec.put(bytes, i * size, array[first + i]);
        }
        Native.copyArray(bytes.array(), 0, address, bytes.capacity(), toArray);
        for (int i = 0; i < count && toArray; i++) {
            array[first + i] = codec.get(bytes, i * size);
        }
    }
}
