package jtg.internal.bridge;

import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import jtg.internal.Errors;

/**
 * A native object. It is freed when it is released, when its pool is, or when it becomes garbage. All
 * three happen under the pool's lock, so whoever holds that lock can use its address.
 */
public final class Handle {
    private static final Cleaner CLEANER = Cleaner.create();

    private final Slot slot;

    private Handle(Slot slot) {
        this.slot = slot;
        slot.owner = new PhantomReference<>(this, null);
        slot.cleanable = CLEANER.register(this, slot);
    }

    public long address() {
        if (slot.address == 0) {
            throw Errors.closed(slot.what);
        }
        return slot.address;
    }

    public void release() {
        slot.run();
    }

    public static final class Pool {
        /** About what a driver spends on the smallest object. */
        private static final long OVERHEAD_BYTES = 4096;

        private final Lock lock;
        private final Set<Slot> live = new HashSet<>();
        private final MemoryPressure pressure = new MemoryPressure();

        public Pool(Lock lock) {
            this.lock = lock;
        }

        public Handle adopt(String what, long address) {
            return adopt(what, address, 0);
        }

        /** The same for one that holds so much memory. */
        public Handle adopt(String what, long address, long bytes) {
            Slot slot = new Slot(this, what, address, bytes + OVERHEAD_BYTES);
            live.add(slot);
            pressure.add(slot.bytes);
            return new Handle(slot);
        }

        /** Comes before an allocation. As for {@link #collect}, the caller must keep the handles that it is using. */
        public void collectIfDue() {
            if (pressure.isHigh()) {
                collect();
            }
        }

        /** Frees the garbage now. The cleaner's thread could not, since the caller holds the lock. */
        public void collect() {
            pressure.relieve(() -> {
                live.stream().filter(slot -> slot.owner.refersTo(null)).toList().forEach(Slot::run);
                Orphans.releaseCollected();
            });
        }

        public void releaseAll() {
            List.copyOf(live).forEach(Slot::run);
        }
    }

    private static final class Slot implements Runnable {
        private final Pool pool;
        private final String what;
        private final long bytes;
        private long address;
        private Reference<Handle> owner;
        private Cleaner.Cleanable cleanable;

        Slot(Pool pool, String what, long address, long bytes) {
            this.pool = pool;
            this.bytes = bytes;
            this.what = what;
            this.address = address;
        }

        @Override
        public void run() {
            pool.lock.lock();
            try {
                if (pool.live.remove(this)) {
                    long freed = address;
                    address = 0;
                    pool.pressure.remove(bytes);
                    cleanable.clean(); // Until then, the cleaner's thread keeps this class loader alive.
                    Native.release(freed);
                }
            } finally {
                pool.lock.unlock();
            }
        }
    }
}
