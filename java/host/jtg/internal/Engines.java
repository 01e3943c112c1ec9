package jtg.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import jtg.runtime.GpuRuntimeBackendUnavailableException;
import jtg.runtime.GpuRuntimeBundleException;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeDeviceSelectionException;
import jtg.runtime.GpuRuntimeMethodVariantSelectionException;

/** The engines of a scope or of the shared cache, one for each set of options. */
final class Engines {
    static final Engines SHARED = new Engines();

    private final Map<GpuRuntimeCompileOptions, Engine> open = new HashMap<>();
    private boolean closed;

    /** The kernel may be null. */
    static Engine open(GpuRuntimeCompileOptions options, KernelMethod kernel) {
        if (Objects.requireNonNull(options, "options").jvmFallback()) {
            // A scope cannot leave its device later, when its buffers are there.
            GpuRuntimeBundleException noBundles = LateCompilation.whyImpossible(
                    kernel == null ? Thread.currentThread().getContextClassLoader() : kernel.owner.getClassLoader())
                    .orElse(null);
            if (noBundles != null) {
                return new JvmEngine(noBundles);
            }
        }
        try {
            return new DeviceEngine(options, kernel);
        } catch (GpuRuntimeBackendUnavailableException | GpuRuntimeDeviceSelectionException
                | GpuRuntimeMethodVariantSelectionException noDevice) {
            if (!options.jvmFallback()) {
                throw noDevice;
            }
            return new JvmEngine(noDevice);
        }
    }

    synchronized Engine get(GpuRuntimeCompileOptions options) {
        if (closed) {
            throw Errors.closed("scope");
        }
        return open.computeIfAbsent(options, absent -> open(options, null));
    }

    void closeForGood() {
        synchronized (this) {
            closed = true;
        }
        close(options -> true);
    }

    /** Closes them all, even if some have a fault to report. */
    void close(Predicate<GpuRuntimeCompileOptions> which) {
        Services.refuseCallback();
        Errors.runAll(remove(which).stream().<Runnable>map(engine -> engine::close).toList());
    }

    private synchronized List<Engine> remove(Predicate<GpuRuntimeCompileOptions> which) {
        List<Engine> removed = new ArrayList<>();
        List.copyOf(open.keySet()).stream().filter(which).forEach(options -> removed.add(open.remove(options)));
        return removed;
    }
}
