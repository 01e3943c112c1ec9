package jtg.internal.scope;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuPreparedLauncher;
import jtg.api.images.Image;
import jtg.api.images.ImageFormat;
import jtg.internal.Errors;
import jtg.internal.Services;
import jtg.internal.bridge.Background;
import jtg.internal.engine.ArrayOnDevice;
import jtg.internal.engine.Binding;
import jtg.internal.engine.Engine;
import jtg.internal.engine.ImageInScope;
import jtg.internal.engine.jvm.JvmEngine;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.values.HostNumbers;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuEvent;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuRecording;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeException;
import jtg.runtime.GpuRuntimeScope;

/** A scope, and the process's list of those that are open. */
public final class Scope implements GpuRuntimeScope {
    /** Innermost first. A search needs a snapshot, or it could miss both a scope that opens and one that closes. */
    private static final List<Scope> OPEN = new CopyOnWriteArrayList<>();

    private final Thread opener = Thread.currentThread();
    private final GpuRuntimeCompileOptions options;
    private final Engine engine;
    /** Where the engines for a call's own options come from. */
    private final Engines engines;
    private final Background background = new Background();
    /** Its own engine, and those that calls with their own options have used. */
    private final Set<Engine> used = new CopyOnWriteArraySet<>();
    /** Other threads' calls hold the read lock, so that the scope does not close under them. */
    private final ReadWriteLock loans = new ReentrantReadWriteLock();
    private volatile boolean closed;

    private Scope(GpuRuntimeCompileOptions options, Engine engine, Engines engines) {
        this.options = options;
        this.engine = engine;
        this.engines = engines;
        used.add(engine);
        OPEN.add(0, this);
    }

    public static Scope open(GpuRuntimeCompileOptions options) {
        return openIn(options.backendPolicy().sharedCache() ? Engines.SHARED : new Engines(), options);
    }

    public static Scope openShared(GpuRuntimeCompileOptions options) {
        return openIn(Engines.SHARED, options);
    }

    private static Scope openIn(Engines engines, GpuRuntimeCompileOptions options) {
        GpuRuntimeCompileOptions plain = options.withoutBackendDevicePreflight();
        return new Scope(plain, engines.get(plain), engines);
    }

    public static Scope openJvm() {
        return new Scope(GpuRuntimeCompileOptions.defaults(), new JvmEngine(null), new Engines());
    }

    public static void closeShared(Predicate<GpuRuntimeCompileOptions> which) {
        Engines.SHARED.close(which);
    }

    /** Does the work in the thread's own scope, or else in one that stays open until it is done. */
    static <T> T inCurrent(Object[] arguments, Function<Scope, T> work) {
        return inCurrentOrElse(arguments, work, () -> {
            throw outsideScope();
        });
    }

    private static RuntimeException outsideScope() {
        return new UnsupportedOperationException("a kernel was called outside a scope; call it within"
                + " try (GpuScope scope = JavaToGpu.useStandardBackendAndDevice()), or JavaToGpu.useJvm()");
    }

    /** The same with an engine, and whether that is the default one because there is no scope. */
    static <T> T withAnyEngine(BiFunction<Engine, Boolean, T> work) {
        return OPEN.isEmpty() ? work.apply(DefaultEngine.get(), true)
                : inCurrentOrElse(new Object[0], scope -> work.apply(scope.open(), false),
                        () -> work.apply(DefaultEngine.get(), true));
    }

    private static <T> T inCurrentOrElse(Object[] arguments, Function<Scope, T> work, Supplier<T> withoutScope) {
        Scope own = innermostOf(Thread.currentThread());
        if (own != null) {
            return work.apply(own);
        }
        while (true) {
            Scope scope = toBorrow(arguments);
            if (scope == null) {
                return withoutScope.get();
            }
            scope.loans.readLock().lock();
            try {
                if (!scope.closed) {
                    return work.apply(scope);
                }
            } finally {
                scope.loans.readLock().unlock();
            }
        }
    }

