package jtg.internal.classes;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import jtg.internal.asm.ConstantDynamic;
import jtg.internal.asm.Handle;
import jtg.internal.asm.Opcodes;
import jtg.internal.asm.tree.AbstractInsnNode;
import jtg.internal.asm.tree.ClassNode;
import jtg.internal.asm.tree.FieldInsnNode;
import jtg.internal.asm.tree.FieldNode;
import jtg.internal.asm.tree.InvokeDynamicInsnNode;
import jtg.internal.asm.tree.LdcInsnNode;
import jtg.internal.asm.tree.MethodInsnNode;
import jtg.internal.asm.tree.MethodNode;

/**
 * The compiler takes a private field for a constant if nothing in its nest changes it. That rests on the methods that
 * assign the field or read an object from it, and, where such a method is private, on those that call it.
 */
final class Mutators {
    private record Method(ClassNode owner, MethodNode node, Set<String> uses) {}

    private Mutators() {}

    /**
     * Gives their digests, by the class's simple name and the method's key.
     *
     * @param used the keys of the class's members that went in
     */
    static Map<String, Digest> of(ClassNode type, Set<String> used, Function<String, ClassNode> others) {
        List<String> guarded = new ArrayList<>();
        for (FieldNode field : type.fields) {
            if (Modifier.isPrivate(field.access) && used.contains(Names.keyOf(field.name, field.desc))
                    && (!Modifier.isFinal(field.access) || isMutable(field.desc))) {
                guarded.add(Names.qualified(type.name, field.name, field.desc));
            }
        }
        List<Method> methods = new ArrayList<>();
        for (ClassNode mate : guarded.isEmpty() ? List.<ClassNode>of() : nestOf(type, others)) {
            for (MethodNode method : mate.methods) {
                methods.add(new Method(mate, method, usesOf(method)));
            }
        }
        Map<String, Digest> digests = new TreeMap<>();
        for (int i = 0; i < guarded.size(); i++) {
            for (Method method : methods) {
                if (!method.uses.contains(guarded.get(i))) {
                    continue;
                }
                String self = Names.qualified(method.owner.name, method.node.name, method.node.desc);
                if (Modifier.isPrivate(method.node.access) && !guarded.contains(self)) {
                    guarded.add(self);
                }
                // A lambda is in the digest of the method that makes it.
                if (!Members.isLambda(method.node)) {
                    String key = Names.keyOf(method.node.name, method.node.desc);
                    digests.computeIfAbsent(Names.withoutPackage(method.owner.name) + "." + key,
                            absent -> new Digester(method.owner).ofMembers(key, true));
                }
            }
        }
        return digests;
    }

    private static boolean isMutable(String type) {
        return type.length() > 1 && !type.equals("Ljava/lang/String;");
    }

    /** The methods that it calls or makes handles of, and the fields that it could change. */
    private static Set<String> usesOf(MethodNode method) {
        Set<String> uses = new HashSet<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof FieldInsnNode access) {
                boolean writes = access.getOpcode() == Opcodes.PUTSTATIC || access.getOpcode() == Opcodes.PUTFIELD;
                if (writes || isMutable(access.desc)) {
                    uses.add(Names.qualified(access.owner, access.name, access.desc));
                }
            } else if (instruction instanceof MethodInsnNode call) {
                uses.add(Names.qualified(call.owner, call.name, call.desc));
            } else if (instruction instanceof InvokeDynamicInsnNode call) {
                addHandles(call.bsm, uses);
                for (Object argument : call.bsmArgs) {
                    addHandles(argument, uses);
                }
            } else if (instruction instanceof LdcInsnNode push) {
                addHandles(push.cst, uses);
            }
        }
        return uses;
    }

    private static void addHandles(Object constant, Set<String> uses) {
        if (constant instanceof Handle handle) {
            uses.add(Names.qualified(handle.getOwner(), handle.getName(), handle.getDesc()));
        } else if (constant instanceof ConstantDynamic dynamic) {
            addHandles(dynamic.getBootstrapMethod(), uses);
            for (int i = 0; i < dynamic.getBootstrapMethodArgumentCount(); i++) {
                addHandles(dynamic.getBootstrapMethodArgument(i), uses);
            }
        }
    }

    private static List<ClassNode> nestOf(ClassNode type, Function<String, ClassNode> others) {
        List<ClassNode> nest = new ArrayList<>(List.of(type));
        ClassNode host = type.nestHostClass == null ? type : others.apply(type.nestHostClass);
        if (host != null && host.nestMembers != null) {
            for (String name : Members.join(host.nestMembers, List.of(host.name))) {
                ClassNode mate = name.equals(type.name) ? null : others.apply(name);
                if (mate != null) {
                    nest.add(mate);
                }
            }
        }
        return nest;
    }
}
