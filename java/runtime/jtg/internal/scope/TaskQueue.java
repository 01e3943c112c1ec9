package jtg.internal.scope;

import java.lang.reflect.Array;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Predicate;
import jtg.api.JavaToGpu;
import jtg.internal.engine.ArrayOnDevice;
import jtg.internal.engine.device.DeviceEngine;
import jtg.internal.graph.GraphKernel;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuRuntimeCompileOptions;

/** A queue on a device, for a framework that runs one task on batch after batch. It is no thread's scope. */
public final class TaskQueue implements AutoCloseable {
    /** A shorter array is copied in the time that its own copy would take to start. */
    private static final int WORTH_KEEPING = 1024;

    private final DeviceEngine engine;
    private final Map<Object, ArrayOnDevice<?>> copies = new IdentityHashMap<>();

    public TaskQueue(GpuRuntimeCompileOptions options) {
        engine = new DeviceEngine(options, null);
    }

    public GpuDevice device() {
        return engine.device().orElseThrow();
    }

    /** The result is good until the next call. */
    public CompiledTask compile(Runnable task) {
        Object[] arguments = {task};
        return engine.compute(() -> new CompiledTask(engine.graphs.bind(GraphKernel.ofTask(task), arguments)));
    }

    /** Long arrays stay on the device until {@link #clear}, but for those that it or the next batch changes. */
    public void run(CompiledTask task, int items, Predicate<Object> changes) {
        engine.perform(() -> {
            if (!engine.sharesHostMemory) {
                task.graph.hostArrays().stream().filter(array -> Array.getLength(array) >= WORTH_KEEPING)
                        .filter(changes.negate())
                        .forEach(array -> copies.computeIfAbsent(array, absent -> ArrayOnDevice.upload(engine, array)));
            }
            engine.graphs.run(task.graph, JavaToGpu.launch1D(items), true, copies);
        });
    }

    /** Gives up all memory that its tasks have taken. Their code stays loaded. */
    public void clear() {
        engine.perform(() -> {
            copies.values().forEach(ArrayOnDevice::close);
            copies.clear();
            engine.freeIdleCalls();
        });
    }

    @Override
    public void close() {
        engine.close();
    }
}
