package jtg.internal.classes;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.zip.CRC32;
import jtg.internal.asm.tree.ClassNode;
import jtg.internal.classes.UsedClass.UsedMember;

/**
 * The digests of all that went into a bundle. They are the first member of its manifest, which only Java reads and
 * writes; docs/bundle.md has the file's header.
 */
public final class ClassDigests {
    private static final int VERSION = 1;
    private static final int MAGIC = 'J' | 'T' << 8 | 'G' << 16 | 'B' << 24;
    private static final int FORMAT_AT = 4;
    private static final int NEWEST_FORMAT = 2;
    private static final int LENGTH_AT = 8;
    private static final int CHECKSUM_AT = 12;
    private static final int PAYLOAD_AT = 16;
    /** In CBOR, a text of 12 bytes and then the head of a byte string with a 32-bit length. */
    private static final byte[] KEY = "\154classDigests\132".getBytes(StandardCharsets.US_ASCII);
    /** A map of up to 23 members has their count in its first byte. */
    private static final int EMPTY_MAP = 0xA0;
    private static final int LONGEST_SHORT_MAP = 23;

    public record Member(String name, String descriptor) {}

    /** What the compiler took from a class; see lib/import/program/UsedClass.h. */
    public record Use(String className, List<Member> sought, List<Member> bodies) {}

    /** The kernels' own class is first. */
    final List<UsedClass> classes = new ArrayList<>();

    private ClassDigests() {}

    /** @param classes gives those that the compiler was given, by their binary names */
    public static ClassDigests of(String owner, List<Use> uses, Function<String, byte[]> classes) {
        Map<String, SortedMap<String, Boolean>> used = new LinkedHashMap<>();
        used.put(owner.replace('.', '/'), new TreeMap<>());
        for (Use use : uses) {
            SortedMap<String, Boolean> members = used.computeIfAbsent(use.className, name -> new TreeMap<>());
            use.sought.forEach(member -> members.putIfAbsent(Names.keyOf(member.name, member.descriptor), false));
            use.bodies.forEach(member -> members.put(Names.keyOf(member.name, member.descriptor), true));
            members.keySet().removeIf(key -> key.startsWith(FlowGraph.JACOCO));
        }
        Function<String, ClassNode> parsed = name -> parse(classes.apply(name.replace('/', '.')));
        ClassDigests digests = new ClassDigests();
        used.forEach((name, its) -> {
            ClassNode type = parsed.apply(name);
            if (type != null && !name.startsWith("org/jacoco/agent/")) {
                digests.classes.add(UsedClass.of(type, its, parsed));
            }
        });
        return digests;
    }

    private static ClassNode parse(byte[] bytes) {
        try {
            return bytes == null ? null : new ClassFile(bytes).parse();
        } catch (IOException damaged) {
            throw new UncheckedIOException(damaged);
        }
    }

    /** Whether the bytes have the header, length and checksum of a bundle that this runtime reads. */
    public static boolean isWhole(byte[] bundle) {
        ByteBuffer header = ByteBuffer.wrap(bundle).order(ByteOrder.LITTLE_ENDIAN);
        return bundle.length > PAYLOAD_AT && header.getInt(0) == MAGIC
                && header.getInt(FORMAT_AT) >= 1 && header.getInt(FORMAT_AT) <= NEWEST_FORMAT
                && header.getInt(LENGTH_AT) == bundle.length - PAYLOAD_AT
                && header.getInt(CHECKSUM_AT) == checksumOf(bundle);
    }

    private static int checksumOf(byte[] bundle) {
        CRC32 checksum = new CRC32();
        checksum.update(bundle, PAYLOAD_AT, bundle.length - PAYLOAD_AT);
        return (int) checksum.getValue();
    }

    /** Those of a bundle that is whole. It may have none. */
    public static ClassDigests in(byte[] bundle) throws IOException {
        ClassDigests digests = new ClassDigests();
        int start = PAYLOAD_AT + 1 + KEY.length;
        if (bundle.length < start || !Arrays.equals(bundle, PAYLOAD_AT + 1, start, KEY, 0, KEY.length)) {
            return digests;
        }
        DataInput in = new DataInputStream(new ByteArrayInputStream(bundle, start, bundle.length - start));
        in.readInt(); // the length
        if (in.readInt() != VERSION) {
            throw new IOException("its digests of classes are those of another version of jtg");
        }
        for (int left = in.readInt(); left > 0; left--) {
            digests.classes.add(readClass(in));
        }
        return digests;
    }

    /** Gives the compiler's bundle with these digests in it. */
    public byte[] addTo(byte[] bundle) throws IOException {
        int count = Byte.toUnsignedInt(bundle[PAYLOAD_AT]) - EMPTY_MAP;
        if (count < 0 || count >= LONGEST_SHORT_MAP) {
            throw new IOException("the compiler wrote a bundle that this jtg.jar does not know; use its own compiler");
        }
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        DataOutput out = new DataOutputStream(content);
        out.writeInt(VERSION);
        out.writeInt(classes.size());
        for (UsedClass used : classes) {
            write(out, used);
        }
        ByteBuffer result = ByteBuffer.allocate(bundle.length + KEY.length + Integer.BYTES + content.size());
        result.put(bundle, 0, PAYLOAD_AT).put((byte) (EMPTY_MAP + count + 1));
        result.put(KEY).putInt(content.size()).put(content.toByteArray());
        result.put(bundle, PAYLOAD_AT + 1, bundle.length - PAYLOAD_AT - 1);
        result.order(ByteOrder.LITTLE_ENDIAN).putInt(LENGTH_AT, result.limit() - PAYLOAD_AT)
                .putInt(CHECKSUM_AT, checksumOf(result.array()));
        return result.array();
    }

    private static void write(DataOutput out, UsedClass used) throws IOException {
        out.writeUTF(used.name());
        write(out, used.outline());
        out.writeInt(used.members().size());
        for (UsedMember member : used.members()) {
            out.writeUTF(member.key());
            out.writeBoolean(member.withCode());
            write(out, member.digest());
            write(out, member.parameters());
        }
        out.writeInt(used.mutators().size());
        for (Map.Entry<String, Digest> mutator : used.mutators().entrySet()) {
            out.writeUTF(mutator.getKey());
            write(out, mutator.getValue());
        }
    }

    private static UsedClass readClass(DataInput in) throws IOException {
        String name = in.readUTF();
        Digest outline = readDigest(in);
        List<UsedMember> members = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            members.add(new UsedMember(in.readUTF(), in.readBoolean(), readDigest(in), readTexts(in)));
        }
        Map<String, Digest> mutators = new TreeMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            mutators.put(in.readUTF(), readDigest(in));
        }
        return new UsedClass(name, outline, members, mutators);
    }

    private static void write(DataOutput out, Digest digest) throws IOException {
        out.writeLong(digest.hash());
        write(out, digest.classes());
        write(out, digest.strings());
    }

    private static Digest readDigest(DataInput in) throws IOException {
        return new Digest(in.readLong(), readTexts(in), readTexts(in));
    }

    private static void write(DataOutput out, List<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            out.writeUTF(text);
        }
    }

    private static List<String> readTexts(DataInput in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(in.readUTF());
        }
        return texts;
    }
}
