package jtg.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuEvent;
import jtg.runtime.GpuRuntimeException;

/** Runs kernels on the JVM. What is submitted runs at once, but its fault waits, as on a device. */
final class JvmEngine extends Engine {
    /** Null if the JVM was asked for. */
    final GpuRuntimeException fallbackReason;
    final JvmFaults faults = new JvmFaults();

    JvmEngine(GpuRuntimeException fallbackReason) {
        this.fallbackReason = fallbackReason;
    }

    @Override
    Optional<GpuDevice> device() {
        return Optional.empty();
    }

    @Override
    Call newCall(KernelMethod kernel) {
        return new JvmCall(this, kernel);
    }

    @Override
    void finish() {
        faults.deliver();
    }

    @Override
    List<GpuRuntimeException> drain() {
        return faults.takeUndelivered();
    }

    @Override
    GpuEvent mark() {
        return new GpuEvent() {
            @Override
            public boolean isDone() {
                return compute(() -> true);
            }

            @Override
            public void await() {
                perform(JvmEngine.this::finish);
            }
        };
    }

    @Override
    Tape newTape() {
        return new JvmTape(this);
    }

    @Override
    ByteBuffer allocatePinned(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
    }

    @Override
    Duration timeOnDevice(Runnable work) {
        long start = System.nanoTime();
        work.run();
        Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
        finish();
        return elapsed;
    }

    @Override
    void free() {}
}
