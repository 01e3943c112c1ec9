package jtg.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import jtg.api.images.Image;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuEvent;
import jtg.runtime.GpuRecording;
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
    GpuRecording record(Step[] steps) {
        Step[] frozen =
                Stream.of(steps).map(step -> ((JvmCall) step.call()).freeze(step.arguments())).toArray(Step[]::new);
        return new GpuRecording() {
            private volatile boolean closed;

            @Override
            public void submit() {
                if (closed) {
                    throw Errors.closed("recording");
                }
                perform(() -> {
                    Stream.of(frozen).flatMap(step -> Stream.of(step.arguments())).forEach(JvmEngine.this::requireOpen);
                    Stream.of(frozen).forEach(step -> step.call().submit(step.arguments()));
                });
            }

            @Override
            public void run() {
                submit();
                perform(JvmEngine.this::finish);
            }

            @Override
            public void close() {
                closed = true;
            }
        };
    }

    private void requireOpen(Object argument) {
        if (argument instanceof ArrayOnDevice<?> buffer) {
            buffer.checkUsableIn(this);
        } else if (argument instanceof Image image) {
            ImageInScope.usableIn(this, image);
        }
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
