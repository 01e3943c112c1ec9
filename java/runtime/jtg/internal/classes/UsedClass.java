package jtg.internal.classes;

import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import jtg.api.annotations.CCode;
import jtg.internal.classes.ClassFile.Member;

/**
 * The parts of one class that went into a bundle, as they were then.
 *
 * @param members those that the compiler looked for, even in vain: one that is added may override or hide another
 * @param mutators see {@link Mutators}
 */
record UsedClass(String name, Digest outline, List<UsedMember> members, Map<String, Digest> mutators) {
    /** @param parameters their names, where raw code uses them */
    record UsedMember(String key, boolean withCode, Digest digest, List<String> parameters) {}

    /**
     * @param used by each member's key, whether its code went in
     * @param others gives another class by its name, or null
     */
    static UsedClass of(ClassFile file, SortedMap<String, Boolean> used, Function<String, ClassFile> others) {
        List<UsedMember> members = new ArrayList<>();
        Set<String> lambdas = new HashSet<>();
        used.forEach((key, withCode) -> {
            List<Member> found = file.membersWith(key);
            Digester digester = new Digester(file);
            members.add(new UsedMember(key, withCode, digester.ofMembers(found, withCode), parametersOf(file, found)));
            lambdas.addAll(digester.lambdas());
        });
        members.removeIf(member -> lambdas.contains(member.key));
        return new UsedClass(file.name(), new Digester(file).ofClass(), members, mutatorsOf(file, members, others));
    }

    /** Says what has changed in the class, or gives null. */
    String findChange(ClassFile file, Function<String, ClassFile> others, Comparison comparison) {
        String owner = file.name().replace('/', '.');
        String part = "the supertypes, fields or annotations of " + owner + " have changed";
        if (!comparison.matches(outline, new Digester(file).ofClass(), part)) {
            return part;
        }
        for (UsedMember member : members) {
            List<Member> found = file.membersWith(member.key);
            String name = member.key.substring(0, member.key.indexOf('.'));
            part = (name.equals("<clinit>") ? "the static initializer of " + owner
                    : name.equals("<init>") ? "a constructor of " + owner : owner + "." + name) + " has changed";
            // The names are debug information, which a tool may strip.
            List<String> parameters = member.parameters.isEmpty() ? List.of() : parametersOf(file, found);
            if (!comparison.matches(member.digest, new Digester(file).ofMembers(found, member.withCode), part)
                    || !parameters.isEmpty() && !parameters.equals(member.parameters)) {
                return part;
            }
        }
        for (Map.Entry<String, Digest> mutator : mutatorsOf(file, members, others).entrySet()) {
            String key = mutator.getKey();
            part = key.substring(0, key.lastIndexOf('.')) + ", which can reach a private field of " + owner
                    + (mutators.containsKey(key) ? ", has changed" : ", is new");
            if (!mutators.containsKey(key) || !comparison.matches(mutators.get(key), mutator.getValue(), part)) {
                return part;
            }
        }
        return null;
    }

    private static List<String> parametersOf(ClassFile file, List<Member> methods) {
        List<String> names = new ArrayList<>();
        for (Member method : methods) {
            ByteBuffer in = Modifier.isNative(method.access()) && file.mentions(CCode.class)
                    ? file.open(method.attributes(), "MethodParameters") : null;
            for (int left = in == null ? 0 : Byte.toUnsignedInt(in.get()); left > 0; left--) {
                int name = in.getChar();
                names.add(name == 0 ? "" : file.text(name));
                in.getChar(); // its flags
            }
        }
        return names;
    }

    private static Map<String, Digest> mutatorsOf(
            ClassFile file, List<UsedMember> used, Function<String, ClassFile> others) {
        Set<String> keys = new HashSet<>();
        used.forEach(member -> keys.add(member.key));
        return Mutators.of(file, keys, others);
    }
}
