package jtg.internal.engine;

import jtg.api.images.Image;

/** Elements of a buffer's storage, or an image. */
public record MemoryRange(Object memory, int first, int end) {
    static MemoryRange all(Object memory) {
        return new MemoryRange(memory, 0, Integer.MAX_VALUE);
    }

    /** Null for an argument that is on the host. */
    public static MemoryRange of(Object argument) {
        return argument instanceof ArrayOnDevice<?> buffer ? buffer.range()
                : argument instanceof Image image ? all(image.data()) : null;
    }
}
