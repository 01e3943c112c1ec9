package jtg.internal.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Random;

/** Writes a file so that others see its old content or its new, even after a kill or on a full disk. */
public final class WholeFile {
    static final String DRAFT = ".jtg-draft-";

    private WholeFile() {}

    public static void write(Path file, byte[] content) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            Files.write(file, content); // a pipe or a terminal cannot be replaced
            return;
        }
        Path target = Files.exists(file) ? file.toRealPath() : file;
        Path draft = draftIn(target.toAbsolutePath().getParent());
        try {
            Files.write(draft, content, StandardOpenOption.CREATE_NEW);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            Files.deleteIfExists(draft);
            throw new IOException("cannot write '" + file + "': " + failure, failure);
        }
    }

    /** A new name. Not {@code createTempFile}, whose files only their owner can read, and which is slow to start. */
    static Path draftIn(Path folder) {
        return folder.resolve(DRAFT + ProcessHandle.current().pid() + "-" + new Random().nextLong());
    }
}
