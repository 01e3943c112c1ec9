package jtg.internal.files;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import jtg.internal.support.Log;

/** The files of what was compiled at run time, in the user's cache. It is no error if they cannot be kept. */
public final class BundleCache {
    private static final long MOST_BYTES = 256 << 20;
    private static final AtomicBoolean HAS_WARNED = new AtomicBoolean();

    private BundleCache() {}

    public static Optional<byte[]> read(String name) {
        try {
            Optional<Path> file = folder().map(folder -> folder.path.resolve(name));
            byte[] bytes = file.isEmpty() ? null : Files.readAllBytes(file.get());
            file.ifPresent(PrivateFolder::markUsed);
            return Optional.ofNullable(bytes);
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    public static void write(String name, byte[] bytes) {
        try {
            Optional<PrivateFolder> folder = folder();
            if (folder.isPresent()) {
                WholeFile.write(folder.get().path.resolve(name), bytes);
                folder.get().prune(MOST_BYTES);
            }
        } catch (IOException full) {
            warn(full.getMessage());
        }
    }

    private static Optional<PrivateFolder> folder() {
        try {
            Optional<Path> root = PrivateFolder.userCache();
            return root.isEmpty() ? Optional.empty() : Optional.of(new PrivateFolder(root.get(), "bundles"));
        } catch (IOException | InvalidPathException unusable) {
            warn(unusable.toString());
            return Optional.empty();
        }
    }

    private static void warn(String why) {
        if (!HAS_WARNED.getAndSet(true)) {
            Log.at(Level.WARNING, "compiled kernels cannot be cached: " + why);
        }
    }
}
