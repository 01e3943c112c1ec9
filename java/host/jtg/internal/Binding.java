package jtg.internal;

import java.nio.ByteBuffer;
import java.util.Arrays;
import jtg.api.images.Image;
import jtg.api.images.Sampler;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuInvocationTimings;
import jtg.runtime.GpuKernelParameterAccess;

/**
 * A call with its last size and arguments. It puts buffers in place of the arrays that stay on the
 * device, and binds again only after a change. Its engine's lock guards it.
 */
final class Binding {
    static final int STATIC = 1;
    static final int NO_UPLOAD = 2;
    static final int NO_READBACK = 4;

    final Engine engine;
    final KernelMethod kernel;
    /** Those flags, for each parameter. */
    final int[] modes;
    /** As the caller gave them, and as the call has them. */
    private final Object[] arguments;
    private final Object[] bound;
    private final Engine.Call call;
    private GpuExecutionConfig config;
    /** The engine's epoch when the call was bound, or -1. */
    private long boundEpoch = -1;
    private boolean holdsBuffers;
    private boolean hasResidents;
    /** The first parameter whose array would have to be copied after the call has returned, or -1. */
    private int firstOnHost;
    private long bindNanos;
    private long runNanos;
    private long readbackNanos;

    Binding(Engine engine, KernelMethod kernel) {
        this.engine = engine;
        this.kernel = kernel;
        modes = new int[kernel.parameterCount()];
        arguments = new Object[modes.length];
        bound = new Object[modes.length];
        call = engine.newCall(kernel);
    }

    /** A copy with one more flag on some parameters. */
    Binding with(int mode, int[] positions) {
        Binding copy = new Binding(engine, kernel);
        System.arraycopy(modes, 0, copy.modes, 0, modes.length);
        System.arraycopy(arguments, 0, copy.arguments, 0, modes.length);
        copy.config = config;
        for (int position : positions) {
            if (position < 0 || position >= modes.length) {
                throw Errors.invocation("parameter-not-found", kernel + " has no parameter " + position, "");
            }
            if (mode != STATIC && !kernel.isShared(position)) {
                throw kernel.refuse(position, "argument-not-an-array", "is never copied, as it is no global array", "");
            }
            if (mode == STATIC && !copy.has(position, STATIC)) {
                copy.arguments[position] = freeze(position);
            }
            copy.modes[position] |= mode;
        }
        return copy;
    }

    private Object freeze(int position) {
        Object argument = arguments[position];
        return switch (kernel.access(position)) {
            case READ_WRITE -> throw kernel.refuse(position, "argument-not-read-only",
                    "may be written, so it cannot be static", "mark it @GPUConstant, or use withoutHostUpload");
            case READ_ONLY -> argument.getClass().isArray() ? ArrayOnDevice.upload(engine, argument) : argument;
            case VALUE -> ValueClass.copy(kernel.parameterType(position), argument);
            case LOCAL -> argument;
        };
    }

    boolean has(int position, int mode) {
        return (modes[position] & mode) != 0;
    }

    /** Takes the arguments that are not static. After a refusal, the last ones still hold. */
    void take(GpuExecutionConfig newConfig, Object[] passed) {
        Object[] given = KernelMethod.asGiven(passed);
        int count = 0;
        for (int i = 0; i < modes.length; i++) {
            count += has(i, STATIC) ? 0 : 1;
        }
        kernel.checkCount(given, count);
        // Another thread may change the caller's array, so only a copy is checked and used.
        boundEpoch = -1;
        for (int i = 0, next = 0; i < modes.length; i++) {
            bound[i] = has(i, STATIC) ? arguments[i] : given[next++];
            kernel.check(i, bound[i]);
        }
        System.arraycopy(bound, 0, arguments, 0, modes.length);
        config = newConfig;
    }

