package jtg.internal.engine.device;

import java.lang.reflect.Array;
import java.util.Objects;
import jtg.internal.engine.ArrayOnDevice;

/** An array of primitives on the device, which is uploaded again only when it has changed. */
final class Mirror {
    private final DeviceEngine engine;
    /** What the device has. */
    private Object values;
    private ArrayOnDevice<?> buffer;

    Mirror(DeviceEngine engine) {
        this.engine = engine;
    }

    boolean hasRoomFor(Object array) {
        return buffer != null && buffer.length() == Array.getLength(array);
    }

    /** Launches that are already queued keep the old values. */
    ArrayOnDevice<?> update(Object array) {
        if (Objects.deepEquals(values, array)) {
            return buffer;
        }
        int length = Array.getLength(array);
        Object copy = hasRoomFor(array) && values != null ? values
                : Array.newInstance(array.getClass().getComponentType(), length);
        values = null; // until the upload has succeeded
        System.arraycopy(array, 0, copy, 0, length);
        if (hasRoomFor(array)) {
            buffer.store(copy);
        } else {
            free();
            buffer = ArrayOnDevice.upload(engine, copy);
        }
        values = copy;
        return buffer;
    }

    void free() {
        if (buffer != null) {
            buffer.freeMemory();
        }
        buffer = null;
        values = null;
    }
}
