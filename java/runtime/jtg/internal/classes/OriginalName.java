package jtg.internal.classes;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * The name that a class of kernels had in javac, and that its bundle has. Shading changes every name in the constant
 * pool, but copies an attribute that it does not know.
 */
public final class OriginalName {
    private static final String ATTRIBUTE = "JtgOriginalName";

    private OriginalName() {}

    public static void insert(ClassFile file) throws IOException {
        file.attributes().add(new ClassFile.Attribute(
                file.addText(ATTRIBUTE), file.name().replace('/', '.').getBytes(StandardCharsets.UTF_8)));
    }

    public static Optional<String> in(ClassFile file) {
        ByteBuffer name = file.open(file.attributes(), ATTRIBUTE);
        return name == null ? Optional.empty() : Optional.of(StandardCharsets.UTF_8.decode(name).toString());
    }

    /** Its present name, if it does not tell. */
    public static String of(Class<?> type) {
        try {
            return in(new ClassFile(ClassBytes.of(type))).orElse(type.getName());
        } catch (IOException hidden) {
            return type.getName();
        }
    }
}
