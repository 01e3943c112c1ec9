package jtg.internal.classes;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A method's instructions, with one spelling for those that have several: the short and wide forms, the two
 * kinds of switch, and a test and its opposite. {@link #follow} passes over jumps and JaCoCo's probes.
 */
final class Code {
    /** JaCoCo's fields and methods start with this. */
    static final String JACOCO = "$jacoco";

    static final int NOP = 0;
    static final int ICONST_M1 = 2;
    static final int LCONST_0 = 9;
    static final int FCONST_0 = 11;
    static final int DCONST_0 = 14;
    static final int BIPUSH = 16;
    static final int SIPUSH = 17;
    static final int LDC = 18;
    static final int LDC2_W = 20;
    static final int ILOAD = 21;
    static final int ALOAD = 25;
    static final int ILOAD_0 = 26;
    static final int ALOAD_3 = 45;
    static final int ISTORE = 54;
    static final int ASTORE = 58;
    static final int ISTORE_0 = 59;
    static final int ASTORE_3 = 78;
    static final int BASTORE = 84;
    static final int DUP = 89;
    static final int IINC = 132;
    static final int IFEQ = 153;
    static final int IF_ACMPNE = 166;
    static final int GOTO = 167;
    static final int JSR = 168;
    static final int RET = 169;
    static final int TABLESWITCH = 170;
    static final int LOOKUPSWITCH = 171;
    static final int IRETURN = 172;
    static final int RETURN = 177;
    static final int GETSTATIC = 178;
    static final int PUTSTATIC = 179;
    static final int GETFIELD = 180;
    static final int PUTFIELD = 181;
    static final int INVOKEVIRTUAL = 182;
    static final int INVOKESTATIC = 184;
    static final int INVOKEINTERFACE = 185;
    static final int INVOKEDYNAMIC = 186;
    static final int NEW = 187;
    static final int NEWARRAY = 188;
    static final int ANEWARRAY = 189;
    static final int ATHROW = 191;
    static final int CHECKCAST = 192;
    static final int INSTANCEOF = 193;
    static final int WIDE = 196;
    static final int MULTIANEWARRAY = 197;
    static final int IFNULL = 198;
    static final int IFNONNULL = 199;
    static final int GOTO_W = 200;
    static final int JSR_W = 201;

    /** Stands for every way to push a number. The tag that its constant would have is added to it. */
    private static final int PUSH = 256;

    static final class Instruction {
        int opcode;
        /** A variable, or -1. */
        int local = -1;
        /** An entry of the pool, or 0. */
        int constant;
        /** The bits of a number, or any other operand. */
        long value;
        /** The offset of the instruction after it. */
        int end;
        /** The offsets that can come next. A switch has its default alone. */
        final List<Integer> successors = new ArrayList<>();
        Map<Integer, Integer> cases = Map.of();

        boolean pushesInt() {
            return opcode == PUSH + ClassFile.INTEGER;
        }

        private void push(int tag, long bits) {
            opcode = PUSH + tag;
            value = bits;
        }
    }

    /** A {@code finally} catches constant 0. */
    record Handler(int start, int end, int target, int caught) {}

    final List<Handler> handlers = new ArrayList<>();
    private final ClassFile file;
    /** By offset. */
    private final Instruction[] instructions;
    private int entry;
    /** The variable that holds JaCoCo's probes, or -1. */
    private int probes = -1;

    /** Reads a {@code Code} attribute. */
    Code(ClassFile file, ByteBuffer attribute) {
        this.file = file;
        attribute.getInt(); // the sizes of the stack and the variables
        ByteBuffer in = ByteBuffer.wrap(ClassFile.take(attribute, attribute.getInt()));
        instructions = new Instruction[in.limit()];
        while (in.hasRemaining()) {
            instructions[in.position()] = read(in);
        }
        for (int left = attribute.getChar(); left > 0; left--) {
            handlers.add(
                    new Handler(attribute.getChar(), attribute.getChar(), attribute.getChar(), attribute.getChar()));
        }
        skipJacocoPrologue();
    }

    /** Gives null for a method without code. */
    static Code of(ClassFile file, ClassFile.Member method) {
        ByteBuffer attribute = file.open(method.attributes(), "Code");
        return attribute == null ? null : new Code(file, attribute);
    }

    int entry() {
        return follow(entry);
    }

    Instruction at(int offset) {
        return instructions[offset];
    }

    /** Whether it reaches them or not. */
    List<Instruction> instructions() {
        List<Instruction> all = new ArrayList<>();
        for (int offset = 0; offset < instructions.length; offset = at(offset).end) {
            all.add(at(offset));
        }
        return all;
    }

    /** The first instruction from an offset on that does something; -1 in a loop that does nothing. */
    int follow(int start) {
        int offset = start;
        for (int steps = 0; steps <= instructions.length; steps++) {
            Instruction instruction = at(offset);
            if (instruction.opcode == NOP || instruction.opcode == GOTO) {
                offset = instruction.successors.get(0);
            } else if (instruction.opcode == ALOAD && instruction.local == probes
                    && after(instruction, 3).opcode == BASTORE) {
                offset = after(instruction, 3).end; // probes[n] = true
            } else {
                return offset;
            }
        }
        return -1;
    }

    /** Stops at the last one. */
    private Instruction after(Instruction first, int count) {
        return count == 0 || first.end == instructions.length ? first : after(at(first.end), count - 1);
    }

    /** The probes come from a method, a dynamic constant or, in an interface's initializer, the runtime itself. */
    private void skipJacocoPrologue() {
        Instruction last = at(0);
        if (!namesJacocoMember(last)) {
            last = after(last, 3);
            if (last.opcode != INVOKESTATIC || !file.reference(last.constant).name().equals("getProbes")
                    || !file.reference(last.constant).descriptor().equals("(JLjava/lang/String;I)[Z")) {
                return;
            }
        }
        Instruction next = at(last.end);
        while (next.opcode == CHECKCAST || next.opcode == DUP || next.opcode == PUTSTATIC) {
            last = next;
            next = at(last.end);
        }
        probes = next.opcode == ASTORE ? next.local : -1;
        entry = next.opcode == ASTORE ? next.end : last.end;
    }

    private boolean namesJacocoMember(Instruction instruction) {
        boolean isDynamic = instruction.opcode == LDC && file.constant(instruction.constant).get() == ClassFile.DYNAMIC;
        return (isDynamic || instruction.opcode == INVOKESTATIC)
                && file.reference(instruction.constant).name().startsWith(JACOCO);
    }

    private Instruction read(ByteBuffer in) {
        int start = in.position();
        Instruction instruction = new Instruction();
        int opcode = Byte.toUnsignedInt(in.get());
        boolean wide = opcode == WIDE;
        opcode = wide ? Byte.toUnsignedInt(in.get()) : opcode;
        instruction.opcode = opcode;
        if (opcode >= ICONST_M1 && opcode <= LDC2_W) {
            readPush(in, instruction);
        } else if (opcode >= ILOAD && opcode <= ALOAD || opcode >= ISTORE && opcode <= ASTORE || opcode == IINC
                || opcode == RET) {
            instruction.local = wide ? in.getChar() : Byte.toUnsignedInt(in.get());
            instruction.value = opcode != IINC ? 0 : wide ? in.getShort() : in.get();
        } else if (opcode >= ILOAD_0 && opcode <= ALOAD_3 || opcode >= ISTORE_0 && opcode <= ASTORE_3) {
            int form = opcode - (opcode < ISTORE_0 ? ILOAD_0 : ISTORE_0);
            instruction.opcode = (opcode < ISTORE_0 ? ILOAD : ISTORE) + form / 4;
            instruction.local = form % 4;
        } else if (opcode >= IFEQ && opcode <= JSR || opcode >= IFNULL) {
            readBranch(in, start, instruction);
        } else if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
            readSwitch(in, start, instruction);
        } else if (opcode == NEWARRAY) {
            instruction.value = in.get();
        } else if (opcode >= GETSTATIC && opcode <= ANEWARRAY || opcode == CHECKCAST || opcode == INSTANCEOF
                || opcode == MULTIANEWARRAY) {
            instruction.constant = in.getChar();
            instruction.value = opcode == INVOKEINTERFACE || opcode == INVOKEDYNAMIC ? in.getChar()
                    : opcode == MULTIANEWARRAY ? in.get() : 0;
        }
        instruction.end = in.position();
        boolean leaves = opcode >= IRETURN && opcode <= RETURN || opcode == ATHROW || opcode == RET;
        if (instruction.successors.isEmpty() && !leaves) {
            instruction.successors.add(instruction.end);
        }
        return instruction;
    }

    private void readPush(ByteBuffer in, Instruction instruction) {
        int opcode = instruction.opcode;
        if (opcode < LCONST_0) {
            instruction.push(ClassFile.INTEGER, opcode - ICONST_M1 - 1);
        } else if (opcode < FCONST_0) {
            instruction.push(ClassFile.LONG, opcode - LCONST_0);
        } else if (opcode < DCONST_0) {
            instruction.push(ClassFile.FLOAT, Float.floatToRawIntBits(opcode - FCONST_0));
        } else if (opcode < BIPUSH) {
            instruction.push(ClassFile.DOUBLE, Double.doubleToRawLongBits(opcode - DCONST_0));
        } else if (opcode < LDC) {
            instruction.push(ClassFile.INTEGER, opcode == SIPUSH ? in.getShort() : in.get());
        } else {
            int index = opcode == LDC ? Byte.toUnsignedInt(in.get()) : in.getChar();
            ByteBuffer constant = file.constant(index);
            int tag = constant.get();
            if (tag <= ClassFile.DOUBLE) {
                instruction.push(tag, tag < ClassFile.LONG ? constant.getInt() : constant.getLong());
            } else {
                instruction.opcode = LDC;
                instruction.constant = index;
            }
        }
    }

    private static void readBranch(ByteBuffer in, int start, Instruction instruction) {
        int opcode = instruction.opcode;
        instruction.successors.add(start + (opcode >= GOTO_W ? in.getInt() : in.getShort()));
        if (opcode == GOTO || opcode == GOTO_W) {
            instruction.opcode = GOTO;
            return;
        }
        // Each test is followed by its opposite.
        boolean isOpposite = opcode <= IF_ACMPNE ? (opcode - IFEQ) % 2 == 1 : opcode == IFNONNULL;
        instruction.opcode = opcode == JSR_W ? JSR : isOpposite ? opcode - 1 : opcode;
        instruction.successors.add(isOpposite ? 0 : 1, in.position());
    }

    private static void readSwitch(ByteBuffer in, int start, Instruction instruction) {
        in.position((in.position() + 3) / 4 * 4);
        instruction.successors.add(start + in.getInt());
        instruction.cases = new TreeMap<>();
        if (instruction.opcode == LOOKUPSWITCH) {
            for (int left = in.getInt(); left > 0; left--) {
                instruction.cases.put(in.getInt(), start + in.getInt());
            }
        } else {
            for (long key = in.getInt(), last = in.getInt(); key <= last; key++) {
                instruction.cases.put((int) key, start + in.getInt());
            }
        }
        instruction.opcode = LOOKUPSWITCH;
    }
}
