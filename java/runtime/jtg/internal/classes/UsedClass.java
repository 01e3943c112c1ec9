package jtg.internal.classes;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import jtg.internal.asm.tree.ClassNode;
import jtg.internal.asm.tree.MethodNode;
import jtg.internal.asm.tree.ParameterNode;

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
    static UsedClass of(ClassNode type, SortedMap<String, Boolean> used, Function<String, ClassNode> others) {
        List<UsedMember> members = new ArrayList<>();
        Set<String> lambdas = new HashSet<>();
        used.forEach((key, withCode) -> {
            Digester digester = new Digester(type);
            members.add(new UsedMember(key, withCode, digester.ofMembers(key, withCode), parametersOf(type, key)));
            lambdas.addAll(digester.lambdas());
        });
        members.removeIf(member -> lambdas.contains(member.key));
        return new UsedClass(type.name, new Digester(type).ofClass(), members, mutatorsOf(type, members, others));
    }

    /** Says what has changed in the class, or gives null. */
    String findChange(ClassNode type, Function<String, ClassNode> others, Comparison comparison) {
        String owner = type.name.replace('/', '.');
        String part = "the supertypes, fields or annotations of " + owner + " have changed";
        if (!comparison.matches(outline, new Digester(type).ofClass(), part)) {
            return part;
        }
        for (UsedMember member : members) {
            String name = member.key.substring(0, member.key.indexOf('.'));
            part = (name.equals("<clinit>") ? "the static initializer of " + owner
                    : name.equals("<init>") ? "a constructor of " + owner : owner + "." + name) + " has changed";
            // The names are debug information, which a tool may strip.
            List<String> parameters = member.parameters.isEmpty() ? List.of() : parametersOf(type, member.key);
            if (!comparison.matches(member.digest, new Digester(type).ofMembers(member.key, member.withCode), part)
                    || !parameters.isEmpty() && !parameters.equals(member.parameters)) {
                return part;
            }
        }
        for (Map.Entry<String, Digest> mutator : mutatorsOf(type, members, others).entrySet()) {
            String key = mutator.getKey();
            part = key.substring(0, key.lastIndexOf('.')) + ", which can reach a private field of " + owner
                    + (mutators.containsKey(key) ? ", has changed" : ", is new");
            if (!mutators.containsKey(key) || !comparison.matches(mutators.get(key), mutator.getValue(), part)) {
                return part;
            }
        }
        return null;
    }

    private static List<String> parametersOf(ClassNode type, String key) {
        List<String> names = new ArrayList<>();
        for (MethodNode method : Members.methodsWith(type, key)) {
            if (Modifier.isNative(method.access) && Members.hasRawCode(type)) {
                for (ParameterNode parameter : Members.orEmpty(method.parameters)) {
                    names.add(parameter.name == null ? "" : parameter.name);
                }
            }
        }
        return names;
    }

    private static Map<String, Digest> mutatorsOf(
            ClassNode type, List<UsedMember> used, Function<String, ClassNode> others) {
        Set<String> keys = new HashSet<>();
        used.forEach(member -> keys.add(member.key));
        return Mutators.of(type, keys, others);
    }
}
