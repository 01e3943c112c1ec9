package jtg.internal.values;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Consumer;
import jtg.internal.Errors;

/** An array of objects in native memory, with the {@link Identities tags} of each element's objects. */
public final class TaggedArray {
    public final int[] tags;
    private final Element element;
    private final int length;
    private final Identities identities;

    /** All of its objects are new ones. */
    public TaggedArray(Element element, int length, Identities identities) {
        this.element = element;
        this.length = length;
        this.identities = identities;
        long count = (long) length * element.codec.tagCount();
        if (count >= Integer.MAX_VALUE) {
            throw Errors.invocation("array-too-long", "an array holds " + count + " objects, which is too many",
                    "pass a GpuBuffer");
        }
        tags = new int[(int) count];
    }

    public TaggedArray(Element element, Object[] objects, Identities identities) {
        this(element, objects.length, identities);
        for (int i = 0; i < length; i++) {
            add(element.codec, objects[i], i * element.codec.tagCount());
        }
    }

    private void add(Codec codec, Object object, int first) {
        tags[first + codec.tagCount() - 1] = identities.add(object);
        if (object != null && codec instanceof Codec.Fields fields) {
            for (int i = 0; i < fields.codecs().length; i++) {
                if (fields.codecs()[i].tagCount() > 0) {
                    add(fields.codecs()[i], fields.type().get(object, i), first + fields.firstTags()[i]);
                }
            }
        }
    }

    /** An object in the bytes: where it starts, and where its tags do. */
    private final class Part {
        final Codec codec;
        final ByteBuffer bytes;
        final int at;
        final int first;

        Part(Codec codec, ByteBuffer bytes, int at, int first) {
            this.codec = codec;
            this.bytes = bytes;
            this.at = at;
            this.first = first;
        }

        int tag() {
            return tags[first + codec.tagCount() - 1];
        }

        int fieldCount() {
            return codec instanceof Codec.Fields fields ? fields.codecs().length : 0;
        }

        Part field(int i) {
            Codec.Fields fields = (Codec.Fields) codec;
            return new Part(fields.codecs()[i], bytes, at + fields.offsets()[i], first + fields.firstTags()[i]);
        }

        /** Visits the host's objects that it is or holds. */
        void forEachObject(boolean outermostOnly, Consumer<Part> visit) {
            if (codec.tagCount() == 0 || tag() == Identities.NULL) {
                return;
            }
            if (tag() > Identities.NEW) {
                visit.accept(this);
            }
            for (int i = 0; i < fieldCount() && !(outermostOnly && tag() > Identities.NEW); i++) {
                field(i).forEachObject(outermostOnly, visit);
            }
        }

        boolean differsFrom(Object object) {
            if (!(codec instanceof Codec.Fields fields)) {
                return !Objects.deepEquals(object, codec.get(bytes, at));
            }
            for (int i = 0; i < fieldCount(); i++) {
                Part field = field(i);
                Object value = fields.type().get(object, i);
                if (field.codec.tagCount() == 0 ? field.differsFrom(value)
                        : field.tag() != identities.tagOf(value) || field.tag() == Identities.NEW) {
                    return true;
                }
            }
            return false;
        }

        /** Gives the host's own object, with the values that it has here, or else a new one. */
        Object restore() {
            if (codec.tagCount() == 0) {
                return codec.get(bytes, at);
            }
            Object object = identities.objectOf(tag());
            if (tag() == Identities.NULL || object != null && !identities.needsUpdate(tag())) {
                return object;
            }
            if (codec instanceof Codec.Fields fields) {
                Object[] values = new Object[fieldCount()];
                for (int i = 0; i < values.length; i++) {
                    values[i] = field(i).restore();
                }
                object = object == null ? fields.type().create(values) : fields.type().update(object, values);
            } else if (object == null) {
                object = codec.get(bytes, at);
            } else {
                System.arraycopy(codec.get(bytes, at), 0, object, 0, Array.getLength(object));
            }
            identities.noteMade(tag(), object);
            return object;
        }
    }

    private interface Visitor {
        void visit(Part element, int index);
    }

    private void forEachElement(long address, Visitor visitor) {
        element.read(length, address, (bytes, at, index) ->
                visitor.visit(new Part(element.codec, bytes, at, index * element.codec.tagCount()), index));
    }

    /** An object that the kernel changed in one of several places, or null. */
    public Object findSharedChange(long address) {
        Object[] found = {null};
        forEachElement(address, (whole, index) -> whole.forEachObject(false, part -> {
            if (identities.isShared(part.tag()) && part.differsFrom(identities.objectOf(part.tag()))) {
                found[0] = identities.objectOf(part.tag());
            }
        }));
        return found[0];
    }

    public void restore(Object[] array, long address) {
        forEachElement(address, (whole, index) -> {
            Object object = whole.restore();
            if (array[index] != object) {
                array[index] = object;
            }
        });
    }

    /** Updates the host's objects that lie here, and makes no array of them. */
    public void restoreObjects(long address) {
        forEachElement(address, (whole, index) -> whole.forEachObject(true, Part::restore));
    }
}
