package jtg.internal.engine.jvm;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a bundle's manifest (RFC 8949) for the JVM scope, which must work where the native library does not. */
final class Cbor {
    private static final int FIRST_WIDE_COUNT = 24;

    private Cbor() {}

    /** Gives a map, a list, a text or a {@code Long}; null for anything else. */
    static Object read(ByteBuffer in) {
        int head = Byte.toUnsignedInt(in.get());
        long count = head & 31;
        if (count >= FIRST_WIDE_COUNT) {
            int width = 1 << (count - FIRST_WIDE_COUNT);
            for (count = 0; width > 0; width--) {
                count = count << 8 | Byte.toUnsignedInt(in.get());
            }
        }
        switch (head >> 5) {
            case 0:
                return count;
            case 1:
                return ~count;
            case 2:
                in.position(Math.toIntExact(in.position() + count));
                return null;
            case 3:
                ByteBuffer text = in.slice(in.position(), Math.toIntExact(count));
                in.position(in.position() + text.remaining());
                return StandardCharsets.UTF_8.decode(text).toString();
            case 4:
                List<Object> list = new ArrayList<>();
                while (list.size() < count) {
                    list.add(read(in));
                }
                return list;
            case 5:
                Map<Object, Object> map = new HashMap<>();
                for (; count > 0; count--) {
                    map.put(read(in), read(in));
                }
                return map;
            default:
                return null;
        }
    }
}
