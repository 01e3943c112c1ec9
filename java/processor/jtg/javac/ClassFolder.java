package jtg.javac;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jtg.internal.files.WholeFile;
import jtg.internal.support.Resources;

/** An output folder, which may hold the work of earlier builds. */
final class ClassFolder extends ClassOutput {
    private final Path root;

    ClassFolder(Path root) {
        this.root = root;
    }

    @Override
    byte[] read(String path) throws IOException {
        return Files.exists(root.resolve(path)) ? Files.readAllBytes(root.resolve(path)) : null;
    }

    @Override
    void write(String path, byte[] content) throws IOException {
        if (!Files.isDirectory(root.resolve(path).getParent())) {
            Files.createDirectories(root.resolve(path).getParent());
        }
        WholeFile.write(root.resolve(path), content);
    }

    @Override
    void delete(String path) throws IOException {
        Files.deleteIfExists(root.resolve(path));
    }

    @Override
    List<String> resources() throws IOException {
        if (!Files.isDirectory(root.resolve(Resources.FOLDER))) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(root.resolve(Resources.FOLDER))) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }
}
