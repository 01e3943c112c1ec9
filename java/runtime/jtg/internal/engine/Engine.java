package jtg.internal.engine;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import jtg.internal.Errors;
import jtg.internal.Services;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.support.PerClass;
import jtg.internal.support.RecordCaches;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuEvent;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuRecording;
import jtg.runtime.GpuRuntimeException;

/** What runs a scope's kernels: a device or the JVM. It and all that it makes are used under its lock. */
public abstract class Engine {
    /** One kernel with one set of arguments. It keeps none of the caller's arrays. */
    public interface Call {
        void bind(GpuExecutionConfig config, Object[] arguments);

        /** The arguments are those that were bound. */
        void run(Object[] arguments);

        void submit(Object[] arguments);

        /** Frees its memory. It can be bound again. */
        void unbind();

        /** Has later runs add what they spend to the tally, as far as they can tell it apart. */
        default void keepCosts(Costs costs) {}

        /** What the native runtime spent on the last run. */
        default Costs.Native nativeCosts() {
            return null;
        }
    }

    public final ReentrantLock lock = new ReentrantLock();
    /** Held for a whole timing, and taken before the other. */
    public final ReentrantLock clock = new ReentrantLock();
    /** How often it has been entered. */
    public int uses;
    /** The arrays that stay on the device, by their class. An array's {@code equals} is its identity. */
    private final PerClass<Map<Object, Resident>> residents = new PerClass<>(WeakHashMap::new);
    /** For calls that were not prepared, so that each reuses the memory of the last; by the kernel's class. */
    private final PerClass<Map<KernelMethod, Binding>> unprepared = new PerClass<>(HashMap::new);
    public final Scratch scratch = new Scratch(this);
    /** Changes whenever the same arguments may have to be bound anew. */
    public long epoch;
    /** Set while the thread that has the lock records. */
    public Tape tape;
    private volatile boolean closed;

    public abstract Optional<GpuDevice> device();

    protected abstract Call newCall(KernelMethod kernel);

    /** Waits, and throws the first fault that is the calling thread's. */
    public abstract void finish();

    /** Waits, and takes the faults that no call has thrown yet. */
    public abstract List<GpuRuntimeException> drain();

    public abstract GpuEvent mark();

    protected abstract Tape newTape();

    public abstract ByteBuffer allocatePinned(int bytes);

    /** Calls {@code work}, which gives the lock up meanwhile, and waits. */
    protected abstract Duration timeOnDevice(Runnable work);

    protected abstract void free();

    /** These three tell the JVM's engine where a fault's values go. The native runtime sees that for itself. */
    protected void noteRead(MemoryRange range) {}

    protected void noteWrite(MemoryRange range, boolean replaces) {}

    protected void noteCopy(MemoryRange from, MemoryRange to) {}

    public final GpuRecording record(Runnable work) {
        requireLive("start another recording");
        try (Tape started = newTape()) {
            tape = started;
            work.run();
            return started.finish();
        } finally {
            tape = null;
        }
    }

    /** For what a replay could not repeat. The text completes "cannot". */
    public final void requireLive(String what) {
        if (lock.isHeldByCurrentThread() && tape != null) {
            throw Tape.refusal("the work of a recording cannot " + what, "do that before or after it");
        }
    }

    /** The same as {@link #perform}, for such work. */
    public final void performLive(String what, Runnable work) {
        requireLive(what);
        perform(work);
    }

    final Map<Object, Resident> residentsLike(Object array) {
        return residents.get(array.getClass());
    }

    public final boolean isResident(Object array) {
        return residentsLike(array).containsKey(array);
    }

    public final Binding unpreparedCall(KernelMethod kernel) {
        return unprepared.get(kernel.owner).computeIfAbsent(kernel, absent -> new Binding(this, kernel));
    }

    /** Makes the calls that were not prepared give up their buffers and images. */
    public void letGoOfBuffers() {
        unprepared.values().forEach(calls -> calls.values().forEach(Binding::letGoOfBuffers));
    }

    /** The same for the memory that they keep for Java arrays, too. */
    public void freeIdleCalls() {
        unprepared.values().forEach(calls -> calls.values().forEach(Binding::freeIfIdle));
    }

    public final boolean isClosed() {
        return closed;
    }

    /** Takes the lock. A service must not, since the runtime is in the middle of a call. */
    public final void enterEvenIfClosed() {
        Services.refuseCallback();
        lock.lock();
    }

    public final void enter() {
        enterEvenIfClosed();
        if (closed) {
            leave();
            throw Errors.closed("scope");
        }
        uses++;
    }

    public final void leave() {
        lock.unlock();
    }

    public final <T> T compute(Supplier<T> work) {
        enter();
        try {
            return work.get();
        } finally {
            leave();
        }
    }

    public final void perform(Runnable work) {
        compute(() -> {
            work.run();
            return null;
        });
    }

    /** The work may wait for other threads that use the engine. */
    public final Duration time(Runnable work) {
        clock.lock();
        try {
            return compute(() -> timeOnDevice(() -> {
                leave();
                try {
                    work.run();
                } finally {
                    lock.lock();
                }
            }));
        } finally {
            clock.unlock();
        }
    }

    /** For closing things, which is harmless once the engine has freed them. */
    public final void performUnlessClosed(Runnable work) {
        enterEvenIfClosed();
        try {
            if (!closed) {
                work.run();
            }
        } finally {
            leave();
        }
    }

    public final void close() {
        performUnlessClosed(() -> {
            closed = true;
            try {
                Errors.throwAll(drain());
            } finally {
                residents.clear();
                unprepared.clear();
                free();
                RecordCaches.displaceOurs();
            }
        });
    }
}
