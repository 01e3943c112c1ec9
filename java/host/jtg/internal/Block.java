package jtg.internal;

/**
 * Native memory that a Java array is copied through. Pinning the array instead would hold up the
 * garbage collector for as long as a kernel runs.
 */
final class Block {
    private final Handle.Pool pool;
    private Handle memory;
    private long capacity;

    Block(Handle.Pool pool) {
        this.pool = pool;
    }

    /** Gives the address. The contents are lost if it has to grow. */
    long reserve(long bytes) {
        if (memory == null || capacity < bytes) {
            free();
            pool.collectIfDue();
            memory = pool.adopt("scope", Native.allocateBlock(bytes), bytes);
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
