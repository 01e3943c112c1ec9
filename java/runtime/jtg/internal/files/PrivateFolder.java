package jtg.internal.files;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/** A folder that only this user can write, and that may therefore hold code. */
public final class PrivateFolder {
    private static final boolean IS_WINDOWS = File.separatorChar == '\\';
    private static final int TYPE_AND_OTHERS = 0170077;
    private static final int DIRECTORY = 0040000;
    private static final long IN_USE_MILLIS = 10 * 60 * 1000;

    public final Path path;

    /** Makes {@code parent/NAME-UID} if it is not there. On Windows it inherits the access rights of its parent. */
    public PrivateFolder(Path parent, String name) throws IOException {
        if (IS_WINDOWS) {
            path = Files.createDirectories(parent.resolve(name).toAbsolutePath());
            return;
        }
        Object user = Files.getAttribute(Path.of("/proc/self"), "unix:uid");
        path = parent.resolve(name + "-" + user).toAbsolutePath();
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            create();
        }
        Map<String, Object> facts = Files.readAttributes(path, "unix:uid,mode", LinkOption.NOFOLLOW_LINKS);
        if (!user.equals(facts.get("uid")) || ((Integer) facts.get("mode") & TYPE_AND_OTHERS) != DIRECTORY) {
            throw new IOException("'" + path + "' is not a folder that this user alone can use");
        }
    }

    private void create() throws IOException {
        // createDirectories would refuse a link to a folder.
        if (!Files.isDirectory(path.getParent())) {
            Files.createDirectories(path.getParent());
        }
        try {
            Files.createDirectory(
                    path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (FileAlreadyExistsException byAnotherProcess) {
            // It is checked like any other.
        }
    }

    /** The runtime's cache folder, by the rules of its Store.cpp. Empty if the cache is off. */
    static Optional<Path> userCache() {
        String chosen = environment("JTG_CACHE");
        if (!chosen.isEmpty()) {
            return chosen.equals("off") ? Optional.empty() : Optional.of(Path.of(chosen));
        }
        Path caches = Path.of(environment(IS_WINDOWS ? "LOCALAPPDATA" : "XDG_CACHE_HOME"));
        if (caches.isAbsolute()) {
            return Optional.of(caches.resolve("jtg"));
        }
        String home = environment("HOME");
        return home.isEmpty() ? Optional.empty() : Optional.of(Path.of(home, ".cache", "jtg"));
    }

    static String environment(String name) {
        String value = System.getenv(name);
        return value == null ? "" : value;
    }

    static void markUsed(Path file) {
        file.toFile().setLastModified(System.currentTimeMillis());
    }

    /** Removes dead drafts, and the files used longest ago until the rest fit. It spares what may be in use. */
    public void prune(long mostBytes) {
        record Entry(File file, long used) {}
        File[] files = path.toFile().listFiles();
        long kept = 0;
        for (Entry entry : Arrays.stream(files == null ? new File[0] : files)
                .map(file -> new Entry(file, file.lastModified()))
                .sorted(Comparator.comparingLong(Entry::used).reversed()).toList()) {
            boolean isDraft = entry.file.getName().startsWith(WholeFile.DRAFT);
            kept += isDraft ? 0 : entry.file.length();
            if ((isDraft || kept > mostBytes) && System.currentTimeMillis() - entry.used > IN_USE_MILLIS) {
                entry.file.delete();
            }
        }
    }
}
