package jtg.internal.classes;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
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
 * A class file, parsed. Its methods and attributes can be edited and its constant pool can grow; the rest is kept
 * as it was. JDK 17 has no API for this, and a library inside jtg.jar would clash with its users' own.
 */
public final class ClassFile {
    static final int UTF8 = 1;
    static final int INTEGER = 3;
    static final int FLOAT = 4;
    static final int LONG = 5;
    static final int DOUBLE = 6;
    static final int CLASS = 7;
    static final int STRING = 8;
    static final int FIELD_REF = 9;
    static final int METHOD_REF = 10;
    static final int INTERFACE_METHOD_REF = 11;
    static final int NAME_AND_TYPE = 12;
    static final int METHOD_HANDLE = 15;
    static final int METHOD_TYPE = 16;
    static final int DYNAMIC = 17;
    static final int INVOKE_DYNAMIC = 18;
    private static final int MAGIC = 0xCAFEBABE;
    private static final int POOL_START = 10;
    private static final Pattern CLASS_IN_DESCRIPTOR = Pattern.compile("L([^;<]+)[;<]");

    public record Attribute(int name, byte[] bytes) {}

    public record Member(int access, int name, int descriptor, List<Attribute> attributes) {}

    /** A field or method as code names it. One that a bootstrap method makes has no owner. */
    record Reference(String owner, String name, String descriptor) {
        /** The JVM takes longer to link a record's own {@code equals} than the whole check of a bundle takes. */
        String spell() {
            return owner + "." + name + "." + descriptor;
        }
    }

    private final byte[] original;
    private final int[] constantStarts;
    private final Map<Integer, String> texts = new HashMap<>();
    private final Map<Integer, Integer> classNames = new HashMap<>();
    private final Output addedConstants = new Output();
    private final List<Member> fields;
    private final List<Member> methods;
    private final List<Attribute> attributes;
    private final int poolEnd;
    private final int methodsStart;
    private int constantCount;

    public ClassFile(byte[] bytes) throws IOException {
        original = bytes;
        ByteBuffer in = ByteBuffer.wrap(bytes);
        if (bytes.length < POOL_START || in.getInt() != MAGIC) {
            throw new IOException("a file that ends in .class is not a class file");
        }
        constantCount = in.position(POOL_START - 2).getChar();
        constantStarts = new int[constantCount];
        for (int index = 1; index < constantCount; index++) {
            constantStarts[index] = in.position();
            int tag = in.get();
            readConstant(in, index, tag);
            if (tag == LONG || tag == DOUBLE) {
                index++;
            }
        }
        poolEnd = in.position();
        take(in, 6); // access, this class and its superclass
        take(in, 2 * in.getChar()); // interfaces
        fields = readMembers(in);
        methodsStart = in.position();
        methods = readMembers(in);
        attributes = readAttributes(in);
    }