    void bind() {
        // Closing a sampler or a borrowed image tells no engine, so the epoch does not show it.
        for (int i = 0; i < modes.length && kernel.hasImagesOrSamplers; i++) {
            requireOpen(arguments[i]);
        }
        if (boundEpoch == engine.epoch) {
            return;
        }
        boundEpoch = -1;
        for (int i = 0; i < modes.length; i++) {
            if (has(i, NO_UPLOAD | NO_READBACK) && isArray(i) && !engine.residents.containsKey(arguments[i])) {
                engine.residents.put(arguments[i], ArrayOnDevice.upload(engine, arguments[i]));
                engine.epoch++;
            }
        }
        hasResidents = false;
        firstOnHost = -1;
        for (int i = modes.length - 1; i >= 0; i--) {
            Object resident = isArray(i) ? engine.residents.get(arguments[i]) : null;
            bound[i] = resident != null ? resident : arguments[i];
            hasResidents |= resident != null;
            if (bound[i] instanceof ArrayOnDevice<?> buffer) {
                buffer.checkUsableIn(engine);
                holdsBuffers = true;
            }
            if (bound[i] instanceof Image image) {
                checkImage(i, image);
                holdsBuffers = true;
            }
            if (resident != null ? readsBack(i) : isArray(i) || arguments[i] instanceof ByteBuffer) {
                firstOnHost = i;
            }
        }
        call.bind(config, bound);
        boundEpoch = engine.epoch;
    }

    private static void requireOpen(Object argument) {
        if (argument instanceof Image image && image.closed()) {
            throw Errors.closed("image");
        }
        if (argument instanceof Sampler sampler && sampler.closed()) {
            throw Errors.closed("sampler");
        }
    }

    private void checkImage(int position, Image image) {
        ImageInScope data = ImageInScope.usableIn(engine, image);
        for (int i = 0; i < modes.length && kernel.writesImage(position); i++) {
            if (i != position && arguments[i] instanceof Image other && other.data() == data) {
                throw kernel.refuse(position, "argument-overlaps", "is written, but its image is given twice", "");
            }
        }
    }

    private boolean isArray(int position) {
        return kernel.isShared(position) && arguments[position].getClass().isArray();
    }

    private boolean readsBack(int position) {
        return kernel.access(position) == GpuKernelParameterAccess.READ_WRITE && !has(position, NO_READBACK);
    }

    private void copyResidents(boolean toDevice) {
        for (int i = 0; i < modes.length && hasResidents; i++) {
            if (bound[i] != arguments[i] && (toDevice ? !has(i, NO_UPLOAD) : readsBack(i))) {
                ((ArrayOnDevice<?>) bound[i]).transfer(arguments[i], toDevice);
            }
        }
    }

    void run() {
        bind();
        copyResidents(true);
        call.run(bound);
        copyResidents(false);
    }

    /** Reading the clock would be much of what Java adds to a launch on buffers, so {@link #run} does not. */
    void runTimed() {
        long start = System.nanoTime();
        bind();
        copyResidents(true);
        long ready = System.nanoTime();
        call.run(bound);
        long ran = System.nanoTime();
        copyResidents(false);
        bindNanos = ready - start;
        runNanos = ran - ready;
        readbackNanos = hasResidents ? System.nanoTime() - ran : 0;
    }

    private void readyToSubmit() {
        bind();
        if (firstOnHost >= 0) {
            throw kernel.refuse(firstOnHost, "submit-needs-buffers", "is on the host, which submit cannot take",
                    "pass a GpuBuffer, or call invokeAsync");
        }
        copyResidents(true);
    }

    void submit() {
        readyToSubmit();
        call.submit(bound);
    }

    Engine.Step toStep() {
        readyToSubmit();
        return new Engine.Step(call, bound.clone());
    }

    GpuInvocationTimings timings() {
        return new GpuInvocationTimings(bindNanos, runNanos, readbackNanos);
    }

    /** Lets the caller's arrays become garbage. */
    void forgetArguments() {
        Arrays.fill(arguments, null);
        Arrays.fill(bound, null);
        boundEpoch = -1;
    }

    /** A native launch keeps its buffers alive. */
    void letGoOfBuffers() {
        if (holdsBuffers) {
            free();
        }
    }

    void free() {
        forgetArguments();
        call.unbind();
        holdsBuffers = false;
    }
}
