package jtg.internal.classes;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.CodeSource;

/** A deployment or an IDE may replace a class's file while the JVM goes on with the class that it has. */
public final class ReplacedFiles {
    /** Linux stamps this folder when it is first looked at, which the {@code java} command does as it starts. */
    private static final Path PROCESS = Path.of("/proc/self");

    private ReplacedFiles() {}

    /** False where that cannot be told: on other systems, and for other loaders, whose age is not known. */
    public static boolean hasChangedSinceStart(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        if (type.getClassLoader() != ClassLoader.getSystemClassLoader() || source == null
                || source.getLocation() == null || !source.getLocation().getProtocol().equals("file")) {
            return false;
        }
        try {
            FileTime start = Files.getLastModifiedTime(PROCESS);
            Path file = Path.of(source.getLocation().toURI());
            if (Files.isDirectory(file)) {
                file = file.resolve(ClassBytes.pathOf(type).substring(1));
            }
            // A file that is moved into place keeps its time of modification. One from the future is of another clock.
            FileTime changed = (FileTime) Files.getAttribute(file, "unix:ctime");
            return changed.compareTo(start) > 0 && changed.toMillis() <= System.currentTimeMillis();
        } catch (IOException | URISyntaxException | IllegalArgumentException | UnsupportedOperationException unknown) {
            return false;
        }
    }
}
