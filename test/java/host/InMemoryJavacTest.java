package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import org.junit.Test;

/** Kernels that a program writes, and compiles with {@code javax.tools} into memory. */
@SuppressWarnings("try")
public final class InMemoryJavacTest {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

    private final Map<String, byte[]> files = new TreeMap<>();
    private final StringWriter messages = new StringWriter();

    private final class MemoryFile extends SimpleJavaFileObject {
        private final String path;

        MemoryFile(String path, Kind kind) {
            super(URI.create("memory:///" + path), kind);
            this.path = path;
        }

        @Override
        public InputStream openInputStream() throws IOException {
            if (!files.containsKey(path)) {
                throw new NoSuchFileException(path);
            }
            return new ByteArrayInputStream(files.get(path));
        }

        @Override
        public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
                @Override
                public void close() {
                    files.put(path, toByteArray());
                }
            };
        }

        @Override
        public CharSequence getCharContent(boolean lenient) {
            return new String(files.get(path), StandardCharsets.UTF_8);
        }
    }

    /** The least that works for other programs: it keeps classes, and leaves resources to the disk. */
    private class ClassesInMemory extends ForwardingJavaFileManager<JavaFileManager> {
        ClassesInMemory() {
            super(JAVAC.getStandardFileManager(null, null, null));
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location at, String name, JavaFileObject.Kind kind,
                FileObject beside) {
            return new MemoryFile(name.replace('.', '/') + kind.extension, kind);
        }

        @Override
        public boolean isSameFile(FileObject one, FileObject other) {
            return one.toUri().equals(other.toUri());
        }
    }

    private final class AllInMemory extends ClassesInMemory {
        @Override
        public FileObject getFileForOutput(Location at, String home, String path, FileObject beside) {
            return new MemoryFile(path, JavaFileObject.Kind.OTHER);
        }
    }

    private boolean compile(JavaFileManager manager, String value) throws IOException {
        files.put("app/Main.java",
                JavacProject.PROGRAM.replace("lib.Helper.value()", value).getBytes(StandardCharsets.UTF_8));
        try (manager) {
            return JAVAC.getTask(messages, manager, null,
                    List.of("-cp", JavacProject.JAR, "-processorpath", JavacProject.JAR),
                    null, List.of(new MemoryFile("app/Main.java", JavaFileObject.Kind.SOURCE))).call();
        }
    }

    private ClassLoader loader() {
        return new InMemory(getClass().getClassLoader(), files, false);
    }

    @Test
    public void aManagerOfAllFilesGetsWhatAFolderWould() throws Exception {
        assertEquals(messages.toString(), true, compile(new AllInMemory(), "7"));
        try (NoCompiler none = NoCompiler.open()) {
            assertEquals(7, JavacProject.run(JavaToGpu::useCpu, "app.Main", loader()));
        }
        files.clear();
        assertFalse(compile(new AllInMemory(), "(int) System.nanoTime()"));
        JavacProject.assertHolds(messages.toString(), "Main.java:6: error: 'java.lang.System.nanoTime()'");
    }

    @Test
    public void withAManagerOfClassesAloneTheLauncherCompiles() throws Exception {
        assertEquals(messages.toString(), true, compile(new ClassesInMemory(), "8"));
        JavacProject.assertHolds(messages.toString(), "only through their launchers");
        int[] out = new int[2];
        try (GpuScope scope = JavaToGpu.useCpu()) {
            loader().loadClass("app.generated.Main_kernel_GpuLauncher").getMethod("invoke", int[].class)
                    .invoke(null, out);
        }
        assertArrayEquals(new int[] {8, 8}, out);
    }
}
