package jtg.internal.engine.jvm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jtg.api.images.Image;
import jtg.internal.Errors;
import jtg.internal.engine.ArrayOnDevice;
import jtg.internal.engine.Engine;
import jtg.internal.engine.ImageInScope;
import jtg.internal.engine.Tape;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.values.Values;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuKernelParameterAccess;
import jtg.runtime.GpuRecording;
import jtg.runtime.GpuRuntimeException;

/** A recording on the JVM, which makes its calls again. */
final class JvmTape extends Tape {
    private final JvmEngine engine;
    private final List<Runnable> steps = new ArrayList<>();
    private final List<Object> given = new ArrayList<>();
    private int kernels;

    JvmTape(JvmEngine engine) {
        this.engine = engine;
    }

    @Override
    protected void addCall(KernelMethod kernel, GpuExecutionConfig config, Object[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (kernel.access(i) == GpuKernelParameterAccess.VALUE && !kernel.isLive(i)) {
                arguments[i] = Values.copy(kernel.parameterType(i), arguments[i]);
            }
        }
        Engine.Call call = engine.newCall(kernel);
        call.bind(config, arguments);
        given.addAll(Arrays.asList(arguments));
        parameters.add(kernel, position -> value -> arguments[position] = value);
        steps.add(() -> call.submit(arguments));
        kernels++;
    }

    @Override
    public void addTask(Runnable task, GpuExecutionConfig config) {
        steps.add(() -> {
            try {
                JvmEngine.runTask(task, config);
            } catch (GpuRuntimeException refusal) {
                throw refusal;
            } catch (RuntimeException | AssertionError thrown) {
                // It is reported after the faults of earlier launches, as on a device.
                engine.faults.raise(JvmCall.fault(task.getClass().getName(), thrown));
            }
        });
        kernels++;
    }

    @Override
    protected <A> void addCopy(ArrayOnDevice<A> target, ArrayOnDevice<A> source) {
        steps.add(() -> target.copyFrom(source));
    }

    @Override
    protected GpuRecording finish() {
        return new Replay();
    }

    private void requireOpen(Object argument) {
        if (argument instanceof ArrayOnDevice<?> buffer) {
            buffer.checkUsableIn(engine);
        } else if (argument instanceof Image image) {
            ImageInScope.usableIn(engine, image);
        }
    }

    private final class Replay implements GpuRecording {
        private volatile boolean closed;

        private void requireUnclosed() {
            if (closed) {
                throw Errors.closed("recording");
            }
        }

        private void perform(Runnable work) {
            requireUnclosed();
            engine.performLive("replay a recording", work);
        }

        @Override
        public void submit() {
            perform(() -> {
                given.forEach(JvmTape.this::requireOpen);
                steps.forEach(Runnable::run);
                afterReplay.forEach(Runnable::run);
            });
        }

        @Override
        public void run() {
            submit();
            engine.perform(engine::finish);
        }

        @Override
        public void set(String parameter, Object value) {
            perform(() -> parameters.set(parameter, value));
        }

        @Override
        public int kernelCount() {
            requireUnclosed();
            return kernels;
        }

        @Override
        public void close() {
            closed = true;
        }
    }
}
