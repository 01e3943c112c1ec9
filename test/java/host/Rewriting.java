package host;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.OfflineInstrumentationAccessGenerator;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/** What coverage and shading tools do to a program's files, which are held by their paths. */
final class Rewriting {
    private Rewriting() {}

    /** Merges folders and jars. */
    static Map<String, byte[]> read(Path... roots) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        for (Path root : roots) {
            if (Files.isRegularFile(root)) {
                try (FileSystem jar = FileSystems.newFileSystem(root)) {
                    files.putAll(read(jar.getPath("/")));
                }
                continue;
            }
            try (Stream<Path> paths = Files.walk(root)) {
                for (Path path : paths.filter(Files::isRegularFile).toList()) {
                    files.put(root.relativize(path).toString(), Files.readAllBytes(path));
                }
            }
        }
        return files;
    }

    static Path jar(Path path, Map<String, byte[]> files) throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(path))) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                jar.putNextEntry(new ZipEntry(file.getKey()));
                jar.write(file.getValue());
            }
        }
        return path;
    }

    static Map<String, byte[]> instrument(Map<String, byte[]> files) {
        return mapClasses(files, bytes -> {
            try {
                return new Instrumenter(new OfflineInstrumentationAccessGenerator()).instrument(bytes, "a class");
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }

    /** Moves a package, also in strings. It strips debug tables, and reorders the methods and the pool. */
    static Map<String, byte[]> shade(Map<String, byte[]> files, String from, String to) {
        Remapper names = new Remapper() {
            @Override
            public String map(String name) {
                return name.startsWith(from + "/") ? to + name.substring(from.length()) : name;
            }

            @Override
            public Object mapValue(Object value) {
                if (value instanceof String text) {
                    return text.startsWith(from.replace('/', '.') + ".")
                            ? to.replace('/', '.') + text.substring(from.length()) : map(text);
                }
                return super.mapValue(value);
            }
        };
        return mapClasses(files, bytes -> {
            ClassNode node = new ClassNode();
            new ClassReader(bytes).accept(new ClassRemapper(node, names), ClassReader.SKIP_DEBUG);
            Collections.reverse(node.methods);
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            for (int i = 0; i < 256; i++) {
                writer.newConst(-1000 - i); // so that each ldc becomes an ldc_w
            }
            node.accept(writer);
            return writer.toByteArray();
        });
    }

    private static Map<String, byte[]> mapClasses(Map<String, byte[]> files, UnaryOperator<byte[]> rewrite) {
        Map<String, byte[]> result = new TreeMap<>();
        files.forEach((path, bytes) -> {
            byte[] content = path.endsWith(".class") ? rewrite.apply(bytes) : bytes;
            result.put(path.endsWith(".class") ? new ClassReader(content).getClassName() + ".class" : path, content);
        });
        return result;
    }
}
