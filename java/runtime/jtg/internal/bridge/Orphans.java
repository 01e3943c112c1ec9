package jtg.internal.bridge;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Native objects that outlast every scope. A cleaner's thread would hold their actions, and so this class loader and
 * any user that its classes refer to. The native library frees those that are left when the loader goes.
 */
public final class Orphans {
    private static final ReferenceQueue<Object> UNUSED = new ReferenceQueue<>();
    private static final Map<Reference<?>, Orphan> ORPHANS = new ConcurrentHashMap<>();
    private static final MemoryPressure PRESSURE = new MemoryPressure();

    private record Orphan(long address, long bytes) {}

    private Orphans() {}

    public static void releaseAfter(Object user, long address, long bytes) {
        releaseUnused();
        Native.adoptOrphan(address);
        ORPHANS.put(new PhantomReference<>(user, UNUSED), new Orphan(address, bytes));
        PRESSURE.add(bytes);
        if (PRESSURE.isHigh()) {
            PRESSURE.relieve(Orphans::releaseCollected);
        }
        Reference.reachabilityFence(user);
    }

    public static void releaseUnused() {
        for (Reference<?> unused = UNUSED.poll(); unused != null; unused = UNUSED.poll()) {
            release(unused);
        }
    }

    /** The same straight after a collection, when the JVM may not have queued them yet. */
    static void releaseCollected() {
        ORPHANS.keySet().stream().filter(user -> user.refersTo(null)).forEach(Orphans::release);
    }

    private static void release(Reference<?> unused) {
        Orphan orphan = ORPHANS.remove(unused);
        if (orphan != null) {
            PRESSURE.remove(orphan.bytes);
            Native.releaseOrphan(orphan.address);
        }
    }
}
