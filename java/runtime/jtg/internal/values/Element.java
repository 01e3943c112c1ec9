package jtg.internal.values;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jtg.internal.bridge.Native;

/** Copies arrays of one type to and from native memory. Its engine's lock guards it. */
public final class Element {
    /** Copying to or from an array holds up the garbage collector, so it is done in pieces. */
    private static final int PRIMITIVE_PIECE = 1 << 22;
    private static final int OBJECT_PIECE = 1 << 16;

    public final Layout layout;
    public final int size;
    /** A {@code jtg::ScalarType}, or -1. */
    public final int scalarType;
    public final Codec codec;
    public final boolean isPrimitive;
    private final ByteBuffer word = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.nativeOrder());

    public Element(Class<?> type, Layout layout) {
        this.layout = layout;
        size = layout.size();
        scalarType = layout.kind() == Layout.Kind.SCALAR ? Layout.SCALARS.indexOf(layout.scalar()) : -1;
        codec = Codec.of(type, layout);
        isPrimitive = type.isPrimitive();
    }

    public static Element of(Class<?> primitive) {
        return new Element(primitive, Layout.of(primitive));
    }

    public boolean isScalar() {
        return scalarType >= 0;
    }

    /** A scalar's bytes, then zeros. */
    public long bitsOf(Object value) {
        codec.put(word.putLong(0, 0), 0, value);
        return word.getLong(0);
    }

    /** A vector's or a struct's bytes. */
    public byte[] bytesOf(Object value) {
        ByteBuffer bytes = ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());
        codec.put(bytes, 0, value);
        return bytes.array();
    }

    public void toNative(Object array, int first, int count, long address) {
        if (isPrimitive) {
            copyPrimitives(array, first, count, address, false);
            return;
        }
        int piece = Math.max(1, OBJECT_PIECE / size);
        for (int done = 0, more; done < count; done += more) {
            more = Math.min(piece, count - done);
            ByteBuffer bytes = ByteBuffer.allocate(more * size).order(ByteOrder.nativeOrder());
            for (int i = 0; i < more; i++) {
                codec.put(bytes, i * size, ((Object[]) array)[first + done + i]);
            }
            Native.copyArray(bytes.array(), 0, address + (long) done * size, bytes.capacity(), false);
        }
    }

    /** An array of objects gets new ones. */
    public void fromNative(Object array, int first, int count, long address) {
        if (isPrimitive) {
            copyPrimitives(array, first, count, address, true);
        } else {
            read(count, address, (bytes, at, index) -> ((Object[]) array)[first + index] = codec.get(bytes, at));
        }
    }

    interface Reader {
        void read(ByteBuffer bytes, int at, int index);
    }

    /** Shows the reader the bytes of each element in turn. */
    void read(int count, long address, Reader reader) {
        int piece = Math.max(1, OBJECT_PIECE / size);
        ByteBuffer bytes = ByteBuffer.allocate(Math.min(piece, count) * size).order(ByteOrder.nativeOrder());
        for (int done = 0, more; done < count; done += more) {
            more = Math.min(piece, count - done);
            Native.copyArray(bytes.array(), 0, address + (long) done * size, (long) more * size, true);
            for (int i = 0; i < more; i++) {
                reader.read(bytes, i * size, done + i);
            }
        }
    }

    private void copyPrimitives(Object array, int first, int count, long address, boolean toArray) {
        int piece = PRIMITIVE_PIECE / size;
        for (int done = 0, more; done < count; done += more) {
            more = Math.min(piece, count - done);
            Native.copyArray(array, (long) (first + done) * size, address + (long) done * size, (long) more * size,
                    toArray);
        }
    }
}
