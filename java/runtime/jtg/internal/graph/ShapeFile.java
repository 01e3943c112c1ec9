package jtg.internal.graph;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import jtg.internal.files.BundleCache;
import jtg.internal.files.Sha256;
import jtg.internal.support.Message;

/** What the user's cache holds for a shape. It is good only while the classes that went into it are the same. */
final class ShapeFile {
    private final String name;
    private final GraphClasses classes;

    /** Two programs may have the same shape and different code, so the name depends on the shape's own classes. */
    ShapeFile(Shape shape, String compiler, GraphClasses classes, String suffix) {
        this.classes = classes;
        List<byte[]> parts = new ArrayList<>(List.of(shape.toBytes()));
        for (Class<?> type : shape.classes()) {
            byte[] file = ObjectClass.of(type).isLibrary ? null : classes.apply(type.getName());
            parts.add(file == null ? new byte[0] : file);
        }
        name = Sha256.of(compiler + "\n" + shape.format + "\n" + shape.owner.getName(), parts) + suffix;
    }

    Optional<Message.Reader> read() {
        byte[] bytes = BundleCache.read(name).orElse(null);
        if (bytes == null || bytes.length < Integer.BYTES
                || ByteBuffer.wrap(bytes).getInt(bytes.length - Integer.BYTES) != checksumOf(bytes)) {
            return Optional.empty();
        }
        Message.Reader in = new Message.Reader(bytes);
        return classes.have(in.fields()) ? Optional.of(in) : Optional.empty();
    }

    void write(byte[]... parts) {
        Message.Writer out = new Message.Writer().fields(classes.digests());
        Stream.of(parts).forEach(out::bytes);
        byte[] content = out.toBytes();
        byte[] bytes = Arrays.copyOf(content, content.length + Integer.BYTES);
        ByteBuffer.wrap(bytes).putInt(content.length, checksumOf(bytes));
        BundleCache.write(name, bytes);
    }

    private static int checksumOf(byte[] bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes, 0, bytes.length - Integer.BYTES);
        return (int) checksum.getValue();
    }
}
