package jtg.internal.engine;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import jtg.api.images.Image;
import jtg.api.images.Sampler;
import jtg.api.observability.GpuPreparedInvocationTimings;
import jtg.internal.Errors;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.values.Values;
import jtg.runtime.GpuExecutionConfig;

/**
 * A call with its last size and arguments. It puts buffers in place of the arrays that stay on the
 * device, and binds again only after a change. Its engine's lock guards it.
 */
public final class Binding {
    public static final int STATIC = 1;
    public static final int NO_UPLOAD = 2;
    public static final int NO_READBACK = 4;

    public final Engine engine;
    public final KernelMethod kernel;
    /** Those flags, for each parameter. */
    final int[] modes;
    /** As the caller gave them, and as the call has them. */
    private final Object[] arguments;
    private final Object[] bound;
    private final Resident.Use[] residents;
    private final Engine.Call call;
    private GpuExecutionConfig config;
    /** The engine's epoch when the call was bound, or -1. */
    private long boundEpoch = -1;
    private boolean holdsBuffers;
    private boolean hasResidents;
    /** The first parameter whose array would have to be copied after the call has returned, or -1. */
    private int firstOnHost;
    private int hostArrays;
    private final Costs costs = new Costs();
    private boolean keepsCosts;

    public Binding(Engine engine, KernelMethod kernel) {
        this.engine = engine;
        this.kernel = kernel;
        modes = new int[kernel.parameterCount()];
        arguments = new Object[modes.length];
        bound = new Object[modes.length];
        residents = new Resident.Use[modes.length];
        Arrays.setAll(residents, i -> new Resident.Use(kernel, i));
        call = engine.newCall(kernel);
    }

    /** A copy with one more flag on some parameters. */
    public Binding with(int mode, int[] positions) {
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
        if (kernel.isLive(position)) {
            throw kernel.refuse(position, "argument-not-read-only", "takes live objects, so it cannot be static", "");
        }
        return switch (kernel.access(position)) {
            case READ_WRITE, READ_ONLY -> {
                if (kernel.uses().writes(position)) {
                    throw kernel.refuse(position, "argument-not-read-only",
                            (kernel.uses().isExact() ? "is" : "may be") + " written, so it cannot be static",
                            kernel.uses().isExact() ? "use withoutHostUpload" : "mark it @GPUConstant");
                }
                yield isArray(position) ? freezeArray(position) : argument;
            }
            case VALUE -> Values.copy(kernel.parameterType(position), argument);
            case LOCAL -> argument;
        };
    }

    private ArrayOnDevice<?> freezeArray(int position) {
        Resident resident = has(position, NO_UPLOAD) ? residentOf(position) : null;
        return resident != null ? resident.buffer.duplicate() : ArrayOnDevice.upload(engine, arguments[position]);
    }

    private Resident residentOf(int position) {
        return isArray(position) ? engine.residentsLike(arguments[position]).get(arguments[position]) : null;
    }

    public boolean has(int position, int mode) {
        return (modes[position] & mode) != 0;
    }

