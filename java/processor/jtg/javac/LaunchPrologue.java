package jtg.javac;

import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jtg.internal.KernelCall;
import jtg.internal.asm.Opcodes;
import jtg.internal.asm.Type;
import jtg.internal.asm.tree.ClassNode;
import jtg.internal.asm.tree.FrameNode;
import jtg.internal.asm.tree.InsnList;
import jtg.internal.asm.tree.InsnNode;
import jtg.internal.asm.tree.IntInsnNode;
import jtg.internal.asm.tree.JumpInsnNode;
import jtg.internal.asm.tree.LabelNode;
import jtg.internal.asm.tree.LdcInsnNode;
import jtg.internal.asm.tree.LineNumberNode;
import jtg.internal.asm.tree.LocalVariableNode;
import jtg.internal.asm.tree.MethodInsnNode;
import jtg.internal.asm.tree.MethodNode;
import jtg.internal.asm.tree.TypeInsnNode;
import jtg.internal.asm.tree.VarInsnNode;

/**
 * Puts this before a kernel's body, which stays in place for the compiler, the JVM scope and debuggers:
 *
 * <pre>{@code
 * if (KernelCall.isFromHost()) {
 *     KernelCall.launch(Saxpy.class, "saxpy(F[F[F)V", new Object[] {a, x, y});
 *     return;
 * }
 * }</pre>
 */
final class LaunchPrologue {
    private static final String KERNEL_CALL = Type.getInternalName(KernelCall.class);
    private static final String LAUNCH =
            MethodType.methodType(void.class, Class.class, String.class, Object[].class).descriptorString();
    /** The class, the signature, the array twice, an index and a long. */
    private static final int STACK_NEEDED = 7;

    private LaunchPrologue() {}

    /** @param line where the kernel is declared */
    static void insert(ClassNode owner, MethodNode kernel, int line) {
        LabelNode start = new LabelNode();
        LabelNode body = new LabelNode();
        InsnList prologue = new InsnList();
        prologue.add(start);
        if (Arrays.stream(kernel.instructions.toArray()).anyMatch(LineNumberNode.class::isInstance)) {
            prologue.add(new LineNumberNode(line, start));
        }
        prologue.add(new MethodInsnNode(Opcodes.INVOKESTATIC, KERNEL_CALL, "isFromHost", "()Z"));
        prologue.add(new JumpInsnNode(Opcodes.IFEQ, body));
        prologue.add(new LdcInsnNode(Type.getObjectType(owner.name)));
        prologue.add(new LdcInsnNode(kernel.name + kernel.desc));
        prologue.add(arrayOfArguments(kernel));
        prologue.add(new MethodInsnNode(Opcodes.INVOKESTATIC, KERNEL_CALL, "launch", LAUNCH));
        prologue.add(new InsnNode(Opcodes.RETURN));
        prologue.add(body);
        prologue.add(new FrameNode(Opcodes.F_SAME, 0, null, 0, null));
        // A body that starts with a loop has a frame of its own there, and two frames cannot share an offset.
        prologue.add(new InsnNode(Opcodes.NOP));

        for (LocalVariableNode variable : kernel.localVariables) {
            if (variable.start == kernel.instructions.getFirst()) {
                variable.start = start; // It is a parameter, which is live in the prologue too.
            }
        }
        kernel.instructions.insert(prologue);
        kernel.maxStack = Math.max(kernel.maxStack, STACK_NEEDED);
    }

    /** The receiver comes first, if there is one. */
    private static InsnList arrayOfArguments(MethodNode kernel) {
        List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(kernel.desc)));
        if (!Modifier.isStatic(kernel.access)) {
            types.add(0, Type.getType(Object.class));
        }
        InsnList code = new InsnList();
        code.add(new IntInsnNode(Opcodes.SIPUSH, types.size()));
        code.add(new TypeInsnNode(Opcodes.ANEWARRAY, Type.getInternalName(Object.class)));
        int variable = 0;
        for (int i = 0; i < types.size(); i++) {
            Type type = types.get(i);
            code.add(new InsnNode(Opcodes.DUP));
            code.add(new IntInsnNode(Opcodes.SIPUSH, i));
            code.add(new VarInsnNode(type.getOpcode(Opcodes.ILOAD), variable));
            if (type.getSort() != Type.OBJECT && type.getSort() != Type.ARRAY) {
                code.add(boxing(type));
            }
            code.add(new InsnNode(Opcodes.AASTORE));
            variable += type.getSize();
        }
        return code;
    }

    private static MethodInsnNode boxing(Type primitive) {
        Type box = Type.getType(MethodType.fromMethodDescriptorString("()" + primitive, null).wrap().returnType());
        return new MethodInsnNode(
                Opcodes.INVOKESTATIC, box.getInternalName(), "valueOf", Type.getMethodDescriptor(box, primitive));
    }
}
