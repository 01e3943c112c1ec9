package jtg.internal.scope;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtg.api.GpuPreparedLauncher;
import jtg.api.observability.GpuPreparedInvocationTimings;
import jtg.internal.Errors;
import jtg.internal.engine.Binding;
import jtg.internal.engine.Engine;
import jtg.internal.kernel.KernelMethod;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuKernelDescriptor;
import jtg.runtime.GpuKernelParameterDescriptor;
import jtg.runtime.GpuRuntimeCompileOptions;

/** Locks, checks that all is open, and forwards to a {@link Binding}. Launches use no lambda, to make no garbage. */
final class PreparedLauncher implements GpuPreparedLauncher {
    private final Scope scope;
    private final Binding binding;
    private final Engine engine;
    private final GpuExecutionConfig defaultConfig;
    private final GpuRuntimeCompileOptions options;
    private boolean closed;
    private GpuPreparedInvocationTimings timingsAtClose;

    PreparedLauncher(Scope scope, Binding binding, GpuExecutionConfig defaultConfig, GpuRuntimeCompileOptions options) {
        this.scope = scope;
        this.binding = binding;
        engine = binding.engine;
        this.defaultConfig = defaultConfig;
        this.options = options;
    }

    private Binding open() {
        if (closed || scope.closed()) {
            throw Errors.closed(closed ? "launcher" : "scope");
        }
        return binding;
    }

    void submitTo(Engine recorder) {
        if (recorder != engine) {
            throw Errors.invocation("launch-of-other-context", "the launcher belongs to another scope", "");
        }
        submit();
    }

    @Override
    public void invoke(Object... arguments) {
        invokeWithConfig(defaultConfig, arguments);
    }

    @Override
    public void invokeWithGlobalWorkSize(long size, Object... arguments) {
        invokeWithConfig(GpuExecutionConfig.oneDimensional(size), arguments);
    }

    @Override
    public void invokeWithConfig(GpuExecutionConfig config, Object... arguments) {
        engine.enter();
        try {
            binding.kernel.checkNotOverridden(arguments);
            open().take(config, arguments);
            binding.runTimed();
        } finally {
            engine.leave();
        }
    }

    @Override
    public CompletableFuture<Void> invokeAsync(Object... arguments) {
        Object[] copy = KernelMethod.asGiven(arguments).clone();
        return scope.later(() -> invoke(copy));
    }

    @Override
    public void run() {
        engine.enter();
        try {
            open().runTimed();
        } finally {
            engine.leave();
        }
    }

    @Override
    public void submit() {
        engine.enter();
        try {
            open().submit();
        } finally {
            engine.leave();
        }
    }

    @Override
    public void submit(Object... arguments) {
        engine.enter();
        try {
            binding.kernel.checkNotOverridden(arguments);
            open().take(defaultConfig, arguments);
            binding.submit();
        } finally {
            engine.leave();
        }
    }

    private GpuPreparedLauncher derive(int mode, int[] positions) {
        return engine.compute(() -> new PreparedLauncher(scope, open().with(mode, positions), defaultConfig, options));
    }

    private int[] positionsOf(String[] names) {
        List<String> all = parameterNames();
        return Stream.of(names).mapToInt(name -> {
            if (name == null || !all.contains(name)) {
                throw Errors.invocation("parameter-not-found", binding.kernel + " has no parameter '" + name + "'",
                        "name one of: " + String.join(", ", all));
            }
            return all.indexOf(name);
        }).toArray();
    }

    @Override
    public GpuPreparedLauncher withStaticArguments(int... positions) {
        return derive(Binding.STATIC, positions);
    }

    @Override
    public GpuPreparedLauncher withStaticArgumentNames(String... names) {
        return withStaticArguments(positionsOf(names));
    }

    @Override
    public GpuPreparedLauncher withoutHostUploadArguments(int... positions) {
        return derive(Binding.NO_UPLOAD, positions);
    }

    @Override
    public GpuPreparedLauncher withoutHostUploadArgumentNames(String... names) {
        return withoutHostUploadArguments(positionsOf(names));
    }

    @Override
    public GpuPreparedLauncher withoutHostReadbackArguments(int... positions) {
        return derive(Binding.NO_READBACK, positions);
    }

    @Override
    public GpuPreparedLauncher withoutHostReadbackArgumentNames(String... names) {
        return withoutHostReadbackArguments(positionsOf(names));
    }

    @Override
    public GpuKernelDescriptor descriptor() {
        return binding.kernel;
    }

    @Override
    public GpuRuntimeCompileOptions compileOptions() {
        return options;
    }

    @Override
    public GpuExecutionConfig defaultExecutionConfig() {
        return defaultConfig;
    }

    @Override
    public List<String> dynamicArgumentNames() {
        return namesOf(false);
    }

    @Override
    public List<String> staticArgumentNames() {
        return namesOf(true);
    }

    private List<String> parameterNames() {
        return binding.kernel.parameterDescriptors().stream().map(GpuKernelParameterDescriptor::name).toList();
    }

    private List<String> namesOf(boolean isStatic) {
        List<String> all = parameterNames();
        return IntStream.range(0, all.size()).filter(i -> binding.has(i, Binding.STATIC) == isStatic)
                .mapToObj(all::get).toList();
    }

    @Override
    public GpuPreparedInvocationTimings lastInvocationTimings() {
        engine.enterEvenIfClosed();
        try {
            return closed ? timingsAtClose : binding.timings();
        } finally {
            engine.leave();
        }
    }

    @Override
    public void close() {
        engine.performUnlessClosed(() -> {
            timingsAtClose = lastInvocationTimings();
            closed = true;
            binding.free();
        });
    }
}