    private void readConstant(ByteBuffer in, int index, int tag) throws IOException {
        switch (tag) {
            case UTF8 -> {
                byte[] text = take(in, 2 + in.getChar(in.position()));
                texts.put(index, new DataInputStream(new ByteArrayInputStream(text)).readUTF());
            }
            case CLASS -> classNames.put(index, (int) in.getChar());
            case STRING, METHOD_TYPE, 19, 20 -> take(in, 2);
            case METHOD_HANDLE -> take(in, 3);
            case INTEGER, FLOAT, FIELD_REF, METHOD_REF, INTERFACE_METHOD_REF, NAME_AND_TYPE, DYNAMIC, INVOKE_DYNAMIC ->
                    take(in, 4);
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

    public static List<Attribute> readAttributes(ByteBuffer in) {
        List<Attribute> attributes = new ArrayList<>();
        for (int left = in.getChar(); left > 0; left--) {
            attributes.add(new Attribute(in.getChar(), take(in, in.getInt())));
        }
        return attributes;
    }

    public static byte[] take(ByteBuffer in, int count) {
        byte[] bytes = new byte[count];
        in.get(bytes);
        return bytes;
    }

    public static void writeAttributes(Output out, List<Attribute> attributes) {
        out.u2(attributes.size());
        for (Attribute attribute : attributes) {
            out.u2(attribute.name()).u4(attribute.bytes().length).bytes(attribute.bytes());
        }
    }

    public byte[] toBytes() {
        Output out = startOutput();
        out.write(original, poolEnd, methodsStart - poolEnd);
        writeMembers(out, methods);
        writeAttributes(out, attributes);
        return out.toByteArray();
    }

    /** A class of the same name and constants, with no supertypes and no members but these. */
    public byte[] toBytesWithOnly(List<Member> onlyMethods) throws IOException {
        int superclass = addClass(Object.class);
        Output out = startOutput().u2(Modifier.FINAL).u2(thisClass()).u2(superclass).u2(0).u2(0);
        writeMembers(out, onlyMethods);
        writeAttributes(out, find(attributes, "BootstrapMethods").stream().toList());
        return out.toByteArray();
    }

    private Output startOutput() {
        Output out = new Output();
        out.write(original, 0, POOL_START - 2);
        out.u2(constantCount).write(original, POOL_START, poolEnd - POOL_START);
        return out.bytes(addedConstants.toByteArray());
    }

    private static void writeMembers(Output out, List<Member> members) {
        out.u2(members.size());
        for (Member member : members) {
            writeAttributes(out.u2(member.access()).u2(member.name()).u2(member.descriptor()), member.attributes());
        }
    }

    public List<Member> methods() {
        return methods;
    }

    List<Member> fields() {
        return fields;
    }

    /** The fields or methods that have one of {@link Names#keyOf}'s keys. */
    List<Member> membersWith(String key) {
        List<Member> found = new ArrayList<>();
        for (Member member : key.contains(".(") ? methods : fields) {
            if (key.startsWith(text(member.name())) && Names.keyOf(this, member).equals(key)) {
                found.add(member);
            }
        }
        return found;
    }

    List<Attribute> attributes() {
        return attributes;
    }

    int access() {
        return ByteBuffer.wrap(original).getChar(poolEnd);
    }

    String name() {
        return className(thisClass());
    }

    /** The superclass, and then the interfaces. */
    List<String> supertypes() {
        ByteBuffer in = ByteBuffer.wrap(original).position(poolEnd + 4);
        List<String> names = new ArrayList<>(List.of(className(in.getChar())));
        names.addAll(readClassNames(in));
        return names;
    }

    List<String> readClassNames(ByteBuffer in) {
        List<String> names = new ArrayList<>();
        for (int left = in.getChar(); left > 0; left--) {
            names.add(className(in.getChar()));
        }
        return names;
    }

    /** An entry of the pool as it was read, from its tag on. */
    ByteBuffer constant(int index) {
        return ByteBuffer.wrap(original).position(constantStarts[index]);
    }

    /** Constant 0 stands for no class, and gives an empty name. */
    String className(int constant) {
        return constant == 0 ? "" : text(classNames.get(constant));
    }

    Reference reference(int constant) {
        ByteBuffer in = constant(constant);
        int tag = in.get();
        int owner = in.getChar();
        ByteBuffer nameAndType = constant(in.getChar());
        nameAndType.get();
        return new Reference(tag >= DYNAMIC ? "" : className(owner), text(nameAndType.getChar()),
                text(nameAndType.getChar()));
    }

    /** The constants of a bootstrap method and of its arguments. */
    List<Integer> bootstrap(int index) {
        ByteBuffer in = open(attributes, "BootstrapMethods").position(2);
        for (int skipped = 0; skipped < index; skipped++) {
            in.position(in.position() + 4 + 2 * in.getChar(in.position() + 2));
        }
        List<Integer> constants = new ArrayList<>(List.of((int) in.getChar()));
        for (int left = in.getChar(); left > 0; left--) {
            constants.add((int) in.getChar());
        }
        return constants;
    }

    /** The constant that is the class itself. */
    public int thisClass() {
        return ByteBuffer.wrap(original).getChar(poolEnd + 2);
    }

    public String text(int constant) {
        return texts.get(constant);
    }

    public Optional<Attribute> find(List<Attribute> attributes, String name) {
        return attributes.stream().filter(attribute -> text(attribute.name()).equals(name)).findFirst();
    }

    /** The content of an attribute, or null. */
    ByteBuffer open(List<Attribute> attributes, String name) {
        for (Attribute attribute : attributes) {
            if (text(attribute.name()).equals(name)) {
                return ByteBuffer.wrap(attribute.bytes());
            }
        }
        return null;
    }

    /** Whether the class may use the annotation anywhere. */
    public boolean mentions(Class<?> annotation) {
        return texts.containsValue(annotation.descriptorString());
    }

    /** Every class that this one names, as {@code pkg/Outer$Inner}, and maybe some that do not exist. */
    public Set<String> references() {
        Set<String> names = new TreeSet<>();
        classNames.values().stream().map(texts::get).filter(name -> !name.startsWith("[")).forEach(names::add);
        for (String text : texts.values()) {
            if (text.startsWith("(") || text.startsWith("[") || text.startsWith("L")) {
                CLASS_IN_DESCRIPTOR.matcher(text).results().forEach(match -> names.add(match.group(1)));
            }
        }
        return names;
    }

    public int addText(String text) throws IOException {
        addedConstants.u1(UTF8).text(text);
        texts.put(constantCount, text);
        return nextConstant();
    }

    public int addString(String text) throws IOException {
        return add(STRING, addText(text));
    }

    public int addClass(Class<?> type) throws IOException {
        return add(CLASS, addText(type.getName().replace('.', '/')));
    }

    public int addMethod(Class<?> owner, String name, String descriptor) throws IOException {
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
