package jtg.internal.scope;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import jtg.api.GpuBackendTarget;
import jtg.internal.Errors;
import jtg.internal.Services;
import jtg.internal.engine.Engine;
import jtg.internal.engine.device.DeviceEngine;
import jtg.internal.engine.device.Selections;
import jtg.internal.engine.jvm.JvmEngine;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.kernel.LateCompilation;
import jtg.runtime.GpuRuntimeBackendPolicy;
import jtg.runtime.GpuRuntimeBackendUnavailableException;
import jtg.runtime.GpuRuntimeBundleException;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeDeviceOverride;
import jtg.runtime.GpuRuntimeDeviceSelectionException;
import jtg.runtime.GpuRuntimeMethodVariantSelectionException;
import jtg.runtime.GpuRuntimeWorkloadHints;

/** The engines of a scope or of the shared cache, one for each set of options. */
final class Engines {
    static final Engines SHARED = new Engines();

    private final Map<GpuRuntimeCompileOptions, Engine> open = new HashMap<>();
    private final Map<GpuRuntimeCompileOptions, GpuRuntimeCompileOptions> keys = new WeakHashMap<>();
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
        return open.computeIfAbsent(keyOf(options), absent -> open(options, null));
    }

    /**
     * A lambda equals no other, and hints change from call to call, so options that are made for each call would each
     * open a device. They are known by the device that they lead to instead.
     */
    private GpuRuntimeCompileOptions keyOf(GpuRuntimeCompileOptions options) {
        GpuRuntimeBackendPolicy policy = Objects.requireNonNull(options, "options").backendPolicy();
        if (options.deviceFilters().isEmpty() && policy.requirements().isEmpty()
                && options.workloadHints() == GpuRuntimeWorkloadHints.NONE
                && policy.hints() == GpuRuntimeWorkloadHints.NONE) {
            return options;
        }
        return keys.computeIfAbsent(options, absent -> new GpuRuntimeCompileOptions(
                options.backendTarget(), options.compileArgs(), options.optimizationProfile(),
                GpuRuntimeDeviceOverride.byDeviceId(idOfWinner(options)), List.of(), List.of(),
                GpuRuntimeBackendPolicy.inOrder(policy.order().toArray(GpuBackendTarget[]::new)),
                GpuRuntimeWorkloadHints.NONE, options.journal(), options.dumpFolder(), options.jvmFallback(),
                options.tokenFolder(), options.probeEvidence(), List.of(), false, options.memoryBudget(),
                options.otherDevices(), options.cpuThreads()));
    }

    private static String idOfWinner(GpuRuntimeCompileOptions options) {
        try {
            return Selections.explain(options, null).winner().map(best -> best.device().id()).orElse("none");
        } catch (GpuRuntimeBackendUnavailableException noLibrary) {
            return "none";
        }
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
