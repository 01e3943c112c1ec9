package jtg.internal.files;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/**
 * A library or program that the jar holds for this platform. It is unpacked once for each user, under a name that has
 * its digest in it, so that versions never meet.
 */
public final class NativeFile {
    public static final String FOLDER_HELP = "name a folder that can be written and lets programs run, with "
            + "-Djtg.native.dir or JTG_NATIVE_DIR";

    private static final String FOLDER_NAME = "jtg-native";
    private static final long MOST_BYTES = 512 << 20;

    /** Loads or starts a file, which need not outlive the call. */
    public interface Use<T> {
        T of(Path file) throws IOException;
    }

    private final String name;
    private final String sha256;
    private final long crc32;

    private NativeFile(String name, String[] digests) throws IOException {
        if (digests.length != 2) {
            throw new IOException("the jar is damaged: " + resource(name) + ".digests is not as it was built");
        }
        this.name = name;
        sha256 = digests[0];
        crc32 = Long.parseLong(digests[1]);
    }

    /** Such as {@code linux-amd64}. */
    public static String platform() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ")[0];
        return system + "-" + System.getProperty("os.arch");
    }

    private static String resource(String name) {
        return "/META-INF/jtg-native/" + platform() + "/" + name;
    }

    public static Optional<NativeFile> named(String name) throws IOException {
        try (InputStream in = NativeFile.class.getResourceAsStream(resource(name) + ".digests")) {
            return in == null ? Optional.empty() : Optional.of(
                    new NativeFile(name, new String(in.readAllBytes(), StandardCharsets.US_ASCII).split(" ")));
        }
    }

    public String digest() {
        return sha256;
    }

    /**
     * Tries the folder that the user has named, or else each of the usual ones, since any may be read-only or forbid
     * programs.
     *
     * @param copy tells apart files with the same content
     */
    public <T> T use(int copy, Use<T> use) throws IOException {
        // So that threads share one unpacking, and none starts a process that inherits a file which is being written.
        synchronized (NativeFile.class) {
            return useAnywhere(copy, use);
        }
    }

    private <T> T useAnywhere(int copy, Use<T> use) throws IOException {
        String chosen = System.getProperty("jtg.native.dir", PrivateFolder.environment("JTG_NATIVE_DIR"));
        List<String> problems = new ArrayList<>();
        for (Place place : chosen.isEmpty() ? List.of(Place.CACHE, Place.TEMPORARY, Place.NEW)
                : List.of(Place.CHOSEN)) {
            try {
                if (place == Place.NEW) {
                    return useOnce(Files.createTempDirectory(temporary(), FOLDER_NAME), use);
                }
                Path parent = place == Place.CHOSEN ? Path.of(chosen)
                        : place == Place.CACHE ? PrivateFolder.userCache().orElse(null) : temporary();
                if (parent != null) {
                    return use.of(keptIn(new PrivateFolder(parent, FOLDER_NAME), copy));
                }
            } catch (IOException | InvalidPathException failure) {
                problems.add(failure.getClass() == IOException.class ? failure.getMessage() : failure.toString());
            }
        }
        throw new IOException(String.join("; ", problems.stream().distinct().toList()));
    }

    private static Path temporary() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** The last is for when another user has taken the name of the one before. */
    private enum Place { CHOSEN, CACHE, TEMPORARY, NEW }

    private Path keptIn(PrivateFolder folder, int copy) throws IOException {
        Path file = folder.path.resolve(sha256.substring(0, 32) + "-" + copy + "-" + name);
        if (isWhole(file)) {
            PrivateFolder.markUsed(file);
        } else {
            unpack(file);
            folder.prune(MOST_BYTES);
        }
        return file;
    }

    private <T> T useOnce(Path folder, Use<T> use) throws IOException {
        Path file = folder.resolve(name).toAbsolutePath();
        try {
            unpack(file);
            return use.of(file);
        } finally {
            file.toFile().delete();
            folder.toFile().delete();
        }
    }

    /** Nobody else can write the file, so a checksum is enough, and costs a hundredth of a cold SHA-256. */
    private boolean isWhole(Path file) {
        CRC32 checksum = new CRC32();
        try (InputStream in = new CheckedInputStream(new FileInputStream(file.toFile()), checksum)) {
            in.transferTo(OutputStream.nullOutputStream());
            return checksum.getValue() == crc32 && (File.separatorChar != '/' || Files.isExecutable(file));
        } catch (IOException absent) {
            return false;
        }
    }

    /** Others see no file or a whole one. Several processes may do this at once. */
    private void unpack(Path file) throws IOException {
        Path draft = WholeFile.draftIn(file.getParent());
        try (InputStream in = NativeFile.class.getResourceAsStream(resource(name))) {
            if (in == null || !Sha256.ofCopy(in, draft).equals(sha256)) {
                throw new IOException("the jar is damaged: " + resource(name) + " does not have its digest");
            }
            draft.toFile().setExecutable(true);
            try {
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException refused) {
                // Windows does not replace a library that another process has just unpacked and loaded.
                if (!isWhole(file)) {
                    throw refused;
                }
            }
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
