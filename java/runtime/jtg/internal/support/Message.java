package jtg.internal.support;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Structured values on their way to or from the native library or the compiler: numbers of 64 bits, and
 * counted lists and UTF-8 texts. The other half is protocol/Message.h.
 */
public final class Message {
    private Message() {}

    public static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    public static final class Reader {
        private final ByteBuffer in;

        public Reader(byte[] bytes) {
            in = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
        }

        public long number() {
            return in.getLong();
        }

        public int integer() {
            return (int) number();
        }

        public boolean flag() {
            return number() != 0;
        }

        /** The Java enum lists its constants in the order of the C++ one. */
        public <E extends Enum<E>> E choice(Class<E> type) {
            return type.getEnumConstants()[integer()];
        }

        public byte[] bytes() {
            byte[] bytes = new byte[integer()];
            in.get(bytes);
            return bytes;
        }

        public String text() {
            return new String(bytes(), StandardCharsets.UTF_8);
        }

        public <T> List<T> list(Function<Reader, T> item) {
            return Stream.generate(() -> item.apply(this)).limit(number()).toList();
        }

        public List<String> texts() {
            return list(Reader::text);
        }

        public Map<String, String> fields() {
            Map<String, String> fields = new TreeMap<>();
            for (long left = number(); left > 0; left--) {
                fields.put(text(), text());
            }
            return Collections.unmodifiableMap(fields);
        }
    }

    public static final class Writer {
        private final ByteArrayOutputStream out = new ByteArrayOutputStream();

        public Writer() {}

        public Writer number(long value) {
            out.writeBytes(ByteBuffer.allocate(Long.BYTES).order(ByteOrder.nativeOrder()).putLong(value).array());
            return this;
        }

        public Writer flag(boolean value) {
            return number(value ? 1 : 0);
        }

        public Writer bytes(byte[] bytes) {
            number(bytes.length).out.writeBytes(bytes);
            return this;
        }

        public Writer text(String text) {
            return bytes(utf8(text));
        }

        public <T> Writer list(Collection<T> items, BiConsumer<Writer, T> write) {
            number(items.size());
            items.forEach(item -> write.accept(this, item));
            return this;
        }

        public Writer texts(List<String> texts) {
            return list(texts, Writer::text);
        }

        public Writer fields(Map<String, String> fields) {
            return list(fields.entrySet(), (writer, field) -> writer.text(field.getKey()).text(field.getValue()));
        }

        public byte[] toBytes() {
            return out.toByteArray();
        }
    }
}
