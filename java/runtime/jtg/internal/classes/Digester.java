package jtg.internal.classes;

import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jtg.internal.classes.ClassFile.Attribute;
import jtg.internal.classes.ClassFile.Member;
import jtg.internal.classes.ClassFile.Reference;

/**
 * Takes the digest of one part of a class. It leaves out all that a tool can change without changing the meaning: the
 * order of the pool, of methods and of basic blocks, the numbers of variables and lambdas, frames, debug tables,
 * annotations other than jtg's, and what JaCoCo adds. Bundles hold these digests, so a change to what is hashed needs
 * a new {@link ClassDigests} version.
 */
final class Digester {
    /** 2^64 over the golden ratio. The hash is meant to notice accidents, and to be cheap in a cold JVM. */
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int SYNTHETIC = 0x1000;
    private static final int ENUM = 0x4000;
    private static final int CLASS_FLAGS = Modifier.FINAL | Modifier.INTERFACE | Modifier.ABSTRACT | ENUM;
    private static final int MEMBER_FLAGS = Modifier.PUBLIC | Modifier.PRIVATE | Modifier.PROTECTED | Modifier.STATIC
            | Modifier.FINAL | Modifier.SYNCHRONIZED | Modifier.NATIVE | Modifier.ABSTRACT;
    private static final List<String> VISIBILITIES = List.of("RuntimeVisible", "RuntimeInvisible");
    /** Ends a list. */
    private static final int END = -1;

    private final ClassFile file;
    private final Map<String, Integer> classes = new LinkedHashMap<>();
    private final Map<String, Integer> strings = new LinkedHashMap<>();
    private final Map<String, Integer> lambdas = new HashMap<>();
    private long hash = 1;

    Digester(ClassFile file) {
        this.file = file;
    }

    static boolean isLambda(ClassFile file, Member method) {
        return (method.access() & SYNTHETIC) != 0 && Modifier.isPrivate(method.access())
                && file.text(method.name()).startsWith("lambda$");
    }

    /** The keys of the lambdas whose bodies went into the digest with the code that makes them. */
    Set<String> lambdas() {
        return lambdas.keySet();
    }

    /** The class's kind, supertypes and instance fields. */
    Digest ofClass() {
        add(file.access() & CLASS_FLAGS);
        for (String supertype : file.supertypes()) {
            addClass(supertype);
        }
        add(END);
        addAnnotations(file.attributes());
        for (Member field : file.fields()) {
            if (!Modifier.isStatic(field.access())) {
                addDeclaration(field);
            }
        }
        return finish();
    }

    /** All of the members that have one key: none, one, or overloads whose types differ only in their packages. */
    Digest ofMembers(List<Member> members, boolean withCode) {
        List<Member> ordered = new ArrayList<>(members);
        if (members.size() > 1) {
            ordered.sort(Comparator
                    .comparingLong((Member each) -> new Digester(file).ofMembers(List.of(each), withCode).hash())
                    .thenComparing(each -> file.text(each.descriptor())));
        }
        for (Member member : ordered) {
            Code code = withCode || isInitializer(member) ? Code.of(file, member) : null;
            // JaCoCo gives an interface an initializer that does nothing else.
            if (isInitializer(member) && code.entry() >= 0 && code.at(code.entry()).opcode == Code.RETURN) {
                continue;
            }
            addDeclaration(member);
            if (withCode && code != null) {
                addCode(member, code);
            }
        }
        return finish();
    }

    private boolean isInitializer(Member member) {
        return file.text(member.name()).equals("<clinit>");
    }

    private Digest finish() {
        return new Digest(hash, List.copyOf(classes.keySet()), List.copyOf(strings.keySet()));
    }

    private void add(long number) {
        long mixed = (hash ^ number) * MULTIPLIER;
        mixed = (mixed ^ mixed >>> Integer.SIZE) * MULTIPLIER;
        hash = (mixed ^ mixed >>> Integer.SIZE) + 1;
    }

    private void add(String text) {
        add(text.length());
        for (int i = 0; i < text.length(); i++) {
            add(text.charAt(i));
        }
    }

    /** Numbers things in the order in which they are first met. */
    private static <T> int placeOf(T item, Map<T, Integer> places) {
        Integer known = places.putIfAbsent(item, places.size());
        return known == null ? places.size() - 1 : known;
    }

    private String spell(String className) {
        return className.isEmpty() || Names.isFixed(className) ? className
                : Integer.toString(placeOf(className, classes));
    }

    private void addClass(String name) {
        add(name.startsWith("[") ? Names.replaceClasses(name, this::spell) : spell(name));
    }

    private void addDescriptor(String descriptor) {
        add(Names.replaceClasses(descriptor, this::spell));
    }

    private void addDeclaration(Member member) {
        add(member.access() & MEMBER_FLAGS);
        add(file.text(member.name()));
        addDescriptor(file.text(member.descriptor()));
        addAnnotations(member.attributes());
        for (String visibility : VISIBILITIES) {
            ByteBuffer in = file.open(member.attributes(), visibility + "ParameterAnnotations");
            for (int i = 0, count = in == null ? 0 : Byte.toUnsignedInt(in.get()); i < count; i++) {
                addAnnotations(in, i);
            }
        }
        ByteBuffer value = file.open(member.attributes(), "ConstantValue");
        if (value != null) {
            addConstant(value.getChar());
        }
        add(END);
    }

