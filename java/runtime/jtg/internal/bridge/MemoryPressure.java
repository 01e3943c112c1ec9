package jtg.internal.bridge;

/**
 * Decides when to ask for a garbage collection. A buffer is a few bytes on the heap, so the JVM sees no reason to
 * collect however much native memory the dropped ones hold.
 */
final class MemoryPressure {
    private static final long LEAST_GROWTH = 256L << 20;
    private static final long GROWTH_WORTH_ANY_PAUSE = 2L << 30;
    /** Collections take no more than this part of the time, until they cannot be put off. */
    private static final int SHARE_OF_TIME = 10;

    private long liveBytes;
    private long survivingBytes;
    private long quietUntil = System.nanoTime();

    synchronized void add(long bytes) {
        liveBytes += bytes;
    }

    synchronized void remove(long bytes) {
        liveBytes -= bytes;
        survivingBytes = Math.min(survivingBytes, liveBytes);
    }

    /** Whether what is held has doubled since the last collection. */
    synchronized boolean isHigh() {
        long growth = liveBytes - survivingBytes;
        return growth >= Math.max(LEAST_GROWTH, survivingBytes)
                && (growth >= GROWTH_WORTH_ANY_PAUSE || System.nanoTime() - quietUntil >= 0);
    }

    /** {@code sweep} frees what the collection has found to be garbage. */
    void relieve(Runnable sweep) {
        long start = System.nanoTime();
        System.gc();
        long pause = System.nanoTime() - start;
        sweep.run();
        synchronized (this) {
            quietUntil = start + SHARE_OF_TIME * pause;
            survivingBytes = liveBytes;
        }
    }
}
