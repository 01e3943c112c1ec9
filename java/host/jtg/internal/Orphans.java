package jtg.internal;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Native objects that outlast every scope. A cleaner's thread would hold their actions, and so this class loader and
 * any user that its classes refer to. The native library frees those that are left when the loader goes.
 */
final class Orphans {
    private static final ReferenceQueue<Object> UNUSED = new ReferenceQueue<>();
    private static final Map<Reference<?>, Long> ADDRESSES = new ConcurrentHashMap<>();

    private Orphans() {}

    static void releaseAfter(Object user, long address) {
        releaseUnused();
        Native.adoptOrphan(address);
        ADDRESSES.put(new PhantomReference<>(user, UNUSED), address);
        Reference.reachabilityFence(user);
    }

    static void releaseUnused() {
        for (Reference<?> unused = UNUSED.poll(); unused != null; unused = UNUSED.poll()) {
            Native.releaseOrphan(ADDRESSES.remove(unused));
        }
    }
}
