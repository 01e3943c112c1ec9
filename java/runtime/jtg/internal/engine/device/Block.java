package jtg.internal.engine.device;

import jtg.internal.bridge.Handle;
import jtg.internal.bridge.Native;

/**
 * Native memory that a Java array is copied through. Pinning the array instead would hold up the
 * garbage collector for as long as a kernel runs.
 */
final class Block {
    private final DeviceEngine engine;
    private Handle memory;
    private long capacity;

    Block(DeviceEngine engine) {
        this.engine = engine;
    }

    /** Gives the address. The contents are lost if it has to grow. */
    long reserve(long bytes) {
        if (memory == null || capacity < bytes) {
            free();
            memory = engine.handles.adopt("scope", engine.withRoom(() -> Native.allocateBlock(bytes)), bytes);
            capacity = bytes;
        }
        return Native.addressOfBlock(memory.address());
    }

    void free() {
        if (memory != null) {
            memory.release();
            memory = null;
        }
    }
}
