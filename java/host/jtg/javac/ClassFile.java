package jtg.javac;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * A class file whose methods can be edited and whose constant pool can grow; the rest is kept as it
 * was. JDK 17 has no API for this, and a library inside jtg.jar would clash with its users' own.
 */
final class ClassFile {
    private static final int POOL_START = 10;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int STRING = 8;
    private static final int METHOD_REF = 10;
    private static final int NAME_AND_TYPE = 12;
    private static final Pattern CLASS_IN_DESCRIPTOR = Pattern.compile("L([^;<]+)[;<]");

    record Attribute(int name, byte[] bytes) {}

    record Member(int access, int name, int descriptor, List<Attribute> attributes) {}

    private final byte[] original;
    private final Map<Integer, String> texts = new HashMap<>();
    private final Map<Integer, Integer> classNames = new HashMap<>();
    private final Output addedConstants = new Output();
    private final List<Member> methods;
    private final int poolEnd;
    private final int methodsStart;
    private final int methodsEnd;
    private int constantCount;

    ClassFile(byte[] bytes) throws IOException {
        original = bytes;
        ByteBuffer in = ByteBuffer.wrap(bytes).position(POOL_START - 2);
        constantCount = in.getChar();
        for (int index = 1; index < constantCount; index++) {
            int tag = in.get();
            readConstant(in, index, tag);
            if (tag == LONG || tag == DOUBLE) {
                index++;
            }
        }
        poolEnd = in.position();
        take(in, 6); // access, this class and its superclass
        take(in, 2 * in.getChar()); // interfaces
        readMembers(in); // fields
        methodsStart = in.position();
        methods = readMembers(in);
        methodsEnd = in.position();
    }

    private void readConstant(ByteBuffer in, int index, int tag) throws IOException {
        switch (tag) {
            case UTF8 -> {
                byte[] text = take(in, 2 + in.getChar(in.position()));
                texts.put(index, new DataInputStream(new ByteArrayInputStream(text)).readUTF());
            }
            case CLASS -> classNames.put(index, (int) in.getChar());
            case STRING, 16, 19, 20 -> take(in, 2);
            case 15 -> take(in, 3);
            case 3, 4, 9, METHOD_REF, 11, NAME_AND_TYPE, 17, 18 -> take(in, 4);
            case LONG, DOUBLE -> take(in, 8);
            default -> throw new IOException("a class file has a constant of the unknown kind " + tag);
        }
    }

    private static List<Member> readMembers(ByteBuffer in) {
        List<Member> members = new ArrayList<>();
        for (int left = in.getChar(); left > 0; left--) {
            members.add(new Member(in.getChar(), in.getChar(), in.getChar(), readAttributes(in)));
        }
        return members;
    }

    static List<Attribute> readAttributes(ByteBuffer in) {
        List<Attribute> attributes = new ArrayList<>();
        for (int left = in.getChar(); left > 0; left--) {
            attributes.add(new Attribute(in.getChar(), take(in, in.getInt())));
        }
        return attributes;
    }

    static byte[] take(ByteBuffer in, int count) {
        byte[] bytes = new byte[count];
        in.get(bytes);
        return bytes;
    }

    static void writeAttributes(Output out, List<Attribute> attributes) {
        out.u2(attributes.size());
        for (Attribute attribute : attributes) {
            out.u2(attribute.name()).u4(attribute.bytes().length).bytes(attribute.bytes());
        }
    }

    byte[] toBytes() {
        Output out = new Output();
        out.write(original, 0, POOL_START - 2);
        out.u2(constantCount).write(original, POOL_START, poolEnd - POOL_START);
        out.bytes(addedConstants.toByteArray()).write(original, poolEnd, methodsStart - poolEnd);
        out.u2(methods.size());
        for (Member method : methods) {
            writeAttributes(out.u2(method.access()).u2(method.name()).u2(method.descriptor()), method.attributes());
        }
        out.write(original, methodsEnd, original.length - methodsEnd);
        return out.toByteArray();
    }

    List<Member> methods() {
        return methods;
    }

    /** The constant that is the class itself. */
    int thisClass() {
        return ByteBuffer.wrap(original).getChar(poolEnd + 2);
    }

    String text(int constant) {
        return texts.get(constant);
    }

    Optional<Attribute> find(List<Attribute> attributes, String name) {
        return attributes.stream().filter(attribute -> text(attribute.name()).equals(name)).findFirst();
    }

    /** Whether the class may use the annotation anywhere. */
    boolean mentions(Class<?> annotation) {
        return texts.containsValue(annotation.descriptorString());
    }

    /** Every class that this one names, as {@code pkg/Outer$Inner}, and maybe some that do not exist. */
    Set<String> references() {
        Set<String> names = new TreeSet<>();
        classNames.values().stream().map(texts::get).filter(name -> !name.startsWith("[")).forEach(names::add);
        for (String text : texts.values()) {
            if (text.startsWith("(") || text.startsWith("[") || text.startsWith("L")) {
                CLASS_IN_DESCRIPTOR.matcher(text).results().forEach(match -> names.add(match.group(1)));
            }
        }
        return names;
    }

    int addText(String text) throws IOException {
        addedConstants.u1(UTF8).text(text);
        texts.put(constantCount, text);
        return nextConstant();
    }

    int addString(String text) throws IOException {
        return add(STRING, addText(text));
    }

    int addClass(Class<?> type) throws IOException {
        return add(CLASS, addText(type.getName().replace('.', '/')));
    }

    int addMethod(Class<?> owner, String name, String descriptor) throws IOException {
        return add(METHOD_REF, addClass(owner), add(NAME_AND_TYPE, addText(name), addText(descriptor)));
    }

    private int add(int tag, int... parts) throws IOException {
        addedConstants.u1(tag);
        for (int part : parts) {
            addedConstants.u2(part);
        }
        return nextConstant();
    }

    private int nextConstant() throws IOException {
        if (constantCount == Character.MAX_VALUE) {
            throw new IOException("the class has no room for more constants; move the kernel to a smaller one");
        }
        return constantCount++;
    }
}
