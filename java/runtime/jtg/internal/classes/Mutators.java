package jtg.internal.classes;

import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import jtg.internal.classes.ClassFile.Member;
import jtg.internal.classes.ClassFile.Reference;

/**
 * The compiler takes a private field for a constant if nothing in its nest changes it. That rests on the methods that
 * assign the field or read an object from it, and, where such a method is private, on those that call it.
 */
final class Mutators {
    private record Method(ClassFile file, Member member, Set<String> uses) {}

    private Mutators() {}

    /**
     * Gives their digests, by the class's simple name and the method's key.
     *
     * @param used the keys of the class's members that went in
     */
    static Map<String, Digest> of(ClassFile file, Set<String> used, Function<String, ClassFile> others) {
        List<String> guarded = new ArrayList<>();
        for (Member field : file.fields()) {
            if (Modifier.isPrivate(field.access()) && used.contains(Names.keyOf(file, field))
                    && (!Modifier.isFinal(field.access()) || isMutable(file.text(field.descriptor())))) {
                guarded.add(spell(file, field));
            }
        }
        List<Method> methods = new ArrayList<>();
        for (ClassFile mate : guarded.isEmpty() ? List.<ClassFile>of() : nestOf(file, others)) {
            for (Member method : mate.methods()) {
                methods.add(new Method(mate, method, usesOf(mate, method)));
            }
        }
        Map<String, Digest> digests = new TreeMap<>();
        for (int i = 0; i < guarded.size(); i++) {
            for (Method method : methods) {
                if (!method.uses.contains(guarded.get(i))) {
                    continue;
                }
                String self = spell(method.file, method.member);
                if (Modifier.isPrivate(method.member.access()) && !guarded.contains(self)) {
                    guarded.add(self);
                }
                // A lambda is in the digest of the method that makes it.
                if (!Digester.isLambda(method.file, method.member)) {
                    String key = Names.keyOf(method.file, method.member);
                    digests.computeIfAbsent(Names.withoutPackage(method.file.name()) + "." + key,
                            absent -> new Digester(method.file).ofMembers(method.file.membersWith(key), true));
                }
            }
        }
        return digests;
    }

    private static String spell(ClassFile file, Member member) {
        return new Reference(file.name(), file.text(member.name()), file.text(member.descriptor())).spell();
    }

    private static boolean isMutable(String type) {
        return type.length() > 1 && !type.equals("Ljava/lang/String;");
    }

    /** The methods that it calls or makes handles of, and the fields that it could change. */
    private static Set<String> usesOf(ClassFile file, Member method) {
        Set<String> uses = new HashSet<>();
        Code code = Code.of(file, method);
        for (Code.Instruction instruction : code == null ? List.<Code.Instruction>of() : code.instructions()) {
            boolean reads = instruction.opcode == Code.GETSTATIC || instruction.opcode == Code.GETFIELD;
            if (instruction.constant != 0 && (!reads || isMutable(file.reference(instruction.constant).descriptor()))) {
                addReferences(file, instruction.constant, uses);
            }
        }
        return uses;
    }

    private static void addReferences(ClassFile file, int constant, Set<String> uses) {
        ByteBuffer in = file.constant(constant);
        switch (in.get()) {
            case ClassFile.FIELD_REF, ClassFile.METHOD_REF, ClassFile.INTERFACE_METHOD_REF ->
                    uses.add(file.reference(constant).spell());
            case ClassFile.METHOD_HANDLE -> addReferences(file, in.getChar(in.position() + 1), uses);
            case ClassFile.DYNAMIC, ClassFile.INVOKE_DYNAMIC -> {
                for (int part : file.bootstrap(in.getChar())) {
                    addReferences(file, part, uses);
                }
            }
            default -> {}
        }
    }

    private static List<ClassFile> nestOf(ClassFile file, Function<String, ClassFile> others) {
        List<ClassFile> nest = new ArrayList<>(List.of(file));
        ByteBuffer hostName = file.open(file.attributes(), "NestHost");
        ClassFile host = hostName == null ? file : others.apply(file.className(hostName.getChar()));
        ByteBuffer members = host == null ? null : host.open(host.attributes(), "NestMembers");
        if (members != null) {
            List<String> names = host.readClassNames(members);
            names.add(host.name());
            names.remove(file.name());
            for (String name : names) {
                ClassFile mate = others.apply(name);
                if (mate != null) {
                    nest.add(mate);
                }
            }
        }
        return nest;
    }
}
