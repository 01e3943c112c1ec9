package jtg.internal.classes;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import jtg.internal.asm.Opcodes;
import jtg.internal.asm.tree.AbstractInsnNode;
import jtg.internal.asm.tree.ClassNode;
import jtg.internal.asm.tree.FieldInsnNode;
import jtg.internal.asm.tree.MethodInsnNode;
import jtg.internal.asm.tree.MethodNode;

/** Finds the ids that a kernel reads, where there is no bundle to tell. The compiler's rule is inferDimensions. */
public final class IdScan {
    private static final Pattern TELLS_WORK_ITEMS_APART = Pattern.compile("_id|atomic|group_");

    private record Method(String owner, String name, String descriptor) {}

    private final LoadedClasses classes;
    private final Map<String, ClassNode> parsed = new HashMap<>();
    private final Deque<Method> pending = new ArrayDeque<>();
    private final Set<String> seen = new HashSet<>();
    private final Set<String> fields = new HashSet<>();
    private int dimensions;
    private boolean mayReadMore;

    public IdScan(Class<?> owner, String method, String descriptor) {
        classes = new LoadedClasses(owner);
        pending.add(new Method(owner.getName().replace('.', '/'), method, descriptor));
        while (!pending.isEmpty()) {
            Method next = pending.remove();
            try {
                if (seen.add(Names.qualified(next.owner, next.name, next.descriptor))) {
                    scan(next);
                }
            } catch (IOException encrypted) {
                mayReadMore = true;
            }
        }
    }

    /** The kernel reads ids in at least so many. */
    public int dimensions() {
        return dimensions;
    }

    /** Whether it reads an instance field of this name, outside of calls through interfaces. */
    public boolean readsField(String name) {
        return fields.contains(name);
    }

    /** Whether it surely does the same in every work-item. */
    public boolean readsNone() {
        return dimensions == 0 && !mayReadMore;
    }

    /** Gives null if the class is absent, or is one that the compiler knows. */
    private ClassNode parse(String name) throws IOException {
        if (!parsed.containsKey(name)) {
            byte[] bytes = classes.apply(name.replace('/', '.'));
            parsed.put(name, bytes == null ? null : new ClassFile(bytes).parse());
        }
        return parsed.get(name);
    }

    private void scan(Method method) throws IOException {
        ClassNode type = parse(method.owner);
        List<MethodNode> found = type == null ? List.of()
                : Members.methodsWith(type, Names.keyOf(method.name, method.descriptor));
        if (found.size() != 1 || !Members.hasCode(found.get(0))) {
            mayReadMore = true;
            return;
        }
        boolean isKernel = seen.size() == 1;
        boolean mayBeOverridden = !isKernel && !method.name.equals("<init>") && !Modifier.isFinal(type.access)
                && (found.get(0).access & (Modifier.STATIC | Modifier.PRIVATE | Modifier.FINAL)) == 0;
        mayReadMore |= mayBeOverridden || Members.hasRawCode(type);
        Number justPushed = null;
        for (AbstractInsnNode instruction : found.get(0).instructions) {
            if (instruction instanceof MethodInsnNode call) {
                call(call, justPushed);
            } else if (instruction instanceof FieldInsnNode access && access.getOpcode() == Opcodes.GETFIELD) {
                fields.add(access.name);
            }
            if (Instructions.isReal(instruction)) {
                justPushed = Instructions.numberPushedBy(instruction);
            }
        }
    }

    /** @param argument the last one if it is a constant, or else null */
    private void call(MethodInsnNode call, Number argument) {
        if (call.owner.equals("jtg/api/GPU")) {
            boolean isAxis = call.name.equals("get_global_id") || call.name.equals("get_group_id");
            if (isAxis && argument instanceof Integer axis && axis >= 0 && axis < 3) {
                dimensions = Math.max(dimensions, axis + 1);
            }
            mayReadMore |= TELLS_WORK_ITEMS_APART.matcher(call.name).find();
        } else if (call.getOpcode() == Opcodes.INVOKEINTERFACE) {
            mayReadMore = true;
        } else if (!Names.isFixed(call.owner)) {
            pending.add(new Method(call.owner, call.name, call.desc));
        }
    }
}
