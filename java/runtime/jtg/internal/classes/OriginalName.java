package jtg.internal.classes;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import jtg.internal.asm.Attribute;
import jtg.internal.asm.ByteVector;
import jtg.internal.asm.ClassReader;
import jtg.internal.asm.ClassWriter;
import jtg.internal.asm.Label;
import jtg.internal.asm.tree.ClassNode;

/**
 * The name that a class of kernels had in javac, and that its bundle has. Shading changes every name in the constant
 * pool, but copies an attribute that it does not know.
 */
public final class OriginalName extends Attribute {
    private final String name;

    /** @param name null for the prototype that ASM reads the attribute with */
    OriginalName(String name) {
        super("JtgOriginalName");
        this.name = name;
    }

    public static void insert(ClassNode type) {
        type.visitAttribute(new OriginalName(type.name.replace('/', '.')));
    }

    public static Optional<String> in(ClassNode type) {
        for (Attribute attribute : Members.orEmpty(type.attrs)) {
            if (attribute instanceof OriginalName original) {
                return Optional.of(original.name);
            }
        }
        return Optional.empty();
    }

    /** Gives the class's present name if its file records no other. */
    public static String of(Class<?> type) {
        try {
            return in(new ClassFile(ClassBytes.of(type)).parse()).orElse(type.getName());
        } catch (IOException hidden) {
            return type.getName();
        }
    }

    @Override
    protected Attribute read(ClassReader reader, int offset, int length, char[] buffer, int code, Label[] labels) {
        byte[] text = new byte[length];
        for (int i = 0; i < length; i++) {
            text[i] = (byte) reader.readByte(offset + i);
        }
        return new OriginalName(new String(text, StandardCharsets.UTF_8));
    }

    @Override
    protected ByteVector write(ClassWriter writer, byte[] code, int codeLength, int maxStack, int maxLocals) {
        byte[] text = name.getBytes(StandardCharsets.UTF_8);
        return new ByteVector().putByteArray(text, 0, text.length);
    }
}
