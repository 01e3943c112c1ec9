package jtg.internal.classes;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import jtg.api.annotations.CCode;
import jtg.internal.asm.Opcodes;
import jtg.internal.asm.tree.AnnotationNode;
import jtg.internal.asm.tree.ClassNode;
import jtg.internal.asm.tree.FieldNode;
import jtg.internal.asm.tree.MethodNode;

/** Finds the fields and methods of a parsed class. A key is what {@link Names#keyOf} gives. */
final class Members {
    private Members() {}

    static List<FieldNode> fieldsWith(ClassNode type, String key) {
        List<FieldNode> found = new ArrayList<>();
        for (FieldNode field : type.fields) {
            if (key.startsWith(field.name) && Names.keyOf(field.name, field.desc).equals(key)) {
                found.add(field);
            }
        }
        return found;
    }

    /** Overloads share a key if their types differ only in their packages. */
    static List<MethodNode> methodsWith(ClassNode type, String key) {
        List<MethodNode> found = new ArrayList<>();
        for (MethodNode method : type.methods) {
            if (key.startsWith(method.name) && Names.keyOf(method.name, method.desc).equals(key)) {
                found.add(method);
            }
        }
        return found;
    }

    static boolean hasCode(MethodNode method) {
        return method.instructions.size() > 0;
    }

    static boolean isLambda(MethodNode method) {
        return (method.access & Opcodes.ACC_SYNTHETIC) != 0 && Modifier.isPrivate(method.access)
                && method.name.startsWith("lambda$");
    }

    /** Whether any method of the class has a {@link CCode} annotation. */
    static boolean hasRawCode(ClassNode type) {
        for (MethodNode method : type.methods) {
            for (AnnotationNode annotation : join(method.visibleAnnotations, method.invisibleAnnotations)) {
                if (annotation.desc.equals(CCode.class.descriptorString())) {
                    return true;
                }
            }
        }
        return false;
    }

    static <T> List<T> join(List<T> first, List<T> second) {
        List<T> both = new ArrayList<>(orEmpty(first));
        both.addAll(orEmpty(second));
        return both;
    }

    /** ASM has null in place of most empty lists. */
    static <T> List<T> orEmpty(List<T> list) {
        return list == null ? List.of() : list;
    }
}
