package jtg.javac;

import java.io.IOException;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import jtg.internal.KernelCall;
import jtg.internal.classes.ClassFile;
import jtg.internal.classes.ClassFile.Attribute;
import jtg.internal.classes.ClassFile.Member;
import jtg.internal.classes.Output;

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
    private static final int NOP = 0;
    private static final int SIPUSH = 17;
    private static final int LDC_W = 19;
    private static final int ILOAD = 21;
    private static final int LLOAD = 22;
    private static final int FLOAD = 23;
    private static final int DLOAD = 24;
    private static final int ALOAD = 25;
    private static final int AASTORE = 83;
    private static final int DUP = 89;
    private static final int IFEQ = 153;
    private static final int RETURN = 177;
    private static final int INVOKESTATIC = 184;
    private static final int ANEWARRAY = 189;
    /** The class, the signature, the array twice, an index and a long. */
    private static final int STACK_NEEDED = 7;

    private static final int SAME_FRAME_EXTENDED = 251;
    private static final int FULL_FRAME = 255;
    private static final int OBJECT_TYPE = 7;
    private static final int UNINITIALIZED_TYPE = 8;

    private final ClassFile file;
    private final byte[] prologue;

    private LaunchPrologue(ClassFile file, Member method) throws IOException {
        this.file = file;
        byte[] launch = launchOf(method);
        // Switches are aligned to four bytes, so the length must be too.
        int length = (6 + launch.length + 2 + 3) / 4 * 4;
        Output out = new Output().u1(INVOKESTATIC).u2(file.addMethod(KernelCall.class, "isFromHost", "()Z"));
        out.u1(IFEQ).u2(length - 1 - 3).bytes(launch);
        while (out.size() < length - 2) {
            out.u1(NOP);
        }
        // The branch goes to this no-op, whose frame comes before any that the body has at its start.
        prologue = out.u1(RETURN).u1(NOP).toByteArray();
    }

    static void insert(ClassFile file, Member method, int line) throws IOException {
        List<Attribute> attributes = method.attributes();
        Attribute code = file.find(attributes, "Code").orElseThrow();
        attributes.set(attributes.indexOf(code), new LaunchPrologue(file, method).before(code, line));
    }

    private byte[] launchOf(Member method) throws IOException {
        String descriptor = file.text(method.descriptor());
        List<ClassDesc> parameters = new ArrayList<>(MethodTypeDesc.ofDescriptor(descriptor).parameterList());
        if (!Modifier.isStatic(method.access())) {
            parameters.add(0, ConstantDescs.CD_Object);
        }
        Output out = new Output().u1(LDC_W).u2(file.thisClass());
        out.u1(LDC_W).u2(file.addString(file.text(method.name()) + descriptor));
        out.u1(SIPUSH).u2(parameters.size()).u1(ANEWARRAY).u2(file.addClass(Object.class));
        int local = 0;
        for (int i = 0; i < parameters.size(); i++) {
            String type = parameters.get(i).descriptorString();
            int load = loadOf(type);
            out.u1(DUP).u1(SIPUSH).u2(i).u1(load).u1(local);
            if (load != ALOAD) {
                Class<?> box = MethodType.fromMethodDescriptorString("()" + type, null).wrap().returnType();
                out.u1(INVOKESTATIC).u2(file.addMethod(box, "valueOf", "(" + type + ")" + box.descriptorString()));
            }
            out.u1(AASTORE);
            local += load == LLOAD || load == DLOAD ? 2 : 1;
        }
        String launch = MethodType.methodType(void.class, Class.class, String.class, Object[].class).descriptorString();
        return out.u1(INVOKESTATIC).u2(file.addMethod(KernelCall.class, "launch", launch)).toByteArray();
    }

    private static int loadOf(String type) {
        return switch (type.charAt(0)) {
            case 'L', '[' -> ALOAD;
            case 'J' -> LLOAD;
            case 'F' -> FLOAD;
            case 'D' -> DLOAD;
            default -> ILOAD;
        };
    }

    private Attribute before(Attribute code, int line) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(code.bytes());
        Output out = new Output().u2(Math.max(in.getChar(), STACK_NEEDED)).u2(in.getChar());
        byte[] body = ClassFile.take(in, in.getInt());
        if (prologue.length + body.length > Character.MAX_VALUE) {
            throw new IOException("the kernel is too long for the JVM with its launch; move a part to a helper");
        }
        out.u4(prologue.length + body.length).bytes(prologue).bytes(body);
        out.bytes(shifted(in, 4, 3).array()); // the exception handlers

        List<Attribute> old = ClassFile.readAttributes(in);
        List<Attribute> tables = new ArrayList<>();
        byte[] frames = file.find(old, "StackMapTable").map(Attribute::bytes).orElse(new byte[2]);
        tables.add(new Attribute(file.addText("StackMapTable"), withFirstFrame(ByteBuffer.wrap(frames))));
        for (Attribute table : old) {
            ByteBuffer rows = ByteBuffer.wrap(table.bytes());
            switch (file.text(table.name())) {
                case "LineNumberTable" -> tables.add(new Attribute(table.name(), withFirstLine(rows, line)));
                case "LocalVariableTable", "LocalVariableTypeTable" ->
                        tables.add(new Attribute(table.name(), shiftedVariables(rows)));
                default -> {} // The rest annotate types within the code, and nothing reads them.
            }
        }
        ClassFile.writeAttributes(out, tables);
        return new Attribute(code.name(), out.toByteArray());
    }

    /** Reads a counted table of 16-bit cells, in which each row starts with some offsets. */
    private ByteBuffer shifted(ByteBuffer in, int columns, int offsets) {
        int rows = in.getChar(in.position());
        ByteBuffer table = ByteBuffer.wrap(ClassFile.take(in, 2 + 2 * columns * rows));
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < offsets; column++) {
                shift(table, 2 + 2 * (row * columns + column));
            }
        }
        return table;
    }

    private void shift(ByteBuffer bytes, int at) {
        bytes.putChar(at, (char) (bytes.getChar(at) + prologue.length));
    }

    private byte[] withFirstLine(ByteBuffer in, int line) {
        ByteBuffer table = shifted(in, 2, 1);
        return new Output().u2(table.getChar() + 1).u2(0).u2(line).bytes(rest(table)).toByteArray();
    }

    private byte[] shiftedVariables(ByteBuffer table) {
        for (int row = 2; row < table.limit(); row += 10) {
            // A parameter still starts at zero, and lives longer.
            shift(table, table.getChar(row) == 0 ? row + 2 : row);
        }
        return table.array();
    }

    /** A frame's offset is relative to the one before; only those of pending {@code new}s are absolute. */
    private byte[] withFirstFrame(ByteBuffer frames) {
        int count = frames.getChar();
        while (frames.hasRemaining()) {
            int kind = Byte.toUnsignedInt(frames.get());
            if (kind >= 128) {
                frames.getChar();
            }
            if (kind == FULL_FRAME) {
                shiftTypes(frames, frames.getChar());
                shiftTypes(frames, frames.getChar());
            } else if (kind > SAME_FRAME_EXTENDED) {
                shiftTypes(frames, kind - SAME_FRAME_EXTENDED);
            } else if (kind >= 64 && kind <= 247) {
                shiftTypes(frames, 1);
            }
        }
        Output out = new Output().u2(count + 1).u1(SAME_FRAME_EXTENDED).u2(prologue.length - 1);
        return out.bytes(rest(frames.position(2))).toByteArray();
    }

    private void shiftTypes(ByteBuffer frames, int count) {
        for (int i = 0; i < count; i++) {
            int tag = frames.get();
            if (tag == UNINITIALIZED_TYPE) {
                shift(frames, frames.position());
            }
            if (tag == UNINITIALIZED_TYPE || tag == OBJECT_TYPE) {
                frames.getChar();
            }
        }
    }

    private static byte[] rest(ByteBuffer in) {
        return ClassFile.take(in, in.remaining());
    }
}
