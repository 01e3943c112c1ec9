package jtg.internal;

import java.lang.ref.Cleaner;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;

/**
 * A native object. It is freed when it is released, when its pool is, or when it becomes garbage. All
 * three happen under the pool's lock, so whoever holds that lock can use its address.
 */
final class Handle {
    private static final Cleaner CLEANER = Cleaner.create();

    private final Slot slot;

    private Handle(Slot slot) {
        this.slot = slot;
        slot.cleanable = CLEANER.register(this, slot);
    }

    long address() {
        if (slot.address == 0) {
            throw Errors.closed(slot.what);
        }
        return slot.address;
    }

    void release() {
        slot.run();
    }

    static final class Pool {
        private final Lock lock;
        private final Set<Slot> live = new HashSet<>();

        Pool(Lock lock) {
            this.lock = lock;
        }

        Handle adopt(String what, long address) {
            Slot slot = new Slot(this, what, address);
            live.add(slot);
            return new Handle(slot);
        }

        void releaseAll() {
            List.copyOf(live).forEach(Slot::run);
        }
    }

    private static final class Slot implements Runnable {
        private final Pool pool;
        private final String what;
        private long address;
        private Cleaner.Cleanable cleanable;

        Slot(Pool pool, String what, long address) {
            this.pool = pool;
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
                    cleanable.clean(); // Until then, the cleaner's thread keeps this class loader alive.
                    Native.release(freed);
                }
            } finally {
                pool.lock.unlock();
            }
        }
    }
}
