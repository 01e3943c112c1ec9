package jtg.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reflection lists a class's methods only if it can load every class in all their signatures, though the JVM runs the
 * class without those. Then this lists the methods of a copy of the class, which has nothing but the declarations of
 * its static methods whose classes are present. They have the names and annotations of the originals, and cannot be
 * called.
 */
final class DeclaredMethods {
    private static final Set<String> KEPT_ATTRIBUTES = Set.of(
            "RuntimeVisibleAnnotations", "RuntimeVisibleParameterAnnotations", "MethodParameters", "BootstrapMethods");
    private static final int UTF8 = 1;
    private static final int CLASS = 7;

    private final ClassLoader loader;
    private final DataInputStream in;
    private final Map<Integer, String> texts = new HashMap<>();

    private DeclaredMethods(ClassLoader loader, InputStream classFile) throws IOException {
        this.loader = loader;
        in = new DataInputStream(new ByteArrayInputStream(classFile.readAllBytes()));
    }

    static Method[] of(Class<?> owner) {
        try {
            return owner.getDeclaredMethods();
        } catch (LinkageError absent) {
            try (InputStream file = owner.getResourceAsStream("/" + owner.getName().replace('.', '/') + ".class")) {
                if (file != null) {
                    byte[] copy = new DeclaredMethods(owner.getClassLoader(), file).copyClass();
                    return new Definer(owner.getClassLoader()).define(copy).getDeclaredMethods();
                }
            } catch (IOException unreadable) {
                absent.addSuppressed(unreadable);
            }
            throw absent;
        }
    }

    private static final class Definer extends ClassLoader {
        Definer(ClassLoader parent) {
            super(parent);
        }

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    private byte[] copyClass() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeLong(in.readLong()); // the magic number and the version
        int constants = in.readUnsignedShort();
        out.writeShort(constants + 2);
        for (int index = 1; index < constants;) {
            index += copyConstant(index, out);
        }
        out.writeByte(UTF8);
        out.writeUTF("java/lang/Object");
        out.writeByte(CLASS);
        out.writeShort(constants);

        in.skipBytes(2); // the access flags
        out.writeShort(Modifier.FINAL);
        out.writeShort(in.readUnsignedShort());
        in.skipBytes(2); // the superclass
        out.writeShort(constants + 1);
        in.skipBytes(2 * in.readUnsignedShort());
        readMembers();
        out.writeInt(0); // no interfaces and no fields
        writeCounted(readMembers(), out);
        writeCounted(readAttributes(), out);
        return bytes.toByteArray();
    }

    /** Gives the number of places that it takes. */
    private int copyConstant(int index, DataOutputStream out) throws IOException {
        int tag = in.readUnsignedByte();
        out.writeByte(tag);
        if (tag == UTF8) {
            texts.put(index, in.readUTF());
            out.writeUTF(texts.get(index));
            return 1;
        }
        int size = switch (tag) {
            case CLASS, 8, 16, 19, 20 -> 2;
            case 15 -> 3;
            case 3, 4, 9, 10, 11, 12, 17, 18 -> 4;
            case 5, 6 -> 8;
            default -> throw new IOException("the class file has a constant of the unknown kind " + tag);
        };
        out.write(in.readNBytes(size));
        return size == 8 ? 2 : 1;
    }

    /** Gives the methods that may be kernels, as native ones. */
    private List<byte[]> readMembers() throws IOException {
        List<byte[]> kept = new ArrayList<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            int access = in.readUnsignedShort();
            int name = in.readUnsignedShort();
            int descriptor = in.readUnsignedShort();
            List<byte[]> attributes = readAttributes();
            if (Modifier.isStatic(access) && !texts.get(name).equals("<clinit>") && canLoad(texts.get(descriptor))) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                DataOutputStream out = new DataOutputStream(bytes);
                out.writeShort(access | Modifier.NATIVE);
                out.writeShort(name);
                out.writeShort(descriptor);
                writeCounted(attributes, out);
                kept.add(bytes.toByteArray());
            }
        }
        return kept;
    }

    private boolean canLoad(String descriptor) {
        try {
            return descriptor.endsWith(")V") && MethodType.fromMethodDescriptorString(descriptor, loader) != null;
        } catch (TypeNotPresentException | LinkageError absent) {
            return false;
        }
    }

    private List<byte[]> readAttributes() throws IOException {
        List<byte[]> kept = new ArrayList<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            in.mark(0);
            String name = texts.get(in.readUnsignedShort());
            int length = in.readInt();
            in.reset();
            byte[] attribute = in.readNBytes(Short.BYTES + Integer.BYTES + length);
            if (KEPT_ATTRIBUTES.contains(name)) {
                kept.add(attribute);
            }
        }
        return kept;
    }

    private static void writeCounted(List<byte[]> items, DataOutputStream out) throws IOException {
        out.writeShort(items.size());
        for (byte[] item : items) {
            out.write(item);
        }
    }
}