    /** The scope that has been open longest is the likeliest to last, but a buffer or an image names its own. */
    private static Scope toBorrow(Object[] arguments) {
        Engine needed = engineOf(KernelMethod.asGiven(arguments));
        Scope best = null;
        int bestClaim = 0;
        for (Scope scope : OPEN) {
            int claim = (scope.engine == needed ? 2 : 0) + (scope.background.isCurrent() ? 1 : 0);
            if (claim >= bestClaim) {
                best = scope;
                bestClaim = claim;
            }
        }
        return best;
    }

    private static Engine engineOf(Object[] arguments) {
        for (Object argument : arguments) {
            if (argument instanceof ArrayOnDevice<?> buffer) {
                return buffer.engine;
            }
            if (argument instanceof Image image && !image.closed() && image.data() instanceof ImageInScope data) {
                return data.engine;
            }
        }
        return null;
    }

    private static Scope innermostOf(Thread thread) {
        for (Scope scope : OPEN) {
            if (scope.opener == thread) {
                return scope;
            }
        }
        return null;
    }

    public static void invokeAlone(
            KernelMethod kernel, GpuExecutionConfig config, GpuRuntimeCompileOptions options, Object[] arguments) {
        Engine engine = Engines.open(options, kernel);
        try {
            invoke(engine, kernel, config, arguments);
        } finally {
            engine.close();
        }
    }

    /** Runs it in the current scope. Null options are the scope's. */
    public static void invoke(
            KernelMethod kernel, GpuExecutionConfig config, GpuRuntimeCompileOptions own, Object[] arguments) {
        inCurrentOrElse(arguments, scope -> {
            invoke(scope.engineFor(own), kernel, config, arguments);
            return null;
        }, () -> {
            if (own == null || !own.backendDevicePreflight()) {
                throw outsideScope();
            }
            invokeAlone(kernel, config, own, arguments);
            return null;
        });
    }

    static void invoke(Engine engine, KernelMethod kernel, GpuExecutionConfig config, Object[] arguments) {
        engine.perform(() -> {
            Binding binding = engine.unpreparedCall(kernel);
            try {
                binding.take(config, arguments);
                binding.run();
            } finally {
                binding.forgetArguments();
            }
        });
    }

    public static GpuPreparedLauncher prepare(
            KernelMethod kernel, GpuExecutionConfig config, GpuRuntimeCompileOptions own, Object[] arguments) {
        kernel.checkNotOverridden(arguments);
        return inCurrent(arguments, scope -> scope.prepareHere(kernel, config, own, arguments));
    }

    private GpuPreparedLauncher prepareHere(
            KernelMethod kernel, GpuExecutionConfig config, GpuRuntimeCompileOptions own, Object[] arguments) {
        Engine chosen = engineFor(own);
        return chosen.compute(() -> {
            Binding binding = new Binding(chosen, kernel);
            binding.take(config, arguments);
            binding.bind();
            return new PreparedLauncher(this, binding, config, own == null ? options : own);
        });
    }

    /** A context never moves, so options that ask for more than its back end get one of their own. */
    private Engine engineFor(GpuRuntimeCompileOptions given) {
        GpuRuntimeCompileOptions own = given == null ? null : given.withoutBackendDevicePreflight();
        Optional<GpuDevice> device = open().device();
        if (own == null || device.isEmpty() || own.equals(options)) {
            return engine;
        }
        GpuBackendTarget backend = own.backendTarget();
        boolean suits = backend == GpuBackendTarget.UNKNOWN || backend.name().equalsIgnoreCase(device.get().backend());
        if (suits && own.equals(GpuRuntimeCompileOptions.defaults(backend))) {
            return engine;
        }
        engine.requireLive("use a context of its own");
        Engine other =
                engines.get(backend == GpuBackendTarget.UNKNOWN ? own.withBackend(options.backendTarget()) : own);
        used.add(other);
        return other;
    }

    Engine open() {
        if (closed) {
            throw Errors.closed("scope");
        }
        return engine;
    }

    CompletableFuture<Void> later(Runnable work) {
        engine.requireLive("run a launch in the background");
        return background.run(work);
    }

    @Override
    public Optional<GpuDevice> device() {
        return engine.device();
    }

    @Override
    public Optional<GpuRuntimeException> fallbackReason() {
        return Optional.ofNullable(engine instanceof JvmEngine jvm ? jvm.fallbackReason : null);
    }

    @Override
    public <A> GpuBuffer<A> allocate(Class<A> arrayType, int length) {
        return open().compute(() -> new ArrayOnDevice<>(engine, arrayType, length));
    }

