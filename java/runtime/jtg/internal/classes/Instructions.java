package jtg.internal.classes;

import jtg.internal.asm.Opcodes;
import jtg.internal.asm.tree.AbstractInsnNode;
import jtg.internal.asm.tree.IntInsnNode;
import jtg.internal.asm.tree.LdcInsnNode;

/** Treats instructions alike where the JVM has several ways to say the same thing. */
final class Instructions {
    private Instructions() {}

    /** ASM's lists of instructions also hold labels, line numbers and stack map frames. */
    static boolean isReal(AbstractInsnNode node) {
        return node.getOpcode() >= 0;
    }

    /** The first real instruction from a node on, or null. */
    static AbstractInsnNode firstFrom(AbstractInsnNode start) {
        AbstractInsnNode node = start;
        while (node != null && !isReal(node)) {
            node = node.getNext();
        }
        return node;
    }

    /** The constant number that an instruction pushes, or null. */
    static Number numberPushedBy(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode < Opcodes.ICONST_M1 || opcode > Opcodes.LDC) {
            return null;
        } else if (opcode <= Opcodes.ICONST_5) {
            return opcode - Opcodes.ICONST_0;
        } else if (opcode <= Opcodes.LCONST_1) {
            return (long) (opcode - Opcodes.LCONST_0);
        } else if (opcode <= Opcodes.FCONST_2) {
            return (float) (opcode - Opcodes.FCONST_0);
        } else if (opcode <= Opcodes.DCONST_1) {
            return (double) (opcode - Opcodes.DCONST_0);
        } else if (opcode <= Opcodes.SIPUSH) {
            return ((IntInsnNode) instruction).operand;
        }
        return ((LdcInsnNode) instruction).cst instanceof Number number ? number : null;
    }

    /** Conditional jumps come in pairs, such as {@code ifeq} and {@code ifne}. The second negates the first. */
    static boolean isNegatedTest(int opcode) {
        return opcode >= Opcodes.IFEQ && opcode <= Opcodes.IF_ACMPNE ? (opcode - Opcodes.IFEQ) % 2 == 1
                : opcode == Opcodes.IFNONNULL;
    }

    /** Gives one opcode for both tests of a pair, and one for both kinds of switch. */
    static int canonicalOpcode(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return isNegatedTest(opcode) ? opcode - 1 : opcode == Opcodes.TABLESWITCH ? Opcodes.LOOKUPSWITCH : opcode;
    }
}