    private void addAnnotations(List<Attribute> attributes) {
        for (String visibility : VISIBILITIES) {
            ByteBuffer in = file.open(attributes, visibility + "Annotations");
            if (in != null) {
                addAnnotations(in, END);
            }
        }
    }

    private void addAnnotations(ByteBuffer in, int parameter) {
        for (int left = in.getChar(); left > 0; left--) {
            boolean isOurs = file.text(in.getChar(in.position())).startsWith("Ljtg/api/annotations/");
            Digester into = isOurs ? this : new Digester(file);
            into.add(parameter);
            into.addAnnotation(in);
        }
    }

    private void addAnnotation(ByteBuffer in) {
        addDescriptor(file.text(in.getChar()));
        for (int left = in.getChar(); left > 0; left--) {
            add(file.text(in.getChar()));
            addElementValue(in);
        }
        add(END);
    }

    private void addElementValue(ByteBuffer in) {
        int tag = in.get();
        add(tag);
        switch (tag) {
            case '@' -> addAnnotation(in);
            case '[' -> {
                for (int left = in.getChar(); left > 0; left--) {
                    addElementValue(in);
                }
                add(END);
            }
            case 'e' -> {
                addDescriptor(file.text(in.getChar()));
                add(file.text(in.getChar()));
            }
            case 'c' -> addDescriptor(file.text(in.getChar()));
            case 's' -> add(placeOf(file.text(in.getChar()), strings));
            default -> addConstant(in.getChar());
        }
    }

    private void addConstant(int index) {
        ByteBuffer in = file.constant(index);
        int tag = in.get();
        add(tag);
        switch (tag) {
            case ClassFile.INTEGER, ClassFile.FLOAT -> add(in.getInt());
            case ClassFile.LONG, ClassFile.DOUBLE -> add(in.getLong());
            case ClassFile.CLASS -> addClass(file.className(index));
            case ClassFile.STRING -> add(placeOf(file.text(in.getChar()), strings));
            case ClassFile.METHOD_TYPE -> addDescriptor(file.text(in.getChar()));
            case ClassFile.METHOD_HANDLE -> {
                add(in.get());
                addHandle(in.getChar());
            }
            default -> {
                Reference member = file.reference(index);
                addClass(member.owner());
                add(member.name());
                addDescriptor(member.descriptor());
                if (tag >= ClassFile.DYNAMIC) {
                    for (int part : file.bootstrap(in.getChar())) {
                        addConstant(part);
                    }
                    add(END);
                }
            }
        }
    }

    /** A lambda goes by its body, since its name has a number that any other lambda of the class can shift. */
    private void addHandle(int constant) {
        Reference target = file.reference(constant);
        if (target.owner().equals(file.name())) {
            for (Member method : file.methods()) {
                if (isLambda(file, method) && file.text(method.name()).equals(target.name())
                        && file.text(method.descriptor()).equals(target.descriptor())) {
                    addLambda(method);
                    return;
                }
            }
        }
        addConstant(constant);
    }

    private void addLambda(Member method) {
        String key = Names.keyOf(file, method);
        boolean isNew = !lambdas.containsKey(key);
        add(placeOf(key, lambdas));
        if (isNew) {
            addDescriptor(file.text(method.descriptor()));
            addCode(method, Code.of(file, method));
        }
    }

    /** Walks the flow graph, and numbers instructions and variables as it meets them. */
    private void addCode(Member method, Code code) {
        Map<Integer, Integer> variables = new HashMap<>();
        for (int slot = 0, count = parameterSlots(method); slot < count; slot++) {
            placeOf(slot, variables);
        }
        List<Integer> offsets = new ArrayList<>();
        Map<Integer, Integer> places = new HashMap<>();
        addTarget(code.entry(), places, offsets);
        for (int i = 0; i < offsets.size(); i++) {
            int offset = offsets.get(i);
            Code.Instruction instruction = code.at(offset);
            add(instruction.opcode);
            add(instruction.local < 0 ? END : placeOf(instruction.local, variables));
            add(instruction.value);
            if (instruction.constant != 0) {
                addConstant(instruction.constant);
            }
            for (int successor : instruction.successors) {
                addTarget(code.follow(successor), places, offsets);
            }
            for (Map.Entry<Integer, Integer> each : instruction.cases.entrySet()) {
                if (code.follow(each.getValue()) != code.follow(instruction.successors.get(0))) {
                    add(each.getKey());
                    addTarget(code.follow(each.getValue()), places, offsets);
                }
            }
            for (Code.Handler handler : code.handlers) {
                if (handler.start() <= offset && offset < handler.end()) {
                    addClass(file.className(handler.caught()));
                    addTarget(code.follow(handler.target()), places, offsets);
                }
            }
            add(END);
        }
    }

    private void addTarget(int offset, Map<Integer, Integer> places, List<Integer> offsets) {
        if (offset >= 0 && !places.containsKey(offset)) {
            offsets.add(offset);
        }
        add(offset < 0 ? END : placeOf(offset, places));
    }

    private int parameterSlots(Member method) {
        String types = Names.replaceClasses(file.text(method.descriptor()), name -> "");
        int slots = Modifier.isStatic(method.access()) ? 0 : 1;
        for (int i = 1; types.charAt(i) != ')'; i++) {
            char type = types.charAt(i);
            boolean isWide = (type == 'J' || type == 'D') && types.charAt(i - 1) != '[';
            slots += type == '[' || type == ';' ? 0 : isWide ? 2 : 1;
        }
        return slots;
    }
}
