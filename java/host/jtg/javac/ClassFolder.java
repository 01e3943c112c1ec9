package jtg.javac;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jtg.api.annotations.GPUFallbackVariant;
import jtg.internal.Resources;
import jtg.internal.classes.ClassFile;

/** An output folder. Beside each class's bundle lies a fingerprint of what it was compiled from. */
final class ClassFolder {
    private static final String INPUTS = ".inputs";

    private final Path root;

    ClassFolder(Path root) {
        this.root = root;
    }

    static Path pathOf(String className) {
        return Path.of(className.replace('.', '/') + ".class");
    }

    Path classFile(String className) {
        return root.resolve(pathOf(className));
    }

    Path bundle(String className) {
        return root.resolve(Resources.bundleOf(className));
    }

    private Path inputs(String className) {
        return root.resolve(Resources.FOLDER + className + INPUTS);
    }

    /** The classes that had kernels when they were last compiled. */
    List<String> kernelClasses() throws IOException {
        if (!Files.isDirectory(root.resolve(Resources.FOLDER))) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(root.resolve(Resources.FOLDER))) {
            return files.map(file -> file.getFileName().toString()).filter(name -> name.endsWith(INPUTS))
                    .map(name -> name.substring(0, name.length() - INPUTS.length())).sorted().toList();
        }
    }

    boolean isCurrent(String className, String fingerprint) throws IOException {
        return Files.readString(inputs(className)).equals(fingerprint) && Files.exists(bundle(className));
    }

    void markCurrent(String className, String fingerprint) throws IOException {
        Files.createDirectories(root.resolve(Resources.FOLDER));
        WholeFile.write(inputs(className), fingerprint);
    }

    /** The old bundle goes, so that it can never run in place of the new code. */
    void markStale(String className) throws IOException {
        markCurrent(className, "");
        Files.deleteIfExists(bundle(className));
    }

    void forget(String className) throws IOException {
        Files.deleteIfExists(bundle(className));
        Files.delete(inputs(className));
    }

    void writeVariantIndex() throws IOException {
        List<String> names = new ArrayList<>();
        for (String name : kernelClasses()) {
            if (new ClassFile(Files.readAllBytes(classFile(name))).mentions(GPUFallbackVariant.class)) {
                names.add(name);
            }
        }
        if (names.isEmpty()) {
            Files.deleteIfExists(root.resolve(Resources.VARIANTS));
        } else {
            WholeFile.write(root.resolve(Resources.VARIANTS), String.join("\n", names) + "\n");
        }
    }
}
