package host;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import jtg.internal.classes.ClassDigests;
import jtg.internal.classes.ClassDigests.Member;
import jtg.internal.classes.Comparison;
import org.junit.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The digests of every method of real libraries: rewriting keeps them, and a changed instruction does not. */
public final class DigestTest {
    /** Its classes are of an older release, for which JaCoCo writes other code. */
    private static final String JUNIT = "org/junit";
    private static final String LIBRARY = "jtg/lib";
    private static final String PROCESSOR = "jtg/javac";

    private static Map<String, byte[]> classesIn(String home) throws IOException {
        Class<?> inJar = home.equals(JUNIT) ? Test.class : Comparison.class;
        Map<String, byte[]> files = Rewriting.read(Path.of(JavacProject.jarOf(inJar)));
        files.keySet().removeIf(path -> !path.startsWith(home + "/") || !path.endsWith(".class"));
        return files;
    }

    private static ClassNode parse(byte[] bytes) {
        ClassNode node = new ClassNode();
        new ClassReader(bytes).accept(node, 0);
        return node;
    }

    /** As if the compiler had read all of them. */
    private static ClassDigests digestsOf(String first, Map<String, byte[]> files) {
        List<ClassDigests.Use> uses = new ArrayList<>();
        Map<String, byte[]> classes = new TreeMap<>();
        for (byte[] bytes : files.values()) {
            ClassNode node = parse(bytes);
            classes.put(node.name.replace('/', '.'), bytes);
            List<Member> sought = new ArrayList<>(List.of(new Member("<clinit>", "()V")));
            node.fields.forEach(field -> sought.add(new Member(field.name, field.desc)));
            uses.add(new ClassDigests.Use(node.name, sought,
                    node.methods.stream().map(method -> new Member(method.name, method.desc)).toList()));
        }
        return ClassDigests.of(first, uses, classes::get);
    }

    private static Comparison compare(ClassDigests digests, String first, Map<String, byte[]> files) {
        return new Comparison(digests, first, new InMemory(ClassLoader.getPlatformClassLoader(), files, false));
    }

    @Test
    public void instrumentingAndShadingChangeNoDigest() throws IOException {
        for (String first : List.of(JUNIT + "/runner/JUnitCore", LIBRARY + "/Texels", PROCESSOR + "/KernelBuild")) {
            String home = first.substring(0, first.indexOf('/', first.indexOf('/') + 1));
            Map<String, byte[]> files = classesIn(home);
            ClassDigests digests = digestsOf(first, files);
            Map<String, byte[]> instrumented = Rewriting.instrument(files);
            for (Comparison comparison : List.of(compare(digests, first, instrumented),
                    compare(digestsOf(first, instrumented), first, files),
                    compare(digests, "moved/" + first, Rewriting.shade(instrumented, home, "moved/" + home)))) {
                assertEquals(Optional.empty(), comparison.change());
                assertEquals(List.of(), comparison.unreadable());
                assertTrue(home + ": " + comparison.found().size(), comparison.found().size() > files.size() / 2);
            }
        }
    }

    @Test
    public void everyChangedInstructionIsNoticed() throws IOException {
        Random random = new Random(1);
        Map<String, byte[]> files = classesIn(LIBRARY);
        files.putAll(classesIn(PROCESSOR));
        int changes = 0;
        for (String path : files.keySet()) {
            String name = path.substring(0, path.length() - ".class".length());
            ClassDigests digests = digestsOf(name, Map.of(path, files.get(path)));
            for (int attempt = 0; attempt < 40; attempt++) {
                ClassNode node = parse(files.get(path));
                if (node.methods.isEmpty()) {
                    break;
                }
                MethodNode method = node.methods.get(random.nextInt(node.methods.size()));
                int at = random.nextInt(Math.max(1, method.instructions.size()));
                if (at < method.instructions.size() && change(method, method.instructions.get(at))) {
                    ClassWriter writer = new ClassWriter(0);
                    node.accept(writer);
                    Map<String, byte[]> changed = new TreeMap<>(files);
                    changed.put(path, writer.toByteArray());
                    assertTrue(name + "." + method.name + " at " + at,
                            compare(digests, name, changed).change().isPresent());
                    changes++;
                }
            }
        }
        assertTrue(changes + " changes", changes > 300);
    }

    private static boolean change(MethodNode method, AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof JumpInsnNode jump && opcode >= Opcodes.IFEQ && opcode <= Opcodes.IF_ACMPNE) {
            jump.setOpcode(Opcodes.IFEQ + (opcode - Opcodes.IFEQ ^ 1));
        } else if (instruction instanceof IntInsnNode push) {
            push.operand ^= 1;
        } else if (instruction instanceof IincInsnNode increment) {
            increment.incr++;
        } else if (instruction instanceof VarInsnNode variable && opcode <= Opcodes.ALOAD) {
            variable.var++;
        } else if (instruction instanceof LdcInsnNode push) {
            push.cst = push.cst instanceof Double number ? (Object) Math.nextUp(-Math.abs(number)) : push.cst + "!";
        } else if (instruction instanceof FieldInsnNode access) {
            access.name += "2";
        } else if (instruction instanceof MethodInsnNode call && !call.name.equals("<init>")) {
            call.name += "2";
        } else if (instruction instanceof TypeInsnNode type) {
            type.desc = "java/awt/Point";
        } else if (instruction instanceof TableSwitchInsnNode table) {
            table.min++;
            table.max++;
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            lookup.keys.set(0, lookup.keys.get(0) - 1);
        } else if (instruction instanceof InsnNode && opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.LXOR) {
            method.instructions.set(instruction, new InsnNode(opcode == Opcodes.IADD ? Opcodes.ISUB : Opcodes.IADD));
        } else {
            return false;
        }
        return true;
    }
}
