package jtg.internal.values;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtg.api.annotations.GPUVectorType;

/** Turns a primitive, an alias, a vector or a struct into its bytes, and bytes into a new one. */
public interface Codec {
    /** The bytes start as zeros, and stay so for a null. */
    void put(ByteBuffer bytes, int at, Object value);

    Object get(ByteBuffer bytes, int at);

    /** The objects that a value is made of. Their tags follow those of their fields, in memory's order. */
    int tagCount();

    boolean hasArray();

    static Codec of(Class<?> type, Layout layout) {
        if (type.isPrimitive() && layout.kind() == Layout.Kind.SCALAR && type == layout.scalar()) {
            return new Primitive(type.descriptorString().charAt(0));
        }
        if (type.isArray() && layout.kind() == Layout.Kind.ARRAY) {
            Layout element = layout.members().get(0);
            return new FixedArray(type.getComponentType(), of(type.getComponentType(), element), layout);
        }
        if (type.isPrimitive() || type.isArray() || layout.kind() == Layout.Kind.ARRAY) {
            throw Layout.mismatch("the type " + type.getTypeName());
        }
        return Fields.of(ValueClass.of(type), layout);
    }

    record Primitive(char descriptor) implements Codec {
        @Override
        public int tagCount() {
            return 0;
        }

        @Override
        public boolean hasArray() {
            return false;
        }

        @Override
        public void put(ByteBuffer bytes, int at, Object value) {
            switch (descriptor) {
                case 'Z' -> bytes.put(at, (byte) ((boolean) value ? 1 : 0));
                case 'B' -> bytes.put(at, (byte) value);
                case 'S' -> bytes.putShort(at, (short) value);
                case 'C' -> bytes.putChar(at, (char) value);
                case 'I' -> bytes.putInt(at, (int) value);
                case 'J' -> bytes.putLong(at, (long) value);
                case 'F' -> bytes.putFloat(at, (float) value);
                default -> bytes.putDouble(at, (double) value);
            }
        }

        @Override
        public Object get(ByteBuffer bytes, int at) {
            return switch (descriptor) {
                case 'Z' -> bytes.get(at) != 0;
                case 'B' -> bytes.get(at);
                case 'S' -> bytes.getShort(at);
                case 'C' -> bytes.getChar(at);
                case 'I' -> bytes.getInt(at);
                case 'J' -> bytes.getLong(at);
                case 'F' -> bytes.getFloat(at);
                default -> bytes.getDouble(at);
            };
        }
    }

    record FixedArray(Class<?> type, Codec element, Layout layout) implements Codec {
        @Override
        public int tagCount() {
            return 1;
        }

        @Override
        public boolean hasArray() {
            return true;
        }

        @Override
        public void put(ByteBuffer bytes, int at, Object array) {
            if (array == null) {
                return;
            }
            ValueClass.checkLength(layout.name(), array, layout.count());
            for (int i = 0; i < layout.count(); i++) {
                element.put(bytes, at + i * layout.members().get(0).size(), Array.get(array, i));
            }
        }

        @Override
        public Object get(ByteBuffer bytes, int at) {
            Object array = Array.newInstance(type, layout.count());
            for (int i = 0; i < layout.count(); i++) {
                Array.set(array, i, element.get(bytes, at + i * layout.members().get(0).size()));
            }
            return array;
        }
    }

    /** The arrays are in the order of the class's fields. */
    record Fields(ValueClass type, Codec[] codecs, int[] offsets, int[] firstTags, int tagCount) implements Codec {
        static Fields of(ValueClass type, Layout layout) {
            List<Field> fields = type.fields;
            GPUVectorType vector = type.type.getAnnotation(GPUVectorType.class);
            List<String> names = layout.kind() == Layout.Kind.STRUCT
                    ? layout.members().stream().map(Layout::name).toList()
                    : vector != null ? List.of(vector.fields())
                    : fields.stream().map(Field::getName).toList();
            int count = switch (layout.kind()) {
                case STRUCT -> names.size();
                case VECTOR -> layout.count();
                default -> 1;
            };
            if (fields.size() != count || !fields.stream().map(Field::getName).allMatch(names::contains)) {
                throw Layout.mismatch("the class " + type.type.getName());
            }
            Codec[] codecs = new Codec[count];
            int[] offsets = new int[count];
            for (int i = 0; i < count; i++) {
                int place = names.indexOf(fields.get(i).getName());
                Layout part = switch (layout.kind()) {
                    case STRUCT -> layout.members().get(place);
                    case VECTOR -> layout.members().get(0);
                    default -> layout;
                };
                codecs[i] = Codec.of(fields.get(i).getType(), part);
                offsets[i] = layout.kind() == Layout.Kind.STRUCT ? part.offset() : place * part.size();
            }
            int[] firstTags = IntStream.of(offsets).map(offset -> IntStream.range(0, count)
                    .filter(other -> offsets[other] < offset).map(other -> codecs[other].tagCount()).sum()).toArray();
            return new Fields(type, codecs, offsets, firstTags, Stream.of(codecs).mapToInt(Codec::tagCount).sum() + 1);
        }

        @Override
        public boolean hasArray() {
            return Stream.of(codecs).anyMatch(Codec::hasArray);
        }

        @Override
        public void put(ByteBuffer bytes, int at, Object value) {
            for (int i = 0; i < codecs.length && value != null; i++) {
                codecs[i].put(bytes, at + offsets[i], type.get(value, i));
            }
        }

        @Override
        public Object get(ByteBuffer bytes, int at) {
            Object[] values = new Object[codecs.length];
            for (int i = 0; i < codecs.length; i++) {
                values[i] = codecs[i].get(bytes, at + offsets[i]);
            }
            return type.create(values);
        }
    }
}
