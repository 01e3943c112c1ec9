import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/**
 * {@code RelocateAsm FOLDER JAR...} copies the classes of ASM's jars into a folder, and moves them to a package of
 * jtg's, where they cannot clash with the ASM of a user's program.
 */
public final class RelocateAsm extends Remapper {
    private static final String FROM = "org/objectweb/asm/";
    private static final String TO = "jtg/internal/asm/";

    private RelocateAsm() {}

    @Override
    public String map(String name) {
        return name.startsWith(FROM) ? TO + name.substring(FROM.length()) : name;
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        for (String path : List.of(arguments).subList(1, arguments.length)) {
            try (ZipFile jar = new ZipFile(path)) {
                for (ZipEntry entry : Collections.list(jar.entries())) {
                    if (entry.getName().startsWith(FROM) && entry.getName().endsWith(".class")) {
                        new RelocateAsm().copy(new ClassReader(jar.getInputStream(entry)), folder);
                    }
                }
            }
        }
    }

    private void copy(ClassReader reader, Path folder) throws IOException {
        ClassWriter writer = new ClassWriter(0);
        // Without debug tables, a cold JVM has less to inflate and parse.
        reader.accept(new ClassRemapper(writer, this), ClassReader.SKIP_DEBUG);
        Path file = folder.resolve(map(reader.getClassName()) + ".class");
        Files.createDirectories(file.getParent());
        Files.write(file, writer.toByteArray());
    }
}
