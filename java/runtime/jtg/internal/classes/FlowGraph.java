package jtg.internal.classes;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jtg.internal.asm.ConstantDynamic;
import jtg.internal.asm.Opcodes;
import jtg.internal.asm.tree.AbstractInsnNode;
import jtg.internal.asm.tree.InsnList;
import jtg.internal.asm.tree.JumpInsnNode;
import jtg.internal.asm.tree.LdcInsnNode;
import jtg.internal.asm.tree.LookupSwitchInsnNode;
import jtg.internal.asm.tree.MethodInsnNode;
import jtg.internal.asm.tree.MethodNode;
import jtg.internal.asm.tree.TableSwitchInsnNode;
import jtg.internal.asm.tree.TryCatchBlockNode;
import jtg.internal.asm.tree.VarInsnNode;

/**
 * The control flow between a method's instructions. Its edges pass over labels, no-ops, unconditional jumps and
 * JaCoCo's probes, so it does not depend on the order of the basic blocks. An edge into an empty loop leads to null.
 */
final class FlowGraph {
    /** The names of JaCoCo's fields and methods start with this. */
    static final String JACOCO = "$jacoco";

    private final MethodNode method;
    private AbstractInsnNode entry;
    /** The variable that holds JaCoCo's probes, or -1. */
    private int probes = -1;

    /** The method must have code. */
    FlowGraph(MethodNode method) {
        this.method = method;
        entry = Instructions.firstFrom(method.instructions.getFirst());
        skipJacocoPrologue();
    }

    AbstractInsnNode entry() {
        return follow(entry);
    }

    /** A switch has only its default here. A negated test has its two swapped, to match those of its opposite. */
    List<AbstractInsnNode> successorsOf(AbstractInsnNode instruction) {
        List<AbstractInsnNode> successors = new ArrayList<>();
        int opcode = instruction.getOpcode();
        if (instruction instanceof JumpInsnNode jump) {
            successors.add(follow(jump.label));
            successors.add(Instructions.isNegatedTest(opcode) ? 0 : 1, follow(jump.getNext()));
        } else if (instruction instanceof TableSwitchInsnNode table) {
            successors.add(follow(table.dflt));
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            successors.add(follow(lookup.dflt));
        } else if ((opcode < Opcodes.IRETURN || opcode > Opcodes.RETURN) && opcode != Opcodes.ATHROW
                && opcode != Opcodes.RET) {
            successors.add(follow(instruction.getNext()));
        }
        return successors;
    }

    /** The targets of either kind of switch, in the order of their keys. Other instructions have none. */
    Map<Integer, AbstractInsnNode> casesOf(AbstractInsnNode instruction) {
        Map<Integer, AbstractInsnNode> cases = new TreeMap<>();
        if (instruction instanceof TableSwitchInsnNode table) {
            for (int i = 0; i < table.labels.size(); i++) {
                cases.put(table.min + i, follow(table.labels.get(i)));
            }
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            for (int i = 0; i < lookup.labels.size(); i++) {
                cases.put(lookup.keys.get(i), follow(lookup.labels.get(i)));
            }
        }
        return cases;
    }

    /** The exception handlers that cover an instruction, in the order in which the JVM tries them. */
    List<TryCatchBlockNode> handlersOf(AbstractInsnNode instruction) {
        InsnList code = method.instructions;
        List<TryCatchBlockNode> handlers = new ArrayList<>();
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            int index = code.indexOf(instruction);
            if (code.indexOf(block.start) <= index && index < code.indexOf(block.end)) {
                handlers.add(block);
            }
        }
        return handlers;
    }

    /** The first instruction that does something when control reaches {@code start}. */
    AbstractInsnNode follow(AbstractInsnNode start) {
        AbstractInsnNode node = start;
        for (int steps = 0; node != null && steps <= method.instructions.size(); steps++) {
            if (!Instructions.isReal(node) || node.getOpcode() == Opcodes.NOP) {
                node = node.getNext();
            } else if (node.getOpcode() == Opcodes.GOTO) {
                node = ((JumpInsnNode) node).label;
            } else if (node.getOpcode() == Opcodes.ALOAD && ((VarInsnNode) node).var == probes
                    && after(node, 3).getOpcode() == Opcodes.BASTORE) {
                node = after(node, 3).getNext(); // probes[n] = true
            } else {
                return node;
            }
        }
        return null;
    }

    /** Stops at the method's last instruction. */
    private static AbstractInsnNode after(AbstractInsnNode first, int count) {
        AbstractInsnNode next = Instructions.firstFrom(first.getNext());
        return count == 0 || next == null ? first : after(next, count - 1);
    }

    /** The probes come from a method, a dynamic constant or, in an interface's initializer, JaCoCo's runtime. */
    private void skipJacocoPrologue() {
        AbstractInsnNode last = entry;
        if (!namesJacocoMember(last)) {
            last = after(last, 3);
            if (!(last instanceof MethodInsnNode call && call.getOpcode() == Opcodes.INVOKESTATIC
                    && call.name.equals("getProbes") && call.desc.equals("(JLjava/lang/String;I)[Z"))) {
                return;
            }
        }
        entry = after(last, 1);
        while (entry.getOpcode() == Opcodes.CHECKCAST || entry.getOpcode() == Opcodes.DUP
                || entry.getOpcode() == Opcodes.PUTSTATIC) {
            entry = Instructions.firstFrom(entry.getNext());
        }
        if (entry.getOpcode() == Opcodes.ASTORE) {
            probes = ((VarInsnNode) entry).var;
            entry = entry.getNext();
        }
    }

    private static boolean namesJacocoMember(AbstractInsnNode instruction) {
        if (instruction instanceof LdcInsnNode push && push.cst instanceof ConstantDynamic constant) {
            return constant.getName().startsWith(JACOCO);
        }
        return instruction instanceof MethodInsnNode call && call.getOpcode() == Opcodes.INVOKESTATIC
                && call.name.startsWith(JACOCO);
    }
}
