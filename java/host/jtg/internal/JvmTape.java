package jtg.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import jtg.api.images.Image;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuKernelParameterAccess;
import jtg.runtime.GpuRecording;

/** A recording on the JVM, which makes its calls again. */
final class JvmTape extends Tape {
    private record Call(KernelMethod kernel, Object[] arguments) {}

    private final JvmEngine engine;
    private final List<Runnable> steps = new ArrayList<>();
    private final List<Call> calls = new ArrayList<>();
    private int kernels;

    JvmTape(JvmEngine engine) {
        this.engine = engine;
    }

    @Override
    void addCall(KernelMethod kernel, GpuExecutionConfig config, Object[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (kernel.access(i) == GpuKernelParameterAccess.VALUE && !kernel.isLive(i)) {
                arguments[i] = Values.copy(kernel.parameterType(i), arguments[i]);
            }
        }
        Engine.Call call = engine.newCall(kernel);
        call.bind(config, arguments);
        calls.add(new Call(kernel, arguments));
        steps.add(() -> call.submit(arguments));
        kernels++;
    }

    @Override
    void addTask(Runnable task, GpuExecutionConfig config) {
        steps.add(() -> Workspace.runOnJvm(task, config));
        kernels++;
    }

    @Override
    <A> void addCopy(ArrayOnDevice<A> target, ArrayOnDevice<A> source) {
        steps.add(() -> target.copyFrom(source));
    }

    @Override
    GpuRecording finish() {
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

        private void perform(Runnable work) {
            if (closed) {
                throw Errors.closed("recording");
            }
            engine.performLive("replay a recording", work);
        }

        @Override
        public void submit() {
            perform(() -> {
                calls.forEach(call -> Arrays.asList(call.arguments).forEach(JvmTape.this::requireOpen));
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
            perform(() -> {
                List<Runnable> changes = new ArrayList<>();
                for (Call call : calls) {
                    IntStream.range(0, call.arguments.length).filter(i -> call.kernel.parameterType(i).isPrimitive()
                            && call.kernel.parameterDescriptors().get(i).name().equals(parameter)).forEach(i -> {
                                call.kernel.check(i, value);
                                changes.add(() -> call.arguments[i] = value);
                            });
                }
                if (changes.isEmpty()) {
                    throw Errors.invocation("parameter-not-found",
                            "no launch of the recording has a scalar parameter '" + parameter + "'", "");
                }
                changes.forEach(Runnable::run);
            });
        }

        @Override
        public int kernelCount() {
            return kernels;
        }

        @Override
        public void close() {
            closed = true;
        }
    }
}
