package jtg.internal.classes;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import jtg.internal.asm.Attribute;
import jtg.internal.asm.ClassReader;
import jtg.internal.asm.ClassTooLargeException;
import jtg.internal.asm.ClassWriter;
import jtg.internal.asm.MethodTooLargeException;
import jtg.internal.asm.Opcodes;
import jtg.internal.asm.tree.ClassNode;

/** Opens a class file of any version with ASM, and reports what ASM cannot read or write as an IOException. */
public final class ClassFile {
    private static final int MAGIC = 0xCAFEBABE;
    private static final int VERSION_AT = 4;
    private static final int MAJOR_VERSION_AT = 6;
    private static final int POOL_AT = 10;
    private static final int UTF8_TAG = 1;
    private static final int CLASS_TAG = 7;

    private final byte[] bytes;
    private final ClassReader reader;

    /** Reads only as far as the end of the constant pool. */
    public ClassFile(byte[] bytes) throws IOException {
        if (bytes.length < POOL_AT || ByteBuffer.wrap(bytes).getInt() != MAGIC) {
            throw new IOException("a file that ends in .class is not a class file");
        }
        this.bytes = bytes;
        try {
            reader = new ClassReader(withKnownVersion(bytes));
        } catch (RuntimeException malformed) {
            throw damaged(malformed);
        }
    }

    /**
     * ASM refuses the version of any JDK that is newer than itself, although the format seldom changes. It keeps an
     * attribute that it does not know, and still fails on an unknown kind of constant or instruction.
     */
    private static byte[] withKnownVersion(byte[] bytes) {
        boolean isKnown = ByteBuffer.wrap(bytes).getChar(MAJOR_VERSION_AT) <= Opcodes.V17;
        return isKnown ? bytes : ByteBuffer.wrap(bytes.clone()).putChar(MAJOR_VERSION_AT, (char) Opcodes.V17).array();
    }

    /** ASM does not validate its input, so any unchecked exception can mean a damaged file. */
    private static IOException damaged(RuntimeException cause) {
        return new IOException("a class file is damaged, or has a format that is newer than this jtg", cause);
    }

    /** Parses the whole class. The tree has the file's own version. */
    public ClassNode parse() throws IOException {
        ClassNode node = new ClassNode();
        try {
            reader.accept(node, new Attribute[] {new OriginalName(null)}, 0);
        } catch (RuntimeException malformed) {
            throw damaged(malformed);
        }
        node.version = ByteBuffer.wrap(bytes).getInt(VERSION_AT);
        return node;
    }

    /** Writes a tree that {@link #parse} gave. Constants keep their indexes, which unknown attributes may hold. */
    public byte[] rewrite(ClassNode edited) throws IOException {
        ClassWriter writer = new ClassWriter(reader, 0);
        edited.accept(writer);
        try {
            return writer.toByteArray();
        } catch (MethodTooLargeException full) {
            throw new IOException("the kernel is too long for the JVM with its launch; move a part to a helper", full);
        } catch (ClassTooLargeException full) {
            throw new IOException("the class has no room for more constants; move the kernel to a smaller one", full);
        }
    }

    /** Whether the class may use the annotation anywhere. */
    public boolean mentions(Class<?> annotation) throws IOException {
        return texts().contains(annotation.descriptorString());
    }

    /** Every class that this one names, as {@code pkg/Outer$Inner}, and maybe some that do not exist. */
    public Set<String> references() throws IOException {
        Set<String> names = new TreeSet<>();
        Pattern classInDescriptor = Pattern.compile("L([^;<]+)[;<]");
        for (String text : texts()) {
            if (text.startsWith("(") || text.startsWith("[") || text.startsWith("L")) {
                classInDescriptor.matcher(text).results().forEach(match -> names.add(match.group(1)));
            }
        }
        char[] buffer = new char[reader.getMaxStringLength()];
        try {
            constantsWith(CLASS_TAG).stream().map(offset -> reader.readUTF8(offset, buffer))
                    .filter(name -> !name.startsWith("[")).forEach(names::add);
        } catch (RuntimeException malformed) {
            throw damaged(malformed);
        }
        return names;
    }

    private List<String> texts() throws IOException {
        List<String> texts = new ArrayList<>();
        for (int offset : constantsWith(UTF8_TAG)) {
            texts.add(new DataInputStream(new ByteArrayInputStream(bytes, offset, bytes.length - offset)).readUTF());
        }
        return texts;
    }

    /** The offsets of the pool's entries of one kind. The pool is much cheaper to search than the parsed class. */
    private List<Integer> constantsWith(int tag) {
        List<Integer> offsets = new ArrayList<>();
        for (int index = 1; index < reader.getItemCount(); index++) {
            int offset = reader.getItem(index); // 0 for the second half of a long or a double
            if (offset != 0 && reader.readByte(offset - 1) == tag) {
                offsets.add(offset);
            }
        }
        return offsets;
    }
}
