package jtg.internal.classes;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import jtg.api.annotations.CCode;
import jtg.internal.classes.ClassFile.Member;
import jtg.internal.classes.ClassFile.Reference;
import jtg.internal.classes.Code.Instruction;

/** Finds the ids that a kernel reads, where there is no bundle to tell. The compiler's rule is inferDimensions. */
public final class IdScan {
    private static final Pattern TELLS_WORK_ITEMS_APART = Pattern.compile("_id|atomic|group_");

    private final LoadedClasses classes;
    private final Deque<Reference> pending = new ArrayDeque<>();
    private final Set<String> seen = new HashSet<>();
    private final Set<String> fields = new HashSet<>();
    private int dimensions;
    private boolean mayReadMore;

    public IdScan(Class<?> owner, String method, String descriptor) {
        classes = new LoadedClasses(owner);
        pending.add(new Reference(owner.getName().replace('.', '/'), method, descriptor));
        while (!pending.isEmpty()) {
            Reference next = pending.remove();
            try {
                if (seen.add(next.spell())) {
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

    private void scan(Reference method) throws IOException {
        byte[] bytes = classes.apply(method.owner().replace('/', '.'));
        ClassFile file = bytes == null ? null : new ClassFile(bytes);
        List<Member> found = file == null ? List.of()
                : file.membersWith(Names.keyOf(method.name(), method.descriptor()));
        Code code = found.size() == 1 ? Code.of(file, found.get(0)) : null;
        if (code == null) {
            mayReadMore = true;
            return;
        }
        boolean isKernel = seen.size() == 1;
        boolean mayBeOverridden = !isKernel && !method.name().equals("<init>") && !Modifier.isFinal(file.access())
                && (found.get(0).access() & (Modifier.STATIC | Modifier.PRIVATE | Modifier.FINAL)) == 0;
        mayReadMore |= mayBeOverridden || file.mentions(CCode.class);
        Instruction previous = null;
        for (Instruction instruction : code.instructions()) {
            if (instruction.opcode >= Code.INVOKEVIRTUAL && instruction.opcode <= Code.INVOKEDYNAMIC) {
                call(file.reference(instruction.constant), instruction.opcode, previous);
            } else if (instruction.opcode == Code.GETFIELD) {
                fields.add(file.reference(instruction.constant).name());
            }
            previous = instruction;
        }
    }

    private void call(Reference callee, int opcode, Instruction argument) {
        if (callee.owner().equals("jtg/api/GPU")) {
            boolean isAxis = callee.name().equals("get_global_id") || callee.name().equals("get_group_id");
            if (isAxis && argument.pushesInt() && argument.value >= 0 && argument.value < 3) {
                dimensions = Math.max(dimensions, (int) argument.value + 1);
            }
            mayReadMore |= TELLS_WORK_ITEMS_APART.matcher(callee.name()).find();
        } else if (opcode == Code.INVOKEINTERFACE) {
            mayReadMore = true;
        } else if (opcode != Code.INVOKEDYNAMIC && !Names.isFixed(callee.owner())) {
            pending.add(callee);
        }
    }
}
