package host;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import jtg.api.JavaToGpu;
import jtg.internal.classes.ClassFile;
import org.junit.Test;

/** How jtg reads and rewrites class files with its own copy of ASM. */
public final class ClassFileTest extends JavacProject {
    private static final int VERSION_AT = 4;
    private static final int FIRST_CONSTANT_AT = 10;

    private byte[] helperClass() throws IOException {
        build(helper("return 1;"));
        return Files.readAllBytes(out.resolve("lib/Helper.class"));
    }

    /** Its loop starts the body, and each increment in it takes three bytes. */
    private String kernelWith(int increments) throws IOException {
        return source("Big.java", """
                public class Big {
                    @jtg.api.annotations.GPU
                    public static void kernel(int[] out) {
                        while (out[jtg.api.GPU.get_global_id(0)] < 0) {
                            int count = 0;
                            %s
                            out[0] = new StringBuilder(count > 0 ? "" : "?").length() + count;
                        }
                    }
                }
                """.formatted("count++;".repeat(increments)));
    }

    @Test
    public void theJarsHoldAsmOnlyUnderAPackageOfTheirOwn() throws IOException {
        Set<String> paths = Rewriting.read(Path.of(RUNTIME_JAR)).keySet();
        assertTrue(paths.contains("jtg/internal/asm/ClassReader.class"));
        assertTrue(paths.contains("META-INF/jtg-native/licenses/libasm-java.txt"));
        assertEquals(List.of("module-info.class"),
                paths.stream().filter(path -> !path.startsWith("jtg/") && !path.startsWith("META-INF/")).toList());
    }

    @Test
    public void aVersionThatAsmDoesNotKnowIsReadAndKept() throws IOException {
        byte[] bytes = helperClass();
        int previewOfJava25 = 0xFFFF << 16 | 69;
        for (int version : List.of(52, 61, 65, previewOfJava25, 200)) {
            ByteBuffer.wrap(bytes).putInt(VERSION_AT, version);
            ClassFile file = new ClassFile(bytes);
            assertEquals("lib/Helper", file.parse().name);
            assertEquals(version, ByteBuffer.wrap(file.rewrite(file.parse())).getInt(VERSION_AT));
        }
    }

    @Test
    public void everyTruncatedFileIsRefused() throws IOException {
        byte[] bytes = helperClass();
        for (int length = 0; length < bytes.length; length++) {
            byte[] start = Arrays.copyOf(bytes, length);
            assertThrows(length + " bytes", IOException.class, () -> new ClassFile(start).parse());
        }
    }

    @Test
    public void anUnknownKindOfConstantIsRefused() throws IOException {
        byte[] bytes = helperClass();
        bytes[FIRST_CONSTANT_AT] = 99;
        assertHolds(assertThrows(IOException.class, () -> new ClassFile(bytes)).getMessage(), "is damaged");
    }

    @Test
    public void aKernelWithLongJumpsKeepsItsVersionAndVerifies() throws Exception {
        for (int increments : List.of(1, 15_000)) {
            build("-g", "-Ajtg.command=none", kernelWith(increments));
            assertEquals(Runtime.version().feature() + 44,
                    ByteBuffer.wrap(Files.readAllBytes(out.resolve("Big.class"))).getInt(VERSION_AT));
            assertEquals(increments, run(JavaToGpu::useJvm, "Big", out));
        }
    }

    @Test
    public void aKernelWithNoRoomForItsLaunchIsAnError() throws IOException {
        assertFalse(javac("-Ajtg.command=none", kernelWith(21_820)));
        assertSaid("the kernel is too long for the JVM with its launch");
        assertFalse(Files.exists(out.resolve("Big.class")));
    }
}
