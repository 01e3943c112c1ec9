package jtg.internal.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;

/** Digests in hexadecimal. */
public final class Sha256 {
    private Sha256() {}

    public static String of(String text, Collection<byte[]> parts) {
        MessageDigest digest = start();
        digest.update(text.getBytes(StandardCharsets.UTF_8));
        parts.forEach(digest::update);
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Copies a stream to a new file. */
    static String ofCopy(InputStream in, Path file) throws IOException {
        MessageDigest digest = start();
        Files.copy(new DigestInputStream(in, digest), file);
        return HexFormat.of().formatHex(digest.digest());
    }

    private static MessageDigest start() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
