package jtg.internal.engine.jvm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import jtg.api.JvmGrid;
import jtg.internal.engine.Engine;
import jtg.internal.engine.MemoryRange;
import jtg.internal.engine.Tape;
import jtg.internal.kernel.KernelMethod;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuEvent;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuRuntimeException;

/** Runs kernels on the JVM. What is submitted runs at once, but its fault waits, as on a device. */
public final class JvmEngine extends Engine {
    /** Null if the JVM was asked for. */
    public final GpuRuntimeException fallbackReason;
    final JvmFaults faults = new JvmFaults();

    public JvmEngine(GpuRuntimeException fallbackReason) {
        this.fallbackReason = fallbackReason;
    }

    @Override
    public Optional<GpuDevice> device() {
        return Optional.empty();
    }

    @Override
    protected Call newCall(KernelMethod kernel) {
        return new JvmCall(this, kernel);
    }

    @Override
    public void finish() {
        faults.deliver();
    }

    @Override
    public List<GpuRuntimeException> drain() {
        return faults.takeUndelivered();
    }

    @Override
    protected void noteRead(MemoryRange range) {
        faults.noteRead(range);
    }

    @Override
    protected void noteWrite(MemoryRange range, boolean replaces) {
        faults.noteWrite(range, replaces);
    }

    @Override
    protected void noteCopy(MemoryRange from, MemoryRange to) {
        faults.noteCopy(from, to);
    }

    public static void runTask(Runnable task, GpuExecutionConfig grid) {
        JvmGrid.run(new int[] {(int) grid.globalX(), (int) grid.globalY(), (int) grid.globalZ()}, task);
    }

    @Override
    public GpuEvent mark() {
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
    protected Tape newTape() {
        return new JvmTape(this);
    }

    @Override
    public ByteBuffer allocatePinned(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
    }

    @Override
    protected Duration timeOnDevice(Runnable work) {
        long start = System.nanoTime();
        work.run();
        Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
        finish();
        return elapsed;
    }

    @Override
    protected void free() {}
}