    /** Takes the arguments that are not static. After a refusal, the last ones still hold. */
    public void take(GpuExecutionConfig newConfig, Object[] passed) {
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

    /** Tells whether anything had to be done. */
    public boolean bind() {
        // Closing a sampler or a borrowed image tells no engine, so the epoch does not show it.
        for (int i = 0; i < modes.length && kernel.hasImagesOrSamplers; i++) {
            requireOpen(arguments[i]);
        }
        if (boundEpoch == engine.epoch && !residentHasMoved()) {
            return false;
        }
        boundEpoch = -1;
        bindResidents();
        firstOnHost = -1;
        hostArrays = 0;
        for (int i = modes.length - 1; i >= 0; i--) {
            if (bound[i] instanceof ArrayOnDevice<?> buffer) {
                buffer.checkUsableIn(engine);
                holdsBuffers = true;
            }
            if (bound[i] instanceof Image image) {
                checkImage(i, image);
                holdsBuffers = true;
            }
            if (residents[i].isActive() ? residents[i].readsBack()
                    : isArray(i) && bound[i] == arguments[i] || arguments[i] instanceof ByteBuffer) {
                firstOnHost = i;
            }
            hostArrays += isArray(i) || arguments[i] instanceof ByteBuffer ? 1 : 0;
        }
        call.bind(config, bound);
        boundEpoch = engine.epoch;
        return true;
    }

    private boolean residentHasMoved() {
        for (int i = 0; i < modes.length && hasResidents; i++) {
            if (residents[i].isActive() && residents[i].mustBindAgain()) {
                return true;
            }
        }
        return false;
    }

    private void bindResidents() {
        for (int i = 0; i < modes.length; i++) {
            bound[i] = arguments[i];
            residents[i].clear();
            if (has(i, NO_UPLOAD | NO_READBACK) && isArray(i) && residentOf(i) == null) {
                engine.residentsLike(arguments[i]).put(arguments[i], new Resident(engine, arguments[i]));
                engine.epoch++;
            }
        }
        hasResidents = false;
        for (int i = 0; i < modes.length; i++) {
            Resident resident = bound[i] == arguments[i] ? residentOf(i) : null;
            if (resident != null) {
                hasResidents = true;
                bindResident(i, resident);
            }
        }
    }

    /** An array that is given twice is one array on the device. */
    private void bindResident(int first, Resident resident) {
        residents[first].start(resident);
        for (int i = first; i < modes.length; i++) {
            if (arguments[i] == arguments[first] && isArray(i)) {
                residents[first].add(i, has(i, NO_UPLOAD), has(i, NO_READBACK));
            }
        }
        ArrayOnDevice<?> buffer = residents[first].bind(arguments[first]);
        for (int i = first; i < modes.length; i++) {
            if (arguments[i] == arguments[first] && isArray(i)) {
                bound[i] = buffer;
            }
        }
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

    private void beforeLaunch() {
        for (int i = 0; i < modes.length && hasResidents; i++) {
            if (residents[i].isActive()) {
                residents[i].beforeLaunch(arguments[i], costs);
            }
        }
    }

    private void afterLaunch() {
        for (int i = 0; i < modes.length && hasResidents; i++) {
            if (residents[i].isActive()) {
                residents[i].afterLaunch(arguments[i], costs);
            }
        }
    }

    public void run() {
        if (engine.tape != null) {
            submit();
            return;
        }
        bind();
        runBound();
    }

    private void runBound() {
        beforeLaunch();
        call.run(bound);
        afterLaunch();
    }

    /** The same, with {@link #timings}. */
    public void runTimed() {
        if (engine.tape != null) {
            submit();
            return;
        }
        if (!keepsCosts) {
            keepsCosts = true;
            call.keepCosts(costs);
        }
        costs.clear();
        long start = System.nanoTime();
        if (bind()) {
            costs.bindNanos = System.nanoTime() - start;
            costs.boundArguments = modes.length;
        }
        runBound();
        costs.hostArrays = hostArrays;
        costs.totalNanos = Math.max(System.nanoTime() - start, 1);
    }

    public void submit() {
        costs.clear();
        bind();
        if (firstOnHost >= 0) {
            throw kernel.refuse(firstOnHost, "submit-needs-buffers",
                    "is on the host, which " + (engine.tape == null ? "submit" : "a recording") + " cannot take",
                    engine.tape == null ? "pass a GpuBuffer, or call invokeAsync" : "pass a GpuBuffer");
        }
        beforeLaunch();
        if (engine.tape == null) {
            call.submit(bound);
            afterLaunch();
            return;
        }
        engine.tape.addCall(kernel, config, bound.clone());
        Stream.of(residents).filter(Resident.Use::isActive).map(Resident.Use::afterReplay)
                .forEach(engine.tape.afterReplay::add);
    }

    public GpuPreparedInvocationTimings timings() {
        return costs.with(engine.isClosed() ? null : call.nativeCosts());
    }

    /** Lets the caller's arrays become garbage. */
    public void forgetArguments() {
        Arrays.fill(arguments, null);
        Arrays.fill(bound, null);
        for (Resident.Use use : residents) {
            use.clear();
        }
        boundEpoch = -1;
    }

    /** A native launch keeps its buffers alive. */
    void letGoOfBuffers() {
        if (holdsBuffers) {
            freeIfIdle();
        }
    }

    /** A call that is under way has its arguments. */
    void freeIfIdle() {
        if (arguments.length > 0 && Stream.of(arguments).allMatch(Objects::isNull)) {
            free();
        }
    }

    public void free() {
        forgetArguments();
        call.unbind();
        holdsBuffers = false;
    }
}
