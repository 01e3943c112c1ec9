package oracle;

import static oracle.Oracle.object;
import static oracle.Oracle.quoted;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The arrays of suite.bin. Each is stored once, however often it is added, and described in JSON. */
final class Blobs {
    /** The elements that share a digest, here and in runner/CheckLaunch.cpp. */
    private static final int BLOCK = 256;

    private final ByteArrayOutputStream data = new ByteArrayOutputStream();
    private final Map<ByteBuffer, Integer> offsets = new HashMap<>();

    byte[] bytes() {
        return data.toByteArray();
    }

    /** Aggregates are stored as a long for each of their scalars, and an array that repeats as its first period. */
    String add(Object array) {
        if (array instanceof Object[]) {
            List<Object> scalars = Aggregates.scalars(array.getClass(), array);
            return add(scalars.stream().mapToLong(Primitives::bits).toArray());
        }
        Class<?> type = array.getClass().getComponentType();
        ByteBuffer all = Primitives.bytes(array);
        int period = Primitives.size(type) * Arguments.PERIOD;
        int rest = all.limit() - period;
        boolean repeats = rest > 0 && all.slice(0, rest).equals(all.slice(period, rest));
        ByteBuffer stored = repeats ? ByteBuffer.allocate(period).put(0, all, 0, period) : all;
        int offset = offsets.computeIfAbsent(stored, added -> {
            data.write(added.array(), 0, added.limit());
            return data.size() - added.limit();
        });
        return object("type", quoted(type.getName()), "offset", offset,
                "stored", stored.limit() / Primitives.size(type), "length", Array.getLength(array));
    }

    /** Stores an int for each block of a long array of primitives. All NaNs count as one. */
    String addDigests(Object array) {
        int length = Array.getLength(array);
        if (array instanceof Object[] || length <= BLOCK) {
            return add(array);
        }
        int size = Primitives.size(array.getClass().getComponentType());
        ByteBuffer bytes = ByteBuffer.allocate(size * length + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN)
                .put(Primitives.bytes(array));
        int[] digests = new int[(length + BLOCK - 1) / BLOCK];
        for (int i = 0; i < length; i++) {
            boolean isNan = array instanceof float[] floats && Float.isNaN(floats[i])
                    || array instanceof double[] doubles && Double.isNaN(doubles[i]);
            long bits = isNan ? -1 : bytes.getLong(size * i) & -1L >>> Long.SIZE - Byte.SIZE * size;
            long mixed = (bits + 1) * 0x9E3779B97F4A7C15L;
            digests[i / BLOCK] = digests[i / BLOCK] * 0x01000193 + (int) (mixed ^ mixed >>> 32);
        }
        return object("digests", add(digests));
    }
}