    @Override
    public <A> GpuBuffer<A> upload(A array) {
        return open().compute(() -> ArrayOnDevice.upload(engine, array));
    }

    @Override
    public <A> GpuBuffer<A> upload(Class<A> arrayType, Buffer values) {
        return open().compute(() -> ArrayOnDevice.upload(engine, arrayType, HostNumbers.of(values, arrayType)));
    }

    @Override
    public <A> GpuBuffer<A> uploadSegment(Class<A> arrayType, Object segment) {
        return open().compute(() ->
                ArrayOnDevice.upload(engine, arrayType, HostNumbers.ofSegment(segment, arrayType)));
    }

    @Override
    public Duration time(Runnable work) {
        Objects.requireNonNull(work, "work");
        Services.refuseCallback();
        engine.requireLive("wait");
        background.drain();
        long othersUses = usesOfOtherEngines();
        long start = System.nanoTime();
        Duration onDevice = open().time(() -> {
            work.run();
            background.drain();
        });
        if (usesOfOtherEngines() == othersUses) {
            return onDevice;
        }
        // No one device's clock has seen all of it.
        finish();
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private long usesOfOtherEngines() {
        return used.stream().filter(other -> other != engine).mapToLong(other -> other.uses).sum();
    }

    @Override
    public <I extends Image> I createImage(Class<I> type, ImageFormat format, int... sizes) {
        return open().compute(() -> ImageInScope.create(engine, type, format, sizes));
    }

    @Override
    public <I extends Image> I uploadImage(Class<I> type, ImageFormat format, Object array, int... sizes) {
        I image = createImage(type, format, sizes);
        try {
            image.write(array);
            return image;
        } catch (RuntimeException refusal) {
            image.close();
            throw refusal;
        }
    }

    @Override
    public ByteBuffer allocatePinned(int bytes) {
        if (bytes < 0) {
            throw Errors.invocation("array-too-short", "a buffer cannot have " + bytes + " bytes", "");
        }
        return open().compute(() -> engine.allocatePinned(bytes));
    }

    @Override
    public GpuRecording record(GpuPreparedLauncher... launchers) {
        return record(() -> Stream.of(launchers).forEach(launcher -> ((PreparedLauncher) launcher).submitTo(engine)));
    }

    @Override
    public GpuRecording record(Runnable work) {
        Objects.requireNonNull(work, "work");
        return open().compute(() -> engine.record(work));
    }

    @Override
    public GpuEvent mark() {
        engine.requireLive("make an event");
        return open().compute(engine::mark);
    }

    @Override
    public void finish() {
        Services.refuseCallback();
        engine.requireLive("wait");
        background.drain();
        open().perform(engine::finish);
        for (Engine other : used) {
            if (other != engine) {
                other.performUnlessClosed(other::finish);
            }
        }
    }

    @Override
    public boolean ownsRuntime() {
        return engines != Engines.SHARED;
    }

    @Override
    public boolean closed() {
        return closed;
    }

    @Override
    public void close() {
        Services.refuseCallback();
        if (closed) {
            return;
        }
        engine.requireLive("close its scope");
        if (engine.clock.isHeldByCurrentThread()) {
            throw new IllegalStateException("a scope cannot be closed by the work that it is timing");
        }
        Scope innermost = innermostOf(opener);
        if (innermost != this && OPEN.contains(this)) {
            throw new IllegalStateException("a scope that was opened after this one is still open; close it first");
        }
        background.drain();
        if (!OPEN.remove(this)) {
            return;
        }
        loans.writeLock().lock();
        closed = true;
        loans.writeLock().unlock();
        background.dismiss();
        Errors.runAll(ownsRuntime() ? List.of(engine::close, engines::closeForGood)
                : used.stream().<Runnable>map(shared -> () -> leave(shared)).toList());
    }

    /** While other scopes use the engine, other threads may still wait for their faults. */
    private static void leave(Engine shared) {
        shared.performUnlessClosed(() -> {
            if (OPEN.stream().anyMatch(scope -> scope.used.contains(shared))) {
                shared.finish();
            } else {
                Errors.throwAll(shared.drain());
            }
        });
    }
}
