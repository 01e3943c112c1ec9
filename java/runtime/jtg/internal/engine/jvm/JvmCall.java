package jtg.internal.engine.jvm;

import java.lang.invoke.MethodHandle;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtg.api.JvmGrid;
import jtg.internal.Errors;
import jtg.internal.classes.IdScan;
import jtg.internal.engine.DefaultGrid;
import jtg.internal.engine.Engine;
import jtg.internal.kernel.KernelMethod;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuRuntimeException;
import jtg.runtime.GpuRuntimeException.Details;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import jtg.runtime.GpuRuntimeStage;

/** Calls a kernel's method for each work-item. It must work where the native library does not. */
final class JvmCall implements Engine.Call {
    private final JvmEngine engine;
    private final KernelMethod kernel;
    private final MethodHandle body;
    private GpuExecutionConfig config;
    private GridSizes sizes;
    private Integer dimensions;
    /** With no bundle, the default grid is a guess, which the ids that the kernel reads must bear out. */
    private boolean isGuessed;
    private IdScan scan;
    private int dimensionsRead;
    /** Null unless the scope is a fallback, and the kernel has a bundle that is up to date. */
    private final BundledKernel bundled;
    private RowLoop rowLoop;
    private final Map<Integer, SoftReference<Object>> spares = new HashMap<>();

    JvmCall(JvmEngine engine, KernelMethod kernel) {
        this.engine = engine;
        this.kernel = kernel;
        body = kernel.body();
        bundled = engine.fallbackReason == null ? null : BundledKernel.of(kernel).orElse(null);
    }

    @Override
    public void bind(GpuExecutionConfig config, Object[] arguments) {
        this.config = config;
        if (config == null && dimensions == null) {
            dimensions = BundledKernel.of(kernel).map(BundledKernel::dimensions).orElseGet(this::guessDimensions);
        }
        isGuessed = config == null && scan != null && !scan.readsNone();
        for (int i = 0; i < arguments.length; i++) {
            if (kernel.isShared(i)) {
                kernel.lengthOf(i, arguments[i]); // This refuses a ByteBuffer that holds no whole elements.
            }
        }
        sizes = GridSizes.of(kernel, config != null ? config : DefaultGrid.of(kernel, dimensions, arguments));
    }

    private int guessDimensions() {
        scan = kernel.scan();
        return scan.readsNone() ? 0 : Math.max(scan.dimensions(), 1);
    }

    @Override
    public void run(Object[] arguments) {
        submit(arguments);
        engine.finish();
    }

    @Override
    public void submit(Object[] arguments) {
        if (config == null && kernel.hasReceiver()) {
            bind(null, arguments); // Its arrays may have been replaced.
        }
        long workItems = IntStream.of(sizes.global()).asLongStream().reduce(1, (a, b) -> a * b);
        if (workItems != 0) {
            engine.faults.launch(kernel, arguments, workItems, () -> runGrid(arguments, workItems));
        }
    }

    /** Gives the fault, or null. */
    private GpuRuntimeException runGrid(Object[] arguments, long workItems) {
        JvmArrays arrays = new JvmArrays(kernel, arguments);
        JvmGuards guards = new JvmGuards(sizes, arrays.actual);
        boolean isParallel = bundled != null && !arrays.writesObjects() && bundled.mayRunInParallel(guards)
                && ParallelGrid.isSafeHere();
        if (!isParallel) {
            arrays.rememberForUndo();
        } else if (!bundled.cannotFault(guards) || Stream.of(arguments).anyMatch(Object[].class::isInstance)) {
            // A null among objects is a fault that the guards know nothing of.
            arrays.rememberInParallel(spares);
        }
        try {
            if (isParallel) {
                runInParallel(arrays);
            } else {
                JvmGrid.run(sizes.global(), sizes.local(), () -> runItem(arrays.actual),
                        () -> arrays.renewLocalArrays(arrays.actual));
            }
            if (isGuessed && (dimensionsRead > sizes.global().length
                    || dimensionsRead == 0 && scan.dimensions() == 0 && workItems > 1)) {
                arrays.undo();
                return Errors.invocation("global-size-unknown", "the default size of " + kernel + " depends on the "
                        + "ids that it reads, which only its bundle tells, and there is none",
                        "give a global size, or compile with jtg.jar on javac's processor path");
            }
            arrays.writeBack();
            return null;
        } catch (GpuRuntimeKernelExecutionException fault) {
            arrays.undo();
            return fault;
        } catch (IllegalStateException | NullPointerException failure) {
            arrays.undo();
            return fault(failure);
        }
    }

    private void runInParallel(JvmArrays arrays) {
        Throwable thrown;
        if (bundled.hasBarriers() || arrays.hasLocalArrays()) {
            thrown = ParallelGrid.runGroups(sizes, body, arrays);
        } else {
            rowLoop = rowLoop == null ? RowLoop.of(body) : rowLoop;
            thrown = ParallelGrid.runItems(sizes, rowLoop, arrays.actual);
        }
        if (thrown != null) {
            throw fault(thrown);
        }
    }

    private void runItem(Object[] actual) {
        try {
            body.invokeExact(actual);
            dimensionsRead = JvmGrid.dimensionsRead();
        } catch (Throwable thrown) {
            throw fault(thrown);
        }
    }

    private GpuRuntimeException fault(Throwable cause) {
        return fault(kernel.kernelName(), cause);
    }

    static GpuRuntimeException fault(String kernelName, Throwable cause) {
        String blocker = cause instanceof IndexOutOfBoundsException ? "index-out-of-bounds"
                : cause instanceof ArithmeticException ? "division-by-zero"
                : cause instanceof NullPointerException ? "null-reference"
                : cause instanceof AssertionError ? "assertion-failed"
                : "thrown";
        GpuRuntimeException fault = new GpuRuntimeKernelExecutionException(new Details(GpuRuntimeStage.INVOKE, blocker,
                "the kernel threw " + cause, "", "", Map.of("kernel", kernelName, "device", "the JVM")), null);
        fault.initCause(cause);
        fault.setStackTrace(cause.getStackTrace());
        return fault;
    }

    @Override
    public void unbind() {}
}
